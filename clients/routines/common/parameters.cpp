#include "routines/common/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "common/console.hpp"
#include "common/errors.hpp"
#include "common/runtime.hpp"

namespace waveblas::clients {

using std::int64_t;

namespace {

Batching member_batching(const Problem& problem, char operand, Size stride, double extent,
                         Role role) {
    const bool is_shared = role == Role::input && stride == 0;
    return batching(problem, fmt::format("--stride_{}", operand), stride, is_shared ? 0 : extent);
}

double largest_finite_part(const ValueList& values) {
    double largest = 0;
    for (std::size_t entry = 0; entry < values.size(); ++entry) {
        for (const double part : {values[entry].real(), values[entry].imag()}) {
            if (std::isfinite(part)) largest = std::max(largest, std::abs(part));
        }
    }
    return largest;
}

}  // namespace

int64_t default_side(bool any_size_is_given) {
    if (any_size_is_given) return 128;
    return device_is_cpu() ? 1024 : 8192;
}

int64_t default_length(bool any_size_is_given) {
    return any_size_is_given ? default_side(true) : default_side(false) * default_side(false);
}

int64_t vector_length(const Problem& problem) {
    return problem.n.value_or(default_length(problem.batch_count.has_value()));
}

Shape matrix_shape(const Problem& problem) {
    const int64_t side = default_side(problem.m || problem.n || problem.batch_count);
    return {problem.m.value_or(side), problem.n.value_or(side)};
}

waveblas_type operand_type(const Problem& problem) {
    return problem.a_type.value_or(problem.precision.value_or(WAVEBLAS_F32));
}

void expect_type(const Problem& problem, std::string_view flag, std::optional<waveblas_type> given,
                 waveblas_type expected) {
    if (!given || given == expected) return;
    throw Unsupported(fmt::format("{} is {}, but this {} needs {}", flag, flag_name(*given),
                                  problem.function.name, flag_name(expected)));
}

waveblas_type arithmetic_type(const Problem& problem, waveblas_type type) {
    if (!format_of(type).is_integer()) return type;
    throw Unsupported(fmt::format("{} takes a floating-point type, not {}", problem.function.name,
                                  flag_name(type)));
}

ScalarParameters scalar(const Problem& problem, std::string_view name, const ScalarFlags& flags,
                        Value fallback, waveblas_type type) {
    const bool is_given = flags.real || flags.imag;
    const bool is_integer = format_of(type).is_integer();
    if (is_integer) fallback = std::round(fallback.real());
    const Value value = is_given ? Value(flags.real.value_or(0), flags.imag.value_or(0)) : fallback;
    if (is_given && value.imag() != 0 && !format_of(type).is_complex()) {
        throw std::invalid_argument(fmt::format("--{}i needs a complex type", name));
    }
    if (is_integer && format_of(type).decode(format_of(type).encode(value)) != value) {
        throw std::invalid_argument(
            fmt::format("--{} is not a whole number that fits {}", name, flag_name(type)));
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

Batching batching(const Problem& problem, std::string_view flag, Size stride, double extent) {
    if (problem.function.batch == WAVEBLAS_BATCH_NONE) return {};
    if (stride && static_cast<double>(std::abs(*stride)) < extent && batch_count(problem) > 1) {
        warn(fmt::format("{} is raised to keep members apart", flag));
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

MatrixStorage matrix_storage(const Problem& problem, waveblas_type type, std::string_view flag,
                             int64_t ld, int64_t length, Order order) {
    if (ld != 0 && ld < length) {
        throw std::invalid_argument(
            fmt::format("{} is {}, but must be at least {}", flag, ld, length));
    }
    return {.order = order,
            .ld = ld != 0 ? ld : std::max<int64_t>(length, 1),
            .misalignment = misalignment(problem, type)};
}

VectorStorage vector_storage(const Problem& problem, waveblas_type type, char operand,
                             int64_t length, Role role) {
    const int64_t increment = operand == 'x' ? problem.incx : problem.incy;
    if (increment == 0 && length > 1 && role == Role::output) {
        throw std::invalid_argument(
            fmt::format("--inc{} is 0, but {} is written", operand, operand));
    }
    const Size stride = operand == 'x' ? problem.stride_x : problem.stride_y;
    const double span = extent(1, length, std::abs(increment));
    if (span > largest_size) throw std::invalid_argument("an operand is too large to address");
    Batching batch = member_batching(problem, operand, stride, span, role);
    if (increment < 0 && length > 0) batch.offset = (length - 1) * -increment;
    return {.increment = increment, .misalignment = misalignment(problem, type), .batch = batch};
}

MatrixStorage member_storage(const Problem& problem, waveblas_type type, char operand, Shape shape,
                             Role role, Order order) {
    const std::array flags{std::pair(problem.lda, problem.stride_a),
                           std::pair(problem.ldb, problem.stride_b),
                           std::pair(problem.ldc, problem.stride_c)};
    const auto [ld, stride] = flags.at(operand - 'a');
    const auto [length, lines] = order == Order::col_major ? std::pair(shape.rows, shape.cols)
                                                           : std::pair(shape.cols, shape.rows);
    MatrixStorage storage =
        matrix_storage(problem, type, fmt::format("--ld{}", operand), ld, length, order);
    storage.batch =
        member_batching(problem, operand, stride, extent(length, lines, storage.ld), role);
    return storage;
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
    const double largest = largest_finite_part(source.matrix->values);
    const double held = format_of(type).decode(format_of(type).encode(largest)).real();
    if (std::abs(held - largest) > std::max(largest / 2, 1.0)) {  // More than any rounding.
        warn(fmt::format("{} cannot hold the values of {}, which reach {:g}", flag_name(type),
                         source.origin, largest));
    }
    return type;
}

const SourcedMatrix& sparse_matrix(const Problem& problem, MatrixSource& matrices) {
    const int64_t side = default_side(problem.m || problem.n);
    return matrices.get(problem, problem.m.value_or(side), problem.n.value_or(side));
}

SparseStorage sparse_storage(const Problem& problem) {
    SparseStorage storage = problem.sparse;
    storage.format = problem.function.format;
    if (storage.format == WAVEBLAS_COO) storage.skipped_entries = 0;
    return storage;
}

Columns matrix_columns(const SourcedMatrix& source, const Columns& more) {
    const SparseMatrix& matrix = *source.matrix;
    Columns columns = {
        {"M", text(matrix.rows)}, {"N", text(matrix.cols)}, {"nnz", text(matrix.entries())}};
    columns.insert(columns.end(), more.begin(), more.end());
    columns.emplace_back("matrix", source.origin);
    return columns;
}

std::vector<std::string> with_sparse_matrix_flags(std::vector<std::string> flags) {
    flags.insert(flags.end(), {"-z", "--indextype", "--indexbaseA", "--density", "--pattern",
                               "--dimx", "--unsorted", "--repeats", "--value_offset",
                               "--index_offset", "--skip", "--mtx"});
    return flags;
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

}  // namespace waveblas::clients
