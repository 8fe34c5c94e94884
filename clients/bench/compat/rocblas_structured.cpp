// The rotations of rocblas-bench, and its routines on matrices with a structure.
#include <algorithm>

#include "bench/compat/rocblas_routines.hpp"
#include "harness/console.hpp"
#include "harness/flags/blas_names.hpp"

namespace waveblas::clients {
namespace {

std::string stem_of(const Function& function) {
    return function.name.substr(0, function.name.find('_'));
}

CompatRun prepare_rot(Problem& p, const Rocblas& library) {
    RocblasCall call{"N incx incy stride_x stride_y batch_count", data_type(p), 4.0 * *p.n()};
    p.alpha.real = 0.6;
    p.beta.real = 0.8;
    p.alpha.imag = 0;
    p.beta.imag = 0;
    if (p.function.is_ex) {
        fill_in_types(p);
        call.types = {.c = to_rocblas(*p.c_type()),
                      .execution = to_rocblas(*p.compute_type()),
                      .x = to_rocblas(call.type),
                      .y = to_rocblas(*p.b_type())};
    } else {
        call.types.beta = to_rocblas(p.c_type().value_or(call.type));
    }
    return make_run(p, library, call);
}

/// Their numbers are operands of the case, and so are on the device.
CompatRun prepare_with_numbers(Problem& p, const Rocblas& library) {
    library.set_scalars_on_device(true);
    const std::string stem = stem_of(p.function);
    if (stem == "rotm")
        return make_run(p, library,
                        {"N incx incy stride_x stride_y batch_count", data_type(p), 4.0 * *p.n()});
    return make_run(p, library,
                    {stem == "rotg" ? "stride_a stride_b stride_c stride_d batch_count"
                                    : "stride_a stride_b stride_x stride_y stride_c batch_count",
                     data_type(p)});
}

/// Upstream's columns, and how often its count of bytes takes the matrix and a vector.
struct Level2 {
    std::string_view stems;
    const char* headings;
    int matrices = 0, vectors = 0;
};

constexpr const char* product =
    "uplo N alpha lda stride_a incx stride_x beta incy stride_y batch_count";
constexpr const char* band_product =
    "uplo N K alpha lda stride_a incx stride_x beta incy stride_y batch_count";
constexpr const char* rank_1 = "uplo N alpha lda stride_a incx stride_x batch_count";
constexpr const char* packed_rank_1 = "uplo N alpha stride_a incx stride_x batch_count";
constexpr const char* rank_2 = "uplo N alpha lda stride_a incx stride_x incy stride_y batch_count";
constexpr const char* packed_rank_2 =
    "uplo N alpha stride_a incx stride_x incy stride_y batch_count";
constexpr const char* triangle = "uplo transA diag N lda stride_a incx stride_x batch_count";
constexpr const char* band_triangle = "uplo transA diag N K lda stride_a incx stride_x batch_count";
constexpr const char* packed_triangle = "uplo transA diag N stride_a incx stride_x batch_count";

constexpr Level2 level2[] = {
    {"gbmv", "transA M N KL KU alpha lda stride_a incx stride_x beta incy stride_y batch_count"},
    {"symv spmv", product, 1, 1},
    {"hemv hpmv", product, 1, 3},
    {"sbmv", band_product, 1, 1},
    {"hbmv", band_product, 1, 2},
    {"syr", rank_1, 2, 1},
    {"spr", packed_rank_1, 2, 1},
    {"her", rank_1, 1, 1},
    {"hpr", packed_rank_1, 1, 1},
    {"syr2", rank_2, 2, 2},
    {"spr2", packed_rank_2, 2, 2},
    {"her2", rank_2, 1, 2},
    {"hpr2", packed_rank_2, 1, 2},
    {"trmv", triangle, 1, 2},
    {"tbmv", band_triangle, 1, 2},
    {"tpmv", packed_triangle, 1, 0},
    {"trsv", triangle},
    {"tbsv", band_triangle},
    {"tpsv", packed_triangle, 1, 1},
};

CompatRun prepare_level2(Problem& p, const Rocblas& library) {
    const Level2& row = *std::ranges::find_if(level2, [&](const Level2& each) {
        return std::ranges::count(words_of(std::string(each.stems)), stem_of(p.function)) != 0;
    });
    CompatRun run =
        make_run(p, library, {row.headings, data_type(p), std::nullopt, Increments::not_zero});
    if (row.matrices == 0) return run;
    const DenseOperand& a = run.subject->dense("a");
    const auto vector = static_cast<double>(*p.n() * *p.batch_count() * a.format().bytes());
    run.bytes = row.matrices * a.bytes() + row.vectors * vector;
    return run;
}

CompatRun prepare_symmetric(Problem& p, const Rocblas& library) {
    const std::string stem = stem_of(p.function);
    const char* headings =
        "uplo transA N K alpha lda stride_a ldb beta stride_b ldc stride_c batch_count";
    if (stem.ends_with("mm"))
        headings = "side uplo M N alpha lda stride_a ldb stride_b beta ldc stride_c batch_count";
    if (stem.ends_with("rk"))
        headings = "uplo transA N K alpha lda stride_a beta ldc stride_c batch_count";
    if (stem == "gemmt")
        headings =
            "uplo transA transB N K alpha lda stride_a ldb beta stride_b ldc stride_c batch_count";
    library.set_math_mode(p.math_mode());
    p.out_of_place = false;
    CompatRun run = make_run(p, library, {headings, data_type(p)});
    // Upstream counts half of the diagonal.
    if (stem.ends_with('k') || stem == "herkx") *run.flops *= *p.n() / (*p.n() + 1.0);
    return run;
}

CompatRun prepare_trmm(Problem& p, const Rocblas& library) {
    p.op_b = Op::none;
    p.out_of_place = p.out_of_place() || (is_given(p, "--ldc") && p.ldc() != p.ldb());
    if (is_given(p, "--stride_c") && p.stride_c() != p.stride_b()) p.out_of_place = true;
    return make_run(
        p, library,
        {"side uplo transA diag M N alpha lda stride_a ldb stride_b ldc stride_c batch_count",
         data_type(p)});
}

CompatRun prepare_trsm(Problem& p, const Rocblas& library) {
    p.op_b = Op::none;
    p.out_of_place = false;
    const waveblas_type type =
        p.function.is_ex ? p.compute_type().value_or(*p.precision()) : data_type(p);
    return make_run(
        p, library,
        {.headings = "side uplo transA diag M N alpha lda stride_a ldb stride_b batch_count",
         .type = type,
         .types = {.execution = to_rocblas(type)}});
}

CompatRun prepare_trtri(Problem& p, const Rocblas& library) {
    p.op_a = Op::none;
    if (!is_given(p, "--ldc")) p.ldc = p.lda();
    if (!is_given(p, "--stride_c")) p.stride_c = p.stride_a.peek();
    return make_run(p, library, {"uplo diag N lda stride_a batch_count", data_type(p)});
}

/// The forms of these stems, as the native routines list them.
Functions forms_of(std::string_view stems) {
    const std::vector<std::string> wanted = words_of(std::string(stems));
    Functions forms;
    for (const Routine& routine : routines()) {
        for (const Function& function : routine.functions) {
            if (std::ranges::count(wanted, stem_of(function)) == 0 ||
                routine.has(Operand::sparse_matrix))
                continue;
            forms.push_back(function);
            if (function.name == dense_spmv) forms.back().name = "spmv";
        }
    }
    return forms;
}

}  // namespace

std::vector<RocblasRoutine> structured_routines() {
    std::vector<RocblasRoutine> all = {
        {forms_of("rot"), prepare_rot},
        {forms_of("rotg rotm rotmg"), prepare_with_numbers},
        {forms_of("symm hemm syrk herk syrkx herkx syr2k her2k gemmt"), prepare_symmetric},
        {forms_of("trmm"), prepare_trmm},
        {forms_of("trsm"), prepare_trsm},
        {forms_of("trtri"), prepare_trtri}};
    for (const Level2& row : level2) all.push_back({forms_of(row.stems), prepare_level2});
    return all;
}

}  // namespace waveblas::clients
