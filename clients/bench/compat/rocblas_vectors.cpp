// rocblas-bench's routines of level 1.
#include <utility>

#include "bench/compat/rocblas_operands.hpp"
#include "bench/compat/rocblas_routines.hpp"

namespace waveblas::clients {
namespace {

void skip_empty_vector(const Problem& p) {
    skip_below(1, "-n", *p.n());
    skip_below(1, "--batch_count", *p.batch_count());
}

/// For an _ex function, whose types are each the precision unless they are given.
void fill_in_types(Problem& p) {
    for (auto* type : {&p.a_type, &p.b_type, &p.c_type, &p.compute_type}) {
        if (!type->peek()) *type = p.precision();
    }
}

/// A typed function has no such argument, so it leaves the flag unread.
rocblas_datatype type_argument(const Problem& p,
                               const Setting<std::optional<waveblas_type>>& flag) {
    return p.function.is_ex ? to_rocblas(*flag()) : blas::no_type;
}

/// The results follow the pointer mode, as the scalars do.
Workload build_reduction(Problem p) {
    p.result_kind = p.device_scalars() ? WAVEBLAS_RESULT_DEVICE : WAVEBLAS_RESULT_HOST;
    p.compute_type = std::nullopt;  // The drop-in judges it.
    return build_workload(p);
}

}  // namespace

CompatRun prepare_scal(Problem& p, const Rocblas& library) {
    skip_empty_vector(p);
    skip_below(1, "--incx", p.incx());
    fit_vector(p, 'x', *p.n(), Role::output);

    const bool is_ex = p.function.is_ex;
    const waveblas_type a_type = p.a_type().value_or(*p.precision());
    const waveblas_type b_type = p.b_type().value_or(is_ex ? *p.precision() : a_type);
    const auto [alpha_type, type] = is_ex ? std::pair(a_type, b_type) : std::pair(b_type, a_type);
    p.a_type = a_type;
    p.b_type = b_type;
    p.compute_type = is_ex ? p.compute_type().value_or(*p.precision()) : require_type(p, type);
    const Columns columns = columns_of(p, "N alpha incx stride_x batch_count", alpha_type);

    Workload workload = build_workload(p);
    const auto [alpha, x] = std::get<ScalArguments>(workload.arguments);
    const blas::Types types{.alpha = to_rocblas(alpha_type),
                            .execution = type_argument(p, p.compute_type),
                            .x = to_rocblas(type)};
    const blas::Arguments given{.alpha = alpha.value, .x = passed(x, p.incx()), .types = types};
    return make_run(workload, library.bind(p, type, given), columns,
                    bytes_of(p, 2.0 * *p.n(), type));
}

CompatRun prepare_axpy(Problem& p, const Rocblas& library) {
    if (!p.function.is_ex)
        p.a_type = p.b_type = p.c_type = p.compute_type = require_type(p, operand_type(p));
    skip_empty_vector(p);
    fit_vector(p, 'x', *p.n(), Role::input);
    fit_vector(p, 'y', *p.n(), Role::output);
    fill_in_types(p);
    const Columns columns =
        columns_of(p, "N alpha incx incy stride_x stride_y batch_count", *p.a_type());

    // Only the _ex form lets a case have haxpy's half-precision alpha.
    Problem with_types = p;
    with_types.function.is_ex = true;
    Workload workload = build_workload(with_types);
    const auto [alpha, x, y] = std::get<AxpyArguments>(workload.arguments);
    const blas::Types types{.alpha = type_argument(p, p.a_type),
                            .execution = type_argument(p, p.compute_type),
                            .x = type_argument(p, p.b_type),
                            .y = type_argument(p, p.c_type)};
    const blas::Arguments given{
        .alpha = alpha.value, .x = passed(x, p.incx()), .y = passed(y, p.incy()), .types = types};
    return make_run(workload, library.bind(p, *p.b_type(), given), columns,
                    bytes_of(p, 3.0 * *p.n(), *p.b_type()));
}

CompatRun prepare_copy_or_swap(Problem& p, const Rocblas& library) {
    const waveblas_type type = require_type(p, operand_type(p));
    skip_empty_vector(p);
    fit_vector(p, 'x', *p.n(), p.function.name.starts_with("swap") ? Role::output : Role::input);
    fit_vector(p, 'y', *p.n(), Role::output);

    auto [subject, arguments, description] = build_workload(p);
    const auto [swaps, x, y] = std::get<CopyArguments>(arguments);
    return {.subject = std::move(subject),
            .call = library.bind(p, type, {.x = passed(x, p.incx()), .y = passed(y, p.incy())}),
            .columns = columns_of(p, "N incx incy stride_x stride_y batch_count"),
            .bytes = bytes_of(p, (swaps ? 4.0 : 2.0) * *p.n(), type)};
}

CompatRun prepare_dot(Problem& p, const Rocblas& library) {
    const waveblas_type type = require_type(p, operand_type(p));
    skip_empty_vector(p);
    fit_vector(p, 'x', *p.n(), Role::input);
    fit_vector(p, 'y', *p.n(), Role::input);
    if (!p.function.is_ex) p.b_type = p.c_type = type;
    fill_in_types(p);
    const Columns columns = columns_of(p, "N incx incy stride_x stride_y batch_count algo");

    Workload workload = build_reduction(p);
    const auto [reduction, x, y, base, result] = std::get<ReductionArguments>(workload.arguments);
    const blas::Types types{.execution = type_argument(p, p.compute_type),
                            .result = type_argument(p, p.c_type),
                            .x = to_rocblas(type),
                            .y = type_argument(p, p.b_type)};
    const blas::Arguments given{
        .x = passed(x, p.incx()), .y = passed(y, p.incy()), .result = result.data, .types = types};
    return make_run(workload, library.bind(p, type, given), columns,
                    bytes_of(p, 2.0 * *p.n(), type));
}

CompatRun prepare_norm_or_search(Problem& p, const Rocblas& library) {
    const waveblas_type type = require_type(p, operand_type(p));
    const bool searches = p.function.name.starts_with('i');
    if (searches) {
        p.c_type = library.is_wide() ? WAVEBLAS_I64 : WAVEBLAS_I32;
    } else if (!p.function.is_ex) {
        p.c_type = real_type(type);
    }
    fill_in_types(p);
    skip_empty_vector(p);
    skip_below(1, "--incx", p.incx());
    fit_vector(p, 'x', *p.n(), Role::input);

    Workload workload = build_reduction(p);
    const auto [reduction, x, y, base, result] = std::get<ReductionArguments>(workload.arguments);
    const blas::Types types{.execution = type_argument(p, p.compute_type),
                            .result = type_argument(p, p.b_type),
                            .x = to_rocblas(type)};
    const blas::Arguments given{.x = passed(x, p.incx()), .result = result.data, .types = types};
    CompatRun run =
        make_run(workload, library.bind(p, type, given),
                 columns_of(p, "N incx stride_x batch_count"), bytes_of(p, *p.n(), type));
    if (searches) run.flops = std::nullopt;
    return run;
}

}  // namespace waveblas::clients
