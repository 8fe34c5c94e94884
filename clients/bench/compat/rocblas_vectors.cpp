// rocblas-bench's routines of level 1.
#include <cstring>
#include <string>
#include <utility>

#include "bench/compat/rocblas_library.hpp"
#include "bench/compat/rocblas_operands.hpp"
#include "bench/compat/rocblas_routines.hpp"

namespace waveblas::clients {
namespace {

const Names<waveblas_type> axpy_letters = {{"h", WAVEBLAS_F16},
                                           {"s", WAVEBLAS_F32},
                                           {"d", WAVEBLAS_F64},
                                           {"c", WAVEBLAS_C32},
                                           {"z", WAVEBLAS_C64}};
const Names<waveblas_type> dot_letters = {{"h", WAVEBLAS_F16}, {"bf", WAVEBLAS_BF16},
                                          {"s", WAVEBLAS_F32}, {"d", WAVEBLAS_F64},
                                          {"c", WAVEBLAS_C32}, {"z", WAVEBLAS_C64}};
const Names<waveblas_type> norm_letters = {
    {"s", WAVEBLAS_F32}, {"d", WAVEBLAS_F64}, {"sc", WAVEBLAS_C32}, {"dz", WAVEBLAS_C64}};

void skip_if_empty(const Problem& p) {
    skip_below(1, "-n", *p.n());
    skip_below(1, "--batch_count", *p.batch_count());
}

/// For an _ex function, whose types are each the precision unless they are given.
void fill_in_types(Problem& p) {
    for (auto* type : {&p.a_type, &p.b_type, &p.c_type, &p.compute_type}) {
        if (!type->peek()) *type = p.precision();
    }
}

/// The results follow the pointer mode, as the scalars do.
Workload build_reduction(Problem p) {
    p.result_kind = p.device_scalars() ? WAVEBLAS_RESULT_DEVICE : WAVEBLAS_RESULT_HOST;
    p.compute_type = std::nullopt;  // The drop-in judges it.
    return build_workload(p);
}

Columns one_vector_columns(const Problem& p) {
    return {{"N", text(*p.n())},
            {"incx", text(p.incx())},
            {"stride_x", text(*p.stride_x())},
            {"batch_count", text(*p.batch_count())}};
}

Columns two_vector_columns(const Problem& p) {
    return {{"N", text(*p.n())},
            {"incx", text(p.incx())},
            {"incy", text(p.incy())},
            {"stride_x", text(*p.stride_x())},
            {"stride_y", text(*p.stride_y())},
            {"batch_count", text(*p.batch_count())}};
}

/// Complex data has dotu and dotc, and real data only dot.
std::string typed_dot_name(const Problem& p, waveblas_type type) {
    std::string name = p.function.name;
    if (name.starts_with("dotc")) {
        return letters(p, type, {{"c", WAVEBLAS_C32}, {"z", WAVEBLAS_C64}}) + name;
    }
    if (format_of(type).is_complex()) name.insert(std::strlen("dot"), 1, 'u');
    return letters(p, type, dot_letters) + name;
}

}  // namespace

Trial prepare_scal(Problem& p, const Rocblas& library) {
    skip_if_empty(p);
    skip_below(1, "--incx", p.incx());
    fit_vector(p, 'x', *p.n(), Role::output);

    const bool is_ex = p.function.is_ex;
    const waveblas_type a_type = p.a_type().value_or(*p.precision());
    const waveblas_type b_type = p.b_type().value_or(is_ex ? *p.precision() : a_type);
    const auto [alpha_type, type] = is_ex ? std::pair(a_type, b_type) : std::pair(b_type, a_type);
    const waveblas_type compute = is_ex ? p.compute_type().value_or(*p.precision()) : type;
    std::string name = p.function.name;
    if (!is_ex) name = letters(p, type) + (alpha_type != type ? letters(p, alpha_type) : "") + name;
    p.a_type = a_type;
    p.b_type = b_type;
    p.compute_type = compute;
    const std::string alpha_column = settle(p.alpha, alpha_type);

    auto [subject, arguments, description] = build_workload(p);
    const auto [alpha, x] = std::get<ScalArguments>(arguments);
    const Call call =
        is_ex ? library.bind(name, p.function.batch, library.handle(), x.size, alpha.value,
                             to_rocblas(alpha_type), x.data, to_rocblas(type), x.increment,
                             Stride{x.batch}, BatchCount{x.batch}, to_rocblas(compute))
              : library.bind(name, p.function.batch, library.handle(), x.size, alpha.value, x.data,
                             x.increment, Stride{x.batch}, BatchCount{x.batch});
    const double flops = subject->flops();
    return {.subject = std::move(subject),
            .call = call,
            .columns = {{"N", text(*p.n())},
                        {"alpha", alpha_column},
                        {"incx", text(p.incx())},
                        {"stride_x", text(*p.stride_x())},
                        {"batch_count", text(*p.batch_count())}},
            .flops = flops,
            .bytes = bytes_of(p, 2.0 * *p.n(), type)};
}

Trial prepare_axpy(Problem& p, const Rocblas& library) {
    const bool is_ex = p.function.is_ex;
    const std::string name =
        (is_ex ? "" : letters(p, operand_type(p), axpy_letters)) + p.function.name;
    skip_if_empty(p);
    fit_vector(p, 'x', *p.n(), Role::input);
    fit_vector(p, 'y', *p.n(), Role::output);
    if (!is_ex) p.a_type = p.b_type = p.c_type = p.compute_type = operand_type(p);
    fill_in_types(p);
    Columns columns = two_vector_columns(p);
    columns.insert(columns.begin() + 1, {"alpha", settle(p.alpha, *p.a_type())});

    // Only the _ex form lets a case have haxpy's half-precision alpha.
    Problem with_types = p;
    with_types.function.is_ex = true;
    auto [subject, arguments, description] = build_workload(with_types);
    const auto [alpha, x, y] = std::get<AxpyArguments>(arguments);
    const Call call =
        is_ex ? library.bind(name, p.function.batch, library.handle(), x.size, alpha.value,
                             to_rocblas(*p.a_type()), lowest_address(x), to_rocblas(*p.b_type()),
                             p.incx(), Stride{x.batch}, lowest_address(y), to_rocblas(*p.c_type()),
                             p.incy(), Stride{y.batch}, BatchCount{y.batch},
                             to_rocblas(*p.compute_type()))
              : library.bind(name, p.function.batch, library.handle(), x.size, alpha.value,
                             lowest_address(x), p.incx(), Stride{x.batch}, lowest_address(y),
                             p.incy(), Stride{y.batch}, BatchCount{y.batch});
    const double flops = subject->flops();
    return {.subject = std::move(subject),
            .call = call,
            .columns = columns,
            .flops = flops,
            .bytes = bytes_of(p, 3.0 * *p.n(), *p.b_type())};
}

Trial prepare_copy_or_swap(Problem& p, const Rocblas& library) {
    const waveblas_type type = operand_type(p);
    const std::string name = letters(p, type) + p.function.name;
    skip_if_empty(p);
    fit_vector(p, 'x', *p.n(), p.function.name.starts_with("swap") ? Role::output : Role::input);
    fit_vector(p, 'y', *p.n(), Role::output);

    auto [subject, arguments, description] = build_workload(p);
    const auto [swaps, x, y] = std::get<CopyArguments>(arguments);
    return {.subject = std::move(subject),
            .call = library.bind(name, p.function.batch, library.handle(), x.size,
                                 lowest_address(x), p.incx(), Stride{x.batch}, lowest_address(y),
                                 p.incy(), Stride{y.batch}, BatchCount{y.batch}),
            .columns = two_vector_columns(p),
            .bytes = bytes_of(p, (swaps ? 4.0 : 2.0) * *p.n(), type)};
}

Trial prepare_dot(Problem& p, const Rocblas& library) {
    const waveblas_type type = operand_type(p);
    const bool is_ex = p.function.is_ex;
    const std::string name = is_ex ? p.function.name : typed_dot_name(p, type);
    skip_if_empty(p);
    fit_vector(p, 'x', *p.n(), Role::input);
    fit_vector(p, 'y', *p.n(), Role::input);
    if (!is_ex) p.b_type = p.c_type = type;
    fill_in_types(p);
    Columns columns = two_vector_columns(p);
    columns.emplace_back("algo", "0");  // Upstream's name for distinct x and y.

    auto [subject, arguments, description] = build_reduction(p);
    const auto [reduction, x, y, base, result] = std::get<ReductionArguments>(arguments);
    const Call call =
        is_ex
            ? library.bind(name, p.function.batch, library.handle(), x.size, lowest_address(x),
                           to_rocblas(type), p.incx(), Stride{x.batch}, lowest_address(y),
                           to_rocblas(*p.b_type()), p.incy(), Stride{y.batch}, BatchCount{x.batch},
                           result.data, to_rocblas(*p.c_type()), to_rocblas(*p.compute_type()))
            : library.bind(name, p.function.batch, library.handle(), x.size, lowest_address(x),
                           p.incx(), Stride{x.batch}, lowest_address(y), p.incy(), Stride{y.batch},
                           BatchCount{x.batch}, result.data);
    const double flops = subject->flops();
    return {.subject = std::move(subject),
            .call = call,
            .columns = columns,
            .flops = flops,
            .bytes = bytes_of(p, 2.0 * *p.n(), type)};
}

Trial prepare_norm_or_search(Problem& p, const Rocblas& library) {
    const waveblas_type type = operand_type(p);
    const bool is_ex = p.function.is_ex;
    const bool searches = p.function.name.starts_with('i');
    std::string name = p.function.name;
    if (searches) {
        name.insert(1, letters(p, type));
        p.c_type = library.is_wide() ? WAVEBLAS_I64 : WAVEBLAS_I32;
    } else if (!is_ex) {
        name.insert(0, letters(p, type, norm_letters));
        p.c_type = real_type(type);
    }
    fill_in_types(p);
    skip_if_empty(p);
    skip_below(1, "--incx", p.incx());
    fit_vector(p, 'x', *p.n(), Role::input);

    auto [subject, arguments, description] = build_reduction(p);
    const auto [reduction, x, y, base, result] = std::get<ReductionArguments>(arguments);
    const Call call =
        is_ex ? library.bind(name, p.function.batch, library.handle(), x.size, x.data,
                             to_rocblas(type), p.incx(), Stride{x.batch}, BatchCount{x.batch},
                             result.data, to_rocblas(*p.b_type()), to_rocblas(*p.compute_type()))
              : library.bind(name, p.function.batch, library.handle(), x.size, x.data, p.incx(),
                             Stride{x.batch}, BatchCount{x.batch}, result.data);
    const auto flops = searches ? std::nullopt : std::optional(subject->flops());
    return {.subject = std::move(subject),
            .call = call,
            .columns = one_vector_columns(p),
            .flops = flops,
            .bytes = bytes_of(p, *p.n(), type)};
}

}  // namespace waveblas::clients
