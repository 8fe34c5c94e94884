// rocblas-bench's routines that take a matrix.
#include <algorithm>
#include <string>
#include <utility>

#include "bench/compat/rocblas_library.hpp"
#include "bench/compat/rocblas_operands.hpp"
#include "bench/compat/rocblas_routines.hpp"

namespace waveblas::clients {
namespace {

void skip_if_empty(const Problem& p) {
    skip_below(1, "-m", *p.m());
    skip_below(1, "-n", *p.n());
    skip_below(1, "--batch_count", *p.batch_count());
}

/// Only batches come in 16 bits, and their three letters are those of A, the scalars and y.
std::string gemv_letters(const Problem& p, waveblas_type type) {
    const bool is_narrow = type == WAVEBLAS_F16 || type == WAVEBLAS_BF16;
    if (!is_narrow || p.function.batch == WAVEBLAS_BATCH_NONE) return letters(p, type);
    const char narrow = type == WAVEBLAS_F16 ? 'h' : 't';
    return {narrow, 's', p.c_type() == WAVEBLAS_F32 ? 's' : narrow};
}

/// Real data has ger, and complex data geru and gerc.
std::string ger_letters(const Problem& p, waveblas_type type) {
    const std::string& name = p.function.name;
    if (name.starts_with("geru") || name.starts_with("gerc")) {
        return letters(p, type, {{"c", WAVEBLAS_C32}, {"z", WAVEBLAS_C64}});
    }
    return letters(p, type, {{"s", WAVEBLAS_F32}, {"d", WAVEBLAS_F64}});
}

}  // namespace

Trial prepare_gemv(Problem& p, const Rocblas& library) {
    const waveblas_type type = operand_type(p);
    const std::string name = gemv_letters(p, type) + p.function.name;
    const Shape applied = stored_shape(p.op_a(), {*p.m(), *p.n()});
    skip_if_empty(p);
    skip_zero("--incx", p.incx());
    skip_zero("--incy", p.incy());
    fit_matrix(p, 'a', Op::none, Role::input);
    fit_vector(p, 'x', applied.cols, Role::input);
    fit_vector(p, 'y', applied.rows, Role::output);
    const Columns columns = {{"transA", flag_name(p.op_a())},
                             {"M", text(*p.m())},
                             {"N", text(*p.n())},
                             {"alpha", settle(p.alpha, type)},
                             {"lda", text(p.lda())},
                             {"stride_a", text(*p.stride_a())},
                             {"incx", text(p.incx())},
                             {"stride_x", text(*p.stride_x())},
                             {"beta", settle(p.beta, type)},
                             {"incy", text(p.incy())},
                             {"stride_y", text(*p.stride_y())},
                             {"batch_count", text(*p.batch_count())}};

    auto [subject, arguments, description] = build_workload(p);
    const auto [alpha, a, x, beta, y] = std::get<GemvArguments>(arguments);
    const Call call = library.bind(
        name, p.function.batch, library.handle(), to_rocblas(p.op_a()), *p.m(), *p.n(), alpha.value,
        a.data, p.lda(), Stride{a.batch}, lowest_address(x), p.incx(), Stride{x.batch}, beta.value,
        lowest_address(y), p.incy(), Stride{y.batch}, BatchCount{y.batch});
    const double flops = subject->flops();
    return {.subject = std::move(subject),
            .call = call,
            .columns = columns,
            .flops = flops,
            .bytes = bytes_of(p, (applied.rows + 2.0) * applied.cols, type)};
}

Trial prepare_ger(Problem& p, const Rocblas& library) {
    const waveblas_type type = operand_type(p);
    const std::string name = ger_letters(p, type) + p.function.name;
    skip_if_empty(p);
    skip_zero("--incx", p.incx());
    skip_zero("--incy", p.incy());
    fit_matrix(p, 'a', Op::none, Role::output);
    fit_vector(p, 'x', *p.m(), Role::input);
    fit_vector(p, 'y', *p.n(), Role::input);
    const Columns columns = {{"M", text(*p.m())},
                             {"N", text(*p.n())},
                             {"alpha", settle(p.alpha, type)},
                             {"lda", text(p.lda())},
                             {"stride_a", text(*p.stride_a())},
                             {"incx", text(p.incx())},
                             {"stride_x", text(*p.stride_x())},
                             {"incy", text(p.incy())},
                             {"stride_y", text(*p.stride_y())},
                             {"batch_count", text(*p.batch_count())}};

    auto [subject, arguments, description] = build_workload(p);
    const auto [alpha, x, y, a] = std::get<GerArguments>(arguments);
    const Call call =
        library.bind(name, p.function.batch, library.handle(), *p.m(), *p.n(), alpha.value,
                     lowest_address(x), p.incx(), Stride{x.batch}, lowest_address(y), p.incy(),
                     Stride{y.batch}, a.data, p.lda(), Stride{a.batch}, BatchCount{a.batch});
    // Upstream also counts the scaling of the shorter vector.
    const double scaling = (format_of(type).is_complex() ? 6.0 : 1.0) * std::min(*p.m(), *p.n());
    const double flops = subject->flops() + scaling * *p.batch_count();
    return {.subject = std::move(subject),
            .call = call,
            .columns = columns,
            .flops = flops,
            .bytes = bytes_of(p, 1.0 * *p.m() * *p.n() + *p.m() + *p.n(), type)};
}

Trial prepare_dgmm(Problem& p, const Rocblas& library) {
    const std::string name = letters(p, operand_type(p)) + p.function.name;
    const bool left = p.side() == Side::left;
    p.op_a = Op::none;  // rocBLAS's dgmm has none.
    skip_if_empty(p);
    fit_matrix(p, 'a', Op::none, Role::input);
    fit_matrix(p, 'c', Op::none, Role::output);
    fit_vector(p, 'x', left ? *p.m() : *p.n(), Role::input);
    const Columns columns = {{"side", name_of(side_names, p.side())},
                             {"M", text(*p.m())},
                             {"N", text(*p.n())},
                             {"lda", text(p.lda())},
                             {"stride_a", text(*p.stride_a())},
                             {"incx", text(p.incx())},
                             {"ldc", text(p.ldc())},
                             {"stride_c", text(*p.stride_c())},
                             {"batch_count", text(*p.batch_count())}};

    auto [subject, arguments, description] = build_workload(p);
    const auto [x, a, c] = std::get<DgmmArguments>(arguments);
    const Call call = library.bind(
        name, p.function.batch, library.handle(), left ? rocblas_side_left : rocblas_side_right,
        *p.m(), *p.n(), a.data, p.lda(), Stride{a.batch}, lowest_address(x), p.incx(),
        Stride{x.batch}, c.data, p.ldc(), Stride{c.batch}, BatchCount{c.batch});
    const double flops = subject->flops();
    return {.subject = std::move(subject), .call = call, .columns = columns, .flops = flops};
}

Trial prepare_geam(Problem& p, const Rocblas& library) {
    const waveblas_type type = p.a_type().value_or(*p.precision());
    const std::string name = letters(p, type) + p.function.name;
    skip_if_empty(p);
    fit_matrix(p, 'a', p.op_a(), Role::input);
    fit_matrix(p, 'b', *p.op_b(), Role::input);
    fit_matrix(p, 'c', Op::none, Role::output);
    const Columns columns = {{"transA", flag_name(p.op_a())},
                             {"transB", flag_name(*p.op_b())},
                             {"M", text(*p.m())},
                             {"N", text(*p.n())},
                             {"alpha", settle(p.alpha, type)},
                             {"lda", text(p.lda())},
                             {"stride_a", text(*p.stride_a())},
                             {"beta", settle(p.beta, type)},
                             {"ldb", text(p.ldb())},
                             {"stride_b", text(*p.stride_b())},
                             {"ldc", text(p.ldc())},
                             {"stride_c", text(*p.stride_c())},
                             {"batch_count", text(*p.batch_count())}};

    auto [subject, arguments, description] = build_workload(p);
    const auto [alpha, a, beta, b, c] = std::get<GeamArguments>(arguments);
    const Call call = library.bind(
        name, p.function.batch, library.handle(), to_rocblas(p.op_a()), to_rocblas(*p.op_b()),
        c.rows, c.cols, alpha.value, a.data, p.lda(), Stride{a.batch}, beta.value, b.data, p.ldb(),
        Stride{b.batch}, c.data, p.ldc(), Stride{c.batch}, BatchCount{c.batch});
    const double flops = subject->flops();
    return {.subject = std::move(subject), .call = call, .columns = columns, .flops = flops};
}

}  // namespace waveblas::clients
