#include "routines/common/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "harness/console.hpp"
#include "harness/errors.hpp"
#include "harness/memory.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {

using std::int64_t;

namespace {

/// The flags that describe one dense operand.
struct OperandFlags {
    const Setting<int64_t>& step;  ///< The leading dimension or the increment.
    const Setting<Size>& stride;
    const Setting<std::optional<waveblas_batch_kind>>* form;  ///< Null for C, which is no input.
};

OperandFlags flags_of(const Problem& p, char operand) {
    switch (operand) {
        case 'a': return {p.lda, p.stride_a, &p.form_a};
        case 'b': return {p.ldb, p.stride_b, &p.form_b};
        case 'x': return {p.incx, p.stride_x, &p.form_x};
        case 'y': return {p.incy, p.stride_y, &p.form_y};
        default: return {p.ldc, p.stride_c, nullptr};
    }
}

/// Raises a stride that would let members overlap, with a warning.
Batching batching(const Problem& problem, char operand, double extent, Role role) {
    if (problem.function.batch == WAVEBLAS_BATCH_NONE) return {};
    const OperandFlags flags = flags_of(problem, operand);
    Batching batch{.kind = problem.function.batch, .stride = flags.stride()};
    if (role == Role::input && flags.form != nullptr)
        batch.kind = (*flags.form)().value_or(batch.kind);
    const bool is_shared = role == Role::input && batch.stride == 0;
    if (batch.stride && !is_shared && static_cast<double>(std::abs(*batch.stride)) < extent &&
        batch_count(problem) > 1) {
        warn(fmt::format("--stride_{} is raised to keep members apart", operand));
        batch.stride.reset();
    }
    return batch;
}

/// For an operand whose members each span `extent` elements.
void claim_members(const Problem& problem, waveblas_type type, double extent,
                   const Batching& batch) {
    const auto members = static_cast<double>(batch_count(problem));
    const double spacing = batch.stride ? static_cast<double>(std::abs(*batch.stride)) : extent;
    const double elements = members > 0 && extent > 0 ? (members - 1) * spacing + extent : 0;
    const double pointers = batch.kind == WAVEBLAS_BATCH_POINTERS ? members * sizeof(void*) : 0;
    claim_memory(problem, elements * static_cast<double>(format_of(type).bytes()) + pointers);
}

MatrixStorage matrix_storage(const Problem& problem, waveblas_type type, char operand,
                             std::string_view ld_flag, Shape shape, Role role, Order order) {
    const int64_t ld = flags_of(problem, operand).step();
    const auto [length, lines] = order == Order::col_major ? std::pair(shape.rows, shape.cols)
                                                           : std::pair(shape.cols, shape.rows);
    if (ld != 0 && ld < length) {
        throw std::invalid_argument(
            fmt::format("{} is {}, but must be at least {}", ld_flag, ld, length));
    }
    MatrixStorage storage{.order = order,
                          .ld = ld != 0 ? ld : std::max<int64_t>(length, 1),
                          .misalignment = misalignment(problem, type)};
    const double span = extent(length, lines, storage.ld);
    storage.batch = batching(problem, operand, span, role);
    claim_members(problem, type, span, storage.batch);
    return storage;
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
    return problem.n().value_or(default_length(problem.batch_count.peek().has_value()));
}

Shape matrix_shape(const Problem& problem) {
    const int64_t side = default_side(problem.m() || problem.n() || problem.batch_count.peek());
    return {problem.m().value_or(side), problem.n().value_or(side)};
}

waveblas_type operand_type(const Problem& problem) {
    return problem.a_type().value_or(problem.precision().value_or(WAVEBLAS_F32));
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
    const bool is_given = flags.real() || flags.imag();
    const bool is_integer = format_of(type).is_integer();
    if (is_integer) fallback = std::round(fallback.real());
    const Value value =
        is_given ? Value(flags.real().value_or(0), flags.imag().value_or(0)) : fallback;
    if (is_given && value.imag() != 0 && !format_of(type).is_complex()) {
        throw std::invalid_argument(fmt::format("--{}i needs a complex type", name));
    }
    if (is_integer && format_of(type).decode(format_of(type).encode(value)) != value) {
        throw std::invalid_argument(
            fmt::format("--{} is not a whole number that fits {}", name, flag_name(type)));
    }
    return {.value = format_of(type).is_complex() ? value : value.real(),
            .kind = problem.device_scalars() ? WAVEBLAS_SCALAR_DEVICE : WAVEBLAS_SCALAR_HOST,
            .type = type};
}

int64_t batch_count(const Problem& problem) {
    const int64_t count = problem.batch_count().value_or(1);
    if (count == 1 || problem.function.batch != WAVEBLAS_BATCH_NONE) return count;
    throw std::invalid_argument("--batch_count needs a _batched or _strided_batched function");
}

void claim_memory(const Problem& problem, double bytes) {
    problem.operand_bytes += bytes;
    require_device_memory("the operands", problem.operand_bytes);
}

Op vector_op(const Setting<bool>& conjugate) {
    return conjugate() ? Op::conjugate : Op::none;
}

double extent(int64_t length, int64_t lines, int64_t ld) {
    if (length == 0 || lines == 0) return 0;
    return static_cast<double>(lines - 1) * static_cast<double>(ld) + static_cast<double>(length);
}

int misalignment(const Problem& problem, waveblas_type type) {
    return problem.offset() * format_of(type).parts;
}

VectorStorage vector_storage(const Problem& problem, waveblas_type type, char operand,
                             int64_t length, Role role) {
    const int64_t increment = flags_of(problem, operand).step();
    if (increment == 0 && length > 1 && role == Role::output) {
        throw std::invalid_argument(
            fmt::format("--inc{} is 0, but {} is written", operand, operand));
    }
    const double span = extent(1, length, std::abs(increment));
    if (span > largest_size) throw std::invalid_argument("an operand is too large to address");
    Batching batch = batching(problem, operand, span, role);
    claim_members(problem, type, span, batch);
    if (increment < 0 && length > 0) batch.offset = (length - 1) * -increment;
    return {.increment = increment, .misalignment = misalignment(problem, type), .batch = batch};
}

MatrixStorage member_storage(const Problem& problem, waveblas_type type, char operand, Shape shape,
                             Role role, Order order) {
    return matrix_storage(problem, type, operand, fmt::format("--ld{}", operand), shape, role,
                          order);
}

MatrixStorage in_place_storage(const Problem& problem, char operand, const MatrixStorage& c) {
    const OperandFlags flags = flags_of(problem, operand);
    // A log repeats C's layout under the input's name. Any other layout is left unread.
    if (flags.step.peek() == c.ld) flags.step();
    const bool is_batched = c.batch.kind != WAVEBLAS_BATCH_NONE;
    if (is_batched && (flags.stride.peek() == c.batch.stride || batch_count(problem) <= 1))
        flags.stride();
    return c;
}

MatrixStorage output_storage(const Problem& problem, waveblas_type type, std::string_view flag,
                             int64_t rows, int64_t cols) {
    return matrix_storage(problem, type, 'c', flag, {rows, cols}, Role::output, problem.order());
}

waveblas_type sum_type(const Problem& problem, const SourcedMatrix& source) {
    if (problem.precision()) return *problem.precision();
    const bool is_narrowed = problem.a_type.peek() || problem.x_type.peek();
    const bool is_double = source.range && !is_narrowed &&
                           (problem.writes_result || !source.range->suits(WAVEBLAS_F32));
    if (source.is_complex) return is_double ? WAVEBLAS_C64 : WAVEBLAS_C32;
    return is_double ? WAVEBLAS_F64 : WAVEBLAS_F32;
}

waveblas_type holding(const SourcedMatrix& source, waveblas_type type) {
    if (!source.range) return type;
    if (const auto value = source.range->overflow(type)) {
        throw std::invalid_argument(
            fmt::format("{} cannot hold the value {} of {}; choose a wider type", flag_name(type),
                        *value, source.origin));
    }
    if (source.is_complex && !format_of(type).is_complex()) {
        warn(fmt::format("{} drops the imaginary parts of {}", flag_name(type), source.origin));
    }
    if (!source.range->suits(type)) {
        warn(fmt::format("{} loses small values or whole numbers of {}", flag_name(type),
                         source.origin));
    }
    return type;
}

const SourcedMatrix& sparse_matrix(const Problem& problem, MatrixSource& matrices) {
    return matrices.get(problem, [&] {
        const int64_t side = default_side(problem.m() || problem.n());
        return Shape{problem.m().value_or(side), problem.n().value_or(side)};
    });
}

SparseStorage sparse_output_storage(const Problem& problem, waveblas_format format) {
    return {.format = format,
            .offset_type = problem.index_types().offsets,
            .index_type = problem.index_types().indices,
            .base = problem.base(),
            .value_misalignment = problem.value_offset(),
            .index_misalignment = problem.index_offset()};
}

SparseStorage sparse_storage(const Problem& problem, waveblas_format format) {
    SparseStorage storage = sparse_output_storage(problem, format);
    storage.shuffled = problem.shuffled();
    if (format != WAVEBLAS_COO) storage.skipped_entries = problem.skipped_entries();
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
