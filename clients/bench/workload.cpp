#include "bench/workload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "bench/console.hpp"
#include "bench/device.hpp"
#include "bench/options.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

// Timing repeats a call in place thousands of times. With a factor of modulus one, and with geam's
// two scalars summing to -1, the data neither vanishes nor overflows.
constexpr Value default_real_factor = -1;
constexpr Value default_complex_factor = {0.6, 0.8};
constexpr Value default_alpha = {-0.75, 0.5};
constexpr Value default_beta = {-0.25, -0.5};

/// A size that is left out is 128, as in rocblas-bench, unless all are: then the problem is large.
int64_t default_side(bool any_size_is_given) {
    if (any_size_is_given) return 128;
    return device_is_cpu() ? 1024 : 8192;
}

int64_t default_length(bool any_size_is_given) {
    return any_size_is_given ? default_side(true) : default_side(false) * default_side(false);
}

waveblas_type arithmetic_type(const Problem& problem, waveblas_type type) {
    if (!format_of(type).is_integer()) return type;
    throw std::invalid_argument(
        fmt::format("{} takes a floating-point type, not {}", problem.name, flag_name(type)));
}

ScalarParameters scalar(const Problem& problem, std::string_view name, const ScalarFlags& flags,
                        Value fallback, waveblas_type type) {
    const bool is_given = flags.real || flags.imag;
    const Value value = is_given ? Value(flags.real.value_or(0), flags.imag.value_or(0)) : fallback;
    if (is_given && value.imag() != 0 && !format_of(type).is_complex()) {
        throw std::invalid_argument(fmt::format("--{}i needs a complex type", name));
    }
    return {.value = format_of(type).is_complex() ? value : value.real(),
            .kind = problem.device_scalars ? WAVEBLAS_SCALAR_DEVICE : WAVEBLAS_SCALAR_HOST,
            .type = type};
}

int64_t batch_count(const Problem& problem) {
    const int64_t count = problem.batch_count.value_or(1);
    if (count == 1 || problem.function.batch != WAVEBLAS_BATCH_NONE) return count;
    throw std::invalid_argument("--batch_count needs a _batched or _strided_batched function");
}

/// `extent` runs from a member's first element to just past its last.
Batching batching(const Problem& problem, std::string_view flag, Size stride, double extent) {
    if (problem.function.batch == WAVEBLAS_BATCH_NONE) return {};
    if (stride && static_cast<double>(std::abs(*stride)) < extent) {
        if (batch_count(problem) > 1) warn(fmt::format("{} is raised to keep members apart", flag));
        stride.reset();
    }
    return {.kind = problem.function.batch, .stride = stride};
}

double extent(int64_t length, int64_t lines, int64_t ld) {
    if (length == 0 || lines == 0) return 0;
    return static_cast<double>(lines - 1) * static_cast<double>(ld) + static_cast<double>(length);
}

int misalignment(const Problem& problem, waveblas_type type) {
    return problem.offset * format_of(type).parts;
}

/// For a matrix whose contiguous rows or columns have `length` elements.
MatrixStorage matrix_storage(const Problem& problem, waveblas_type type, std::string_view flag,
                             int64_t ld, int64_t length, Order order = Order::col_major) {
    if (ld != 0 && ld < length) {
        throw std::invalid_argument(
            fmt::format("{} is {}, but must be at least {}", flag, ld, length));
    }
    return {.order = order,
            .ld = ld != 0 ? ld : std::max<int64_t>(length, 1),
            .misalignment = misalignment(problem, type)};
}

MatrixStorage output_storage(const Problem& problem, waveblas_type type, std::string_view flag,
                             int64_t rows, int64_t cols) {
    const int64_t length = problem.order == Order::col_major ? rows : cols;
    return matrix_storage(problem, type, flag, problem.ldc, length, problem.order);
}

waveblas_type sparse_type(const Problem& problem, const SourcedMatrix& source) {
    const waveblas_type type =
        problem.precision.value_or(source.is_complex ? WAVEBLAS_C32 : WAVEBLAS_F32);
    if (source.is_complex && !format_of(type).is_complex()) {
        warn(fmt::format("{} drops the imaginary parts of {}", flag_name(type), source.origin));
    }
    return type;
}

std::string text(const ScalarParameters& scalar) {
    const Value value = scalar.value;
    if (value.imag() == 0) return fmt::format("{:g}", value.real());
    return fmt::format("({:g}: {:g})", value.real(), value.imag());
}

std::string text(int64_t number) {
    return std::to_string(number);
}

std::string text(Order order) {
    return order == Order::col_major ? "column" : "row";
}

