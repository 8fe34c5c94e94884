// rocblas-bench's routines that take a matrix.
#include <algorithm>

#include "bench/compat/rocblas_operands.hpp"
#include "bench/compat/rocblas_routines.hpp"

namespace waveblas::clients {
namespace {

void skip_empty_matrix(const Problem& p) {
    skip_below(1, "-m", *p.m());
    skip_below(1, "-n", *p.n());
    skip_below(1, "--batch_count", *p.batch_count());
}

}  // namespace

CompatRun prepare_gemv(Problem& p, const Rocblas& library) {
    const waveblas_type type = require_type(p, operand_type(p));
    const Shape applied = stored_shape(p.op_a(), {*p.m(), *p.n()});
    skip_empty_matrix(p);
    skip_zero("--incx", p.incx());
    skip_zero("--incy", p.incy());
    fit_matrix(p, 'a', Op::none, Role::input);
    fit_vector(p, 'x', applied.cols, Role::input);
    fit_vector(p, 'y', applied.rows, Role::output);
    const Columns columns = columns_of(
        p, "transA M N alpha lda stride_a incx stride_x beta incy stride_y batch_count", type);

    Workload workload = build_workload(p);
    const auto [alpha, a, x, beta, y] = std::get<GemvArguments>(workload.arguments);
    const blas::Arguments given{.alpha = alpha.value,
                                .beta = beta.value,
                                .a = passed(a, p.lda()),
                                .x = passed(x, p.incx()),
                                .y = passed(y, p.incy()),
                                .types = {.y = to_rocblas(static_cast<waveblas_type>(y.type))}};
    return make_run(workload, library.bind(p, type, given), columns,
                    bytes_of(p, (applied.rows + 2.0) * applied.cols, type));
}

CompatRun prepare_ger(Problem& p, const Rocblas& library) {
    const waveblas_type type = require_type(p, operand_type(p));
    skip_empty_matrix(p);
    skip_zero("--incx", p.incx());
    skip_zero("--incy", p.incy());
    fit_matrix(p, 'a', Op::none, Role::output);
    fit_vector(p, 'x', *p.m(), Role::input);
    fit_vector(p, 'y', *p.n(), Role::input);
    const Columns columns =
        columns_of(p, "M N alpha lda stride_a incx stride_x incy stride_y batch_count", type);

    Workload workload = build_workload(p);
    const auto [alpha, x, y, a] = std::get<GerArguments>(workload.arguments);
    const blas::Arguments given{.alpha = alpha.value,
                                .a = passed(a, p.lda()),
                                .x = passed(x, p.incx()),
                                .y = passed(y, p.incy())};
    CompatRun run = make_run(workload, library.bind(p, type, given), columns,
                             bytes_of(p, 1.0 * *p.m() * *p.n() + *p.m() + *p.n(), type));
    // Upstream also counts the scaling of the shorter vector.
    const double scaling = (format_of(type).is_complex() ? 6.0 : 1.0) * std::min(*p.m(), *p.n());
    *run.flops += scaling * *p.batch_count();
    return run;
}

CompatRun prepare_dgmm(Problem& p, const Rocblas& library) {
    const waveblas_type type = require_type(p, operand_type(p));
    p.op_a = Op::none;  // rocBLAS's dgmm has none.
    skip_empty_matrix(p);
    fit_matrix(p, 'a', Op::none, Role::input);
    fit_matrix(p, 'c', Op::none, Role::output);
    fit_vector(p, 'x', p.side() == Side::left ? *p.m() : *p.n(), Role::input);
    const Columns columns = columns_of(p, "side M N lda stride_a incx ldc stride_c batch_count");

    Workload workload = build_workload(p);
    const auto [x, a, c] = std::get<DgmmArguments>(workload.arguments);
    const blas::Arguments given{
        .a = passed(a, p.lda()), .c = passed(c, p.ldc()), .x = passed(x, p.incx())};
    return make_run(workload, library.bind(p, type, given), columns);
}

CompatRun prepare_geam(Problem& p, const Rocblas& library) {
    const waveblas_type type = require_type(p, p.a_type().value_or(*p.precision()));
    skip_empty_matrix(p);
    fit_matrix(p, 'a', p.op_a(), Role::input);
    fit_matrix(p, 'b', *p.op_b(), Role::input);
    fit_matrix(p, 'c', Op::none, Role::output);
    const Columns columns = columns_of(
        p, "transA transB M N alpha lda stride_a beta ldb stride_b ldc stride_c batch_count", type);

    Workload workload = build_workload(p);
    const auto [alpha, a, beta, b, c] = std::get<GeamArguments>(workload.arguments);
    const blas::Arguments given{.alpha = alpha.value,
                                .beta = beta.value,
                                .a = passed(a, p.lda()),
                                .b = passed(b, p.ldb()),
                                .c = passed(c, p.ldc())};
    return make_run(workload, library.bind(p, type, given), columns);
}

}  // namespace waveblas::clients
