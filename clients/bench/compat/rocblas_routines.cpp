#include "bench/compat/rocblas_routines.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <string>
#include <utility>

#include "bench/compat/rocblas_library.hpp"
#include "bench/console.hpp"
#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

Workload build(const Problem& problem) {
    MatrixSource none;
    return build_workload(problem, none);
}

/// The s, d, c or z in the name of a typed function.
std::string letter(const Problem& p, waveblas_type type) {
    if (std::string found = name_of(type_letters, type); !found.empty()) return found;
    throw Unsupported(fmt::format("{} takes f32_r, f64_r, f32_c or f64_c, not {}", p.function.name,
                                  flag_name(type)));
}

/// Drops an imaginary part that `type` lacks, as upstream does, and returns the scalar's column.
std::string settle(ScalarFlags& scalar, waveblas_type type) {
    if (format_of(type).is_complex())
        return fmt::format("({:g}: {:g})", *scalar.real, *scalar.imag);
    scalar.imag = 0;
    return fmt::format("{:g}", *scalar.real);
}

void raise_stride(const Problem& p, std::string_view flag, Size& stride, double least) {
    if (p.function.batch == WAVEBLAS_BATCH_STRIDED && static_cast<double>(*stride) >= least) return;
    if (least > largest_size) throw std::invalid_argument("an operand is too large to address");
    if (p.function.batch == WAVEBLAS_BATCH_STRIDED) {
        warn(fmt::format("{} is raised from {} to {:.0f}", flag, *stride, least));
    }
    stride = static_cast<int64_t>(least);
}

/// For an input or output that is m x n after `op`.
void fit_matrix(const Problem& p, char operand, Op op, int64_t ld, Size& stride) {
    const Shape stored = stored_shape(op, {*p.m, *p.n});
    skip_below(stored.rows, fmt::format("--ld{}", operand), ld);
    raise_stride(p, fmt::format("--stride_{}", operand), stride, extent(ld, stored.cols, ld));
}

/// Upstream lets members overlap. Their result would be a race, so here they are moved apart.
void fit_vector(const Problem& p, char operand, int64_t increment, Size& stride) {
    const int64_t step = std::abs(increment);
    const bool is_apart = static_cast<double>(std::abs(*stride)) >= extent(1, *p.n, step);
    if (p.function.batch == WAVEBLAS_BATCH_STRIDED && (is_apart || *p.batch_count == 1)) return;
    raise_stride(p, fmt::format("--stride_{}", operand), stride, extent(step, *p.n, step));
}

Trial prepare_scal(Problem& p, const Rocblas& library) {
    skip_below(1, "-n", *p.n);
    skip_below(1, "--incx", p.incx);
    skip_below(1, "--batch_count", *p.batch_count);
    fit_vector(p, 'x', p.incx, p.stride_x);

    const bool is_ex = p.function.is_ex;
    const waveblas_type a_type = p.a_type.value_or(*p.precision);
    const waveblas_type b_type = p.b_type.value_or(is_ex ? *p.precision : a_type);
    const auto [alpha_type, type] = is_ex ? std::pair(a_type, b_type) : std::pair(b_type, a_type);
    const waveblas_type compute = is_ex ? p.compute_type.value_or(*p.precision) : type;
    std::string name = p.function.name;
    if (!is_ex) name = letter(p, type) + (alpha_type != type ? letter(p, alpha_type) : "") + name;
    p.a_type = a_type;
    p.b_type = b_type;
    p.compute_type = compute;
    const std::string alpha_column = settle(p.alpha, alpha_type);

    auto [subject, arguments, description] = build(p);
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
            .columns = {{"N", text(*p.n)},
                        {"alpha", alpha_column},
                        {"incx", text(p.incx)},
                        {"stride_x", text(*p.stride_x)},
                        {"batch_count", text(*p.batch_count)}},
            .flops = flops,
            .bytes = 2.0 * *p.n * *p.batch_count * format_of(type).bytes()};
}

Trial prepare_geam(Problem& p, const Rocblas& library) {
    const waveblas_type type = p.a_type.value_or(*p.precision);
    const std::string name = letter(p, type) + p.function.name;
    skip_below(1, "-m", *p.m);
    skip_below(1, "-n", *p.n);
    skip_below(1, "--batch_count", *p.batch_count);
    fit_matrix(p, 'a', p.op_a, p.lda, p.stride_a);
    fit_matrix(p, 'b', *p.op_b, p.ldb, p.stride_b);
    fit_matrix(p, 'c', Op::none, p.ldc, p.stride_c);
    const Columns columns = {{"transA", flag_name(p.op_a)},
                             {"transB", flag_name(*p.op_b)},
                             {"M", text(*p.m)},
                             {"N", text(*p.n)},
                             {"alpha", settle(p.alpha, type)},
                             {"lda", text(p.lda)},
                             {"stride_a", text(*p.stride_a)},
                             {"beta", settle(p.beta, type)},
                             {"ldb", text(p.ldb)},
                             {"stride_b", text(*p.stride_b)},
                             {"ldc", text(p.ldc)},
                             {"stride_c", text(*p.stride_c)},
                             {"batch_count", text(*p.batch_count)}};

    auto [subject, arguments, description] = build(p);
    const auto [alpha, a, beta, b, c] = std::get<GeamArguments>(arguments);
    const Call call = library.bind(name, p.function.batch, library.handle(), to_rocblas(p.op_a),
                                   to_rocblas(*p.op_b), c.rows, c.cols, alpha.value, a.data, p.lda,
                                   Stride{a.batch}, beta.value, b.data, p.ldb, Stride{b.batch},
                                   c.data, p.ldc, Stride{c.batch}, BatchCount{c.batch});
    const double flops = subject->flops();
    return {.subject = std::move(subject), .call = call, .columns = columns, .flops = flops};
}

}  // namespace

const std::vector<RocblasRoutine>& rocblas_routines() {
    static const std::vector<RocblasRoutine> all = {
        {batch_and_ex_forms("scal"), prepare_scal},
        {batch_forms("geam"), prepare_geam},
        {{{"set_get_vector"}, {"set_get_vector_async"}}, prepare_set_get_vector},
        {{{"set_get_matrix"}, {"set_get_matrix_async"}}, prepare_set_get_matrix},
    };
    return all;
}

}  // namespace waveblas::clients