template <class ConcreteCase, class Parameters>
Workload assemble(const Problem& problem, const Parameters& parameters, const Columns& columns) {
    auto subject = std::make_unique<ConcreteCase>(parameters);
    const Arguments arguments = subject->arguments();
    Columns description = {{"function", problem.name}, {"type", flag_name(parameters.type)}};
    description.insert(description.end(), columns.begin(), columns.end());
    if (problem.function.batch != WAVEBLAS_BATCH_NONE) {
        description.emplace_back("batch_count", text(batch_count(problem)));
    }
    return {std::move(subject), arguments, description};
}

/// rocblas_scal_ex has eleven tuples. The library has no execution type, since a half product
/// equals the float product rounded to half.
void check_scal_types(waveblas_type alpha, waveblas_type x, waveblas_type product) {
    const bool alpha_fits = alpha == x || alpha == compute_type(x) || alpha == real_type(x);
    const bool all_half = alpha == WAVEBLAS_F16 && x == WAVEBLAS_F16 && product == WAVEBLAS_F16;
    if (all_half || (alpha_fits && product == compute_type(x))) return;
    throw std::invalid_argument(fmt::format(
        "scal has no alpha {}, x {}, compute {}. It has all f16_r, f32_r, f64_r, f32_c or f64_c; "
        "f16_r or bf16_r computed in f32_r, with alpha in either type; and a real alpha on f32_c "
        "or f64_c",
        flag_name(alpha), flag_name(x), flag_name(product)));
}

Workload build_scal(const Problem& p) {
    const auto [alpha_flag, x_flag] =
        p.function.is_ex ? std::pair(p.a_type, p.b_type) : std::pair(p.b_type, p.a_type);
    const waveblas_type type =
        arithmetic_type(p, x_flag.value_or(p.precision.value_or(WAVEBLAS_F32)));
    const waveblas_type alpha_type = alpha_flag.value_or(type);
    check_scal_types(alpha_type, type, p.compute_type.value_or(compute_type(type)));

    const int64_t n = p.n.value_or(default_length(p.batch_count.has_value()));
    const Value factor =
        format_of(alpha_type).is_complex() ? default_complex_factor : default_real_factor;
    const ScalParameters parameters{
        .type = type,
        .n = n,
        .alpha = scalar(p, "alpha", p.alpha, factor, alpha_type),
        .x = {.increment = p.increment,
              .misalignment = misalignment(p, type),
              .batch = batching(p, "--stride_x", p.stride_x, extent(1, n, p.increment))},
        .batch_count = batch_count(p),
        .seed = p.seed};
    return assemble<ScalCase>(p, parameters,
                              {{"alpha_type", flag_name(alpha_type)},
                               {"N", text(n)},
                               {"alpha", text(parameters.alpha)},
                               {"incx", text(p.increment)}});
}

Workload build_geam(const Problem& p) {
    const waveblas_type type =
        arithmetic_type(p, p.a_type.value_or(p.precision.value_or(WAVEBLAS_F32)));
    const int64_t side = default_side(p.m || p.n || p.batch_count);
    const int64_t m = p.m.value_or(side);
    const int64_t n = p.n.value_or(side);
    const Op op_b = p.op_b.value_or(Op::none);
    const auto is_c = [&](InPlace input) {
        return p.in_place == input || p.in_place == InPlace::both;
    };
    if ((is_c(InPlace::a) && transposes(p.op_a)) || (is_c(InPlace::b) && transposes(op_b))) {
        throw std::invalid_argument("an input that is --in_place cannot be transposed");
    }

    const auto storage = [&](char operand, Op op, int64_t ld, Size stride) {
        const auto [rows, cols] = transposes(op) ? std::pair(n, m) : std::pair(m, n);
        MatrixStorage stored = matrix_storage(p, type, fmt::format("--ld{}", operand), ld, rows);
        const bool is_shared = operand != 'c' && stride == 0;
        if (!is_shared) {
            stored.batch = batching(p, fmt::format("--stride_{}", operand), stride,
                                    extent(rows, cols, stored.ld));
        }
        return stored;
    };
    const GeamParameters parameters{
        .type = type,
        .m = m,
        .n = n,
        .op_a = p.op_a,
        .op_b = op_b,
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type)),
        .beta = scalar(p, "beta", p.beta, default_beta, compute_type(type)),
        .a = storage('a', p.op_a, p.lda, p.stride_a),
        .b = storage('b', op_b, p.ldb, p.stride_b),
        .c = storage('c', Op::none, p.ldc, p.stride_c),
        .batch_count = batch_count(p),
        .in_place = p.in_place,
        .null_if_hidden = true,
        .seed = p.seed};
    return assemble<GeamCase>(p, parameters,
                              {{"transA", flag_name(p.op_a)},
                               {"transB", flag_name(op_b)},
                               {"M", text(m)},
                               {"N", text(n)},
                               {"alpha", text(parameters.alpha)},
                               {"lda", text(parameters.a.ld)},
                               {"beta", text(parameters.beta)},
                               {"ldb", text(parameters.b.ld)},
                               {"ldc", text(parameters.c.ld)}});
}

