// The routines of rocblas-bench: their types, their columns and upstream's counts of their bytes.
#include <algorithm>
#include <iterator>
#include <utility>

#include "bench/compat/rocblas_routines.hpp"

namespace waveblas::clients {
namespace {

/// A typed function has no such argument, so it leaves the flag unread.
rocblas_datatype type_argument(const Problem& p,
                               const Setting<std::optional<waveblas_type>>& flag) {
    return p.function.is_ex ? to_rocblas(*flag()) : blas::no_type;
}

CompatRun prepare_scal(Problem& p, const Rocblas& library) {
    const bool is_ex = p.function.is_ex;
    const waveblas_type a_type = p.a_type().value_or(*p.precision());
    const waveblas_type b_type = p.b_type().value_or(is_ex ? *p.precision() : a_type);
    const auto [alpha_type, type] = is_ex ? std::pair(a_type, b_type) : std::pair(b_type, a_type);
    p.a_type = a_type;
    p.b_type = b_type;
    p.compute_type = is_ex ? p.compute_type().value_or(*p.precision()) : require_type(p, type);
    const blas::Types types{.alpha = to_rocblas(alpha_type),
                            .execution = type_argument(p, p.compute_type),
                            .x = to_rocblas(type)};
    return make_run(p, library,
                    {"N alpha incx stride_x batch_count", type, 2.0 * *p.n(), Increments::positive,
                     alpha_type, types});
}

CompatRun prepare_axpy(Problem& p, const Rocblas& library) {
    if (!p.function.is_ex)
        p.a_type = p.b_type = p.c_type = p.compute_type = require_type(p, operand_type(p));
    fill_in_types(p);
    const blas::Types types{.alpha = type_argument(p, p.a_type),
                            .execution = type_argument(p, p.compute_type),
                            .x = type_argument(p, p.b_type),
                            .y = type_argument(p, p.c_type)};
    // Only the _ex form lets a case have haxpy's half-precision alpha.
    return make_run(p, library,
                    {"N alpha incx incy stride_x stride_y batch_count", *p.b_type(), 3.0 * *p.n(),
                     Increments::any, p.a_type(), types, /*is_built_as_ex=*/true});
}

CompatRun prepare_copy_or_swap(Problem& p, const Rocblas& library) {
    const double passes = p.function.name.starts_with("swap") ? 4 : 2;
    return make_run(p, library,
                    {"N incx incy stride_x stride_y batch_count", data_type(p), passes * *p.n()});
}

CompatRun prepare_dot(Problem& p, const Rocblas& library) {
    RocblasCall call{"N incx incy stride_x stride_y batch_count algo", data_type(p), 2.0 * *p.n()};
    if (!p.function.is_ex) p.b_type = p.c_type = call.type;
    fill_in_types(p);
    call.types = {.execution = type_argument(p, p.compute_type),
                  .result = type_argument(p, p.c_type),
                  .x = to_rocblas(call.type),
                  .y = type_argument(p, p.b_type)};
    return make_run(p, library, call);
}

CompatRun prepare_norm_or_search(Problem& p, const Rocblas& library) {
    RocblasCall call{"N incx stride_x batch_count", data_type(p), *p.n(), Increments::positive};
    if (p.function.name.starts_with('i')) {
        p.c_type = library.is_wide() ? WAVEBLAS_I64 : WAVEBLAS_I32;
    } else if (!p.function.is_ex) {
        p.c_type = real_type(call.type);
    }
    fill_in_types(p);
    call.types = {.execution = type_argument(p, p.compute_type),
                  .result = type_argument(p, p.b_type),
                  .x = to_rocblas(call.type)};
    return make_run(p, library, call);
}

CompatRun prepare_gemv(Problem& p, const Rocblas& library) {
    const Shape applied = stored_shape(p.op_a(), {*p.m(), *p.n()});
    RocblasCall call{"transA M N alpha lda stride_a incx stride_x beta incy stride_y batch_count",
                     data_type(p), (applied.rows + 2.0) * applied.cols, Increments::not_zero};
    call.types.y = to_rocblas(p.c_type().value_or(call.type));
    return make_run(p, library, call);
}

CompatRun prepare_ger(Problem& p, const Rocblas& library) {
    const RocblasCall call{"M N alpha lda stride_a incx stride_x incy stride_y batch_count",
                           data_type(p), 1.0 * *p.m() * *p.n() + *p.m() + *p.n(),
                           Increments::not_zero};
    CompatRun run = make_run(p, library, call);
    // Upstream also counts the scaling of the shorter vector.
    const double scaling =
        (format_of(call.type).is_complex() ? 6.0 : 1.0) * std::min(*p.m(), *p.n());
    *run.flops += scaling * *p.batch_count();
    return run;
}

CompatRun prepare_dgmm(Problem& p, const Rocblas& library) {
    p.op_a = Op::none;  // rocBLAS's dgmm has none.
    return make_run(p, library,
                    {"side M N lda stride_a incx ldc stride_c batch_count", data_type(p)});
}

CompatRun prepare_geam(Problem& p, const Rocblas& library) {
    return make_run(
        p, library,
        {"transA transB M N alpha lda stride_a beta ldb stride_b ldc stride_c batch_count",
         data_type(p)});
}

CompatRun prepare_typed_gemm(Problem& p, const Rocblas& library) {
    const waveblas_type type = data_type(p);
    for (auto* flag : {&p.b_type, &p.c_type, &p.d_type, &p.compute_type}) {
        if (flag->peek() == type) (*flag)();  // Only one that agrees counts as used.
        *flag = type;
    }
    p.out_of_place = false;
    return make_run(
        p, library,
        {.headings =
             "transA transB M N K alpha lda stride_a beta ldb stride_b ldc stride_c batch_count",
         .type = type,
         .raises_lds = true});
}

CompatRun prepare_gemm_ex(Problem& p, const Rocblas& library) {
    fill_in_types(p);
    if (!p.d_type()) p.d_type = p.c_type();
    // Upstream's logs give D's layout even where it is C's, and never --outofplace.
    const bool is_strided = p.function.batch == WAVEBLAS_BATCH_STRIDED;
    const bool has_own_ld = is_given(p, "--ldd") && p.ldd() != p.ldc();
    const bool has_own_stride =
        is_strided && is_given(p, "--stride_d") && p.stride_d() != p.stride_c();
    p.out_of_place = p.out_of_place() || has_own_ld || has_own_stride;
    return make_run(
        p, library,
        {.headings = p.function.name == "geam_ex"
                         ? "transA transB M N K alpha lda ldb beta ldc ldd"
                         : "transA transB M N K alpha lda stride_a beta ldb stride_b ldc stride_c "
                           "ldd stride_d batch_count",
         .type = *p.a_type(),
         .types = {.a = type_argument(p, p.a_type),
                   .b = type_argument(p, p.b_type),
                   .c = type_argument(p, p.c_type),
                   .d = type_argument(p, p.d_type),
                   .execution = type_argument(p, p.compute_type)},
         .raises_lds = true});
}

CompatRun prepare_gemm(Problem& p, const Rocblas& library) {
    library.set_math_mode(p.math_mode());
    return (p.function.is_ex ? prepare_gemm_ex : prepare_typed_gemm)(p, library);
}

std::vector<RocblasRoutine> general_routines() {
    return {
        {batch_and_ex_forms("scal"), prepare_scal},
        {batch_and_ex_forms("axpy"), prepare_axpy},
        {batch_forms("copy") + batch_forms("swap"), prepare_copy_or_swap},
        {batch_and_ex_forms("dot") + batch_and_ex_forms("dotc"), prepare_dot, true},
        {batch_and_ex_forms("nrm2") + batch_forms("asum"), prepare_norm_or_search, true},
        {batch_forms("iamax") + batch_forms("iamin"), prepare_norm_or_search, true},
        {batch_forms("gemv"), prepare_gemv},
        {batch_forms("ger") + batch_forms("geru") + batch_forms("gerc"), prepare_ger},
        {batch_forms("dgmm"), prepare_dgmm},
        {batch_forms("geam"), prepare_geam},
        {batch_and_ex_forms("gemm"), prepare_gemm},
        {{{.name = "geam_ex", .is_ex = true}}, prepare_gemm_ex},
        {{{"set_get_vector"}, {"set_get_vector_async"}}, prepare_set_get_vector},
        {{{"set_get_matrix"}, {"set_get_matrix_async"}}, prepare_set_get_matrix},
    };
}

}  // namespace

void fill_in_types(Problem& p) {
    for (auto* type : {&p.a_type, &p.b_type, &p.c_type, &p.compute_type}) {
        if (!type->peek()) *type = p.precision();
    }
}

waveblas_type data_type(const Problem& p) {
    return require_type(p, operand_type(p));
}

bool is_given(const Problem& p, const char* flag) {
    return std::ranges::any_of(p.given, [&](const auto& each) { return each->name == flag; });
}

const std::vector<RocblasRoutine>& rocblas_routines() {
    static const std::vector<RocblasRoutine> all = [] {
        std::vector<RocblasRoutine> both = general_routines();
        std::ranges::copy(structured_routines(), std::back_inserter(both));
        return both;
    }();
    return all;
}

}  // namespace waveblas::clients