std::pair<IndexPattern, std::string> index_pattern(const Problem& p, int64_t size,
                                                   int64_t entries) {
    if (entries > size) {
        if (!p.pattern && size > 0) return {IndexPattern::repeating, "repeating"};
        throw std::invalid_argument(
            fmt::format("--sizennz is {}, but -m is only {}", entries, size));
    }
    switch (p.pattern.value_or(Pattern::sorted)) {
        case Pattern::consecutive: return {IndexPattern::consecutive, "consecutive"};
        case Pattern::sorted: return {IndexPattern::sorted, "sorted"};
        case Pattern::permutation: return {IndexPattern::shuffled, "permutation"};
        default:
            throw std::invalid_argument("sctr's --pattern is consecutive, sorted or permutation");
    }
}

Workload build_scatter(const Problem& p) {
    const waveblas_type type = p.precision.value_or(WAVEBLAS_F32);
    const int64_t size = p.m.value_or(p.entries ? 2 * *p.entries : default_length(false));
    const int64_t entries =
        p.entries.value_or(std::llround(p.density.value_or(0.5) * static_cast<double>(size)));
    const auto [pattern, pattern_name] = index_pattern(p, size, entries);
    const ScatterParameters parameters{
        .type = type,
        .size = size,
        .entries = entries,
        .pattern = pattern,
        .index_type = p.sparse.index_type,
        .base = p.sparse.base,
        .y = {.increment = p.increment, .misalignment = misalignment(p, type)},
        .seed = p.seed};
    return assemble<ScatterCase>(p, parameters,
                                 {{"M", text(size)},
                                  {"nnz", text(entries)},
                                  {"incy", text(p.increment)},
                                  {"pattern", pattern_name}});
}

Workload build_gemmi(const Problem& p, MatrixSource& matrices) {
    const Op op_b = p.op_b.value_or(Op::transpose);
    const auto stored_shape = [&](int64_t k, int64_t n) {
        return transposes(op_b) ? std::pair(n, k) : std::pair(k, n);
    };
    const int64_t side = default_side(p.n || p.k);
    const auto [rows, cols] = stored_shape(p.k.value_or(side), p.n.value_or(side));
    const SourcedMatrix& b = matrices.get(p, rows, cols);
    const auto [k, n] = stored_shape(b.matrix->rows, b.matrix->cols);
    const int64_t m = p.m.value_or(default_side(true));

    const waveblas_type type = arithmetic_type(p, sparse_type(p, b));
    const GemmiParameters parameters{
        .type = type,
        .m = m,
        .matrix = b.matrix,
        .op_a = p.op_a,
        .op_b = op_b,
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type)),
        .beta = scalar(p, "beta", p.beta, 0, compute_type(type)),
        .a = matrix_storage(p, type, "--lda", p.lda, transposes(p.op_a) ? k : m),
        .b = p.sparse,
        .c = output_storage(p, type, "--ldc", m, n),
        .seed = p.seed};
    return assemble<GemmiCase>(p, parameters,
                               {{"transA", flag_name(p.op_a)},
                                {"transB", flag_name(op_b)},
                                {"M", text(m)},
                                {"N", text(n)},
                                {"K", text(k)},
                                {"nnz", text(b.matrix->entries())},
                                {"alpha", text(parameters.alpha)},
                                {"lda", text(parameters.a.ld)},
                                {"beta", text(parameters.beta)},
                                {"ldc", text(parameters.c.ld)},
                                {"order", text(p.order)},
                                {"matrix", b.origin}});
}

Workload build_sparse_to_dense(const Problem& p, MatrixSource& matrices) {
    const int64_t side = default_side(p.m || p.n);
    const SourcedMatrix& a = matrices.get(p, p.m.value_or(side), p.n.value_or(side));
    const waveblas_type type = sparse_type(p, a);
    SparseToDenseParameters parameters{
        .type = type,
        .matrix = a.matrix,
        .a = p.sparse,
        .b = output_storage(p, type, "--denseld", a.matrix->rows, a.matrix->cols),
        .seed = p.seed};
    parameters.a.format = p.function.format;
    return assemble<SparseToDenseCase>(p, parameters,
                                       {{"M", text(a.matrix->rows)},
                                        {"N", text(a.matrix->cols)},
                                        {"nnz", text(a.matrix->entries())},
                                        {"ld", text(parameters.b.ld)},
                                        {"order", text(p.order)},
                                        {"matrix", a.origin}});
}

}  // namespace

Workload build_workload(const Problem& problem, MatrixSource& matrices) {
    switch (problem.function.routine) {
        case Routine::scal: return build_scal(problem);
        case Routine::geam: return build_geam(problem);
        case Routine::scatter: return build_scatter(problem);
        case Routine::gemmi: return build_gemmi(problem, matrices);
        case Routine::sparse_to_dense: return build_sparse_to_dense(problem, matrices);
    }
    throw std::logic_error("unknown routine");
}

}  // namespace waveblas::clients
