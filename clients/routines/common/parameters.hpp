// From flags to the parameters of a case: the defaults and checks that routines share.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "routines/common/flag_names.hpp"
#include "routines/common/matrix_source.hpp"
#include "routines/common/problem.hpp"
#include "routines/common/workload.hpp"

namespace waveblas::clients {

inline constexpr Value default_alpha = {-0.75, 0.5};

/// A size that is left out is 128, as in rocblas-bench, unless all are: then the problem is large.
std::int64_t default_side(bool any_size_is_given);
std::int64_t default_length(bool any_size_is_given);

/// The -n of a routine on vectors, and the -m and -n of one on a dense matrix.
std::int64_t vector_length(const Problem& problem);
Shape matrix_shape(const Problem& problem);

/// --a_type, or else the precision.
waveblas_type operand_type(const Problem& problem);

/// Throws Unsupported if `flag` is given and is not `expected`.
void expect_type(const Problem& problem, std::string_view flag, std::optional<waveblas_type> given,
                 waveblas_type expected);

/// `type`, unless it is an integer.
waveblas_type arithmetic_type(const Problem& problem, waveblas_type type);

/// The precision, or the one that suits the matrix.
waveblas_type sum_type(const Problem& problem, const SourcedMatrix& source);

/// `type`, unless a value of the matrix overflows it. Warns if any other is lost.
waveblas_type holding(const SourcedMatrix& source, waveblas_type type);

/// For a routine whose matrix has the type of its result.
inline waveblas_type sparse_type(const Problem& problem, const SourcedMatrix& source) {
    return holding(source, sum_type(problem, source));
}

/// The usual type of the factors in a sparse product whose sums have this type.
inline waveblas_type factor_type(waveblas_type sum) {
    return sum == WAVEBLAS_I32 ? WAVEBLAS_I8 : sum;
}

ScalarParameters scalar(const Problem& problem, std::string_view name, const ScalarFlags& flags,
                        Value fallback, waveblas_type type);

std::int64_t batch_count(const Problem& problem);

/// The elements from the first of a member to just past its last.
double extent(std::int64_t length, std::int64_t lines, std::int64_t ld);

/// Adds an operand's `bytes` to those of the others, and throws if the device cannot hold them all.
/// The functions below that lay out a dense operand call it.
void claim_memory(const Problem& problem, double bytes);

Op vector_op(const Setting<bool>& conjugate);

int misalignment(const Problem& problem, waveblas_type type);

/// For `operand` 'x' or 'y'. As in BLAS, a batch's pointers are to each member's lowest address.
VectorStorage vector_storage(const Problem& problem, waveblas_type type, char operand,
                             std::int64_t length, Role role);

/// For `operand` 'a', 'b' or 'c', batched as the function is.
MatrixStorage member_storage(const Problem& problem, waveblas_type type, char operand, Shape shape,
                             Role role, Order order = Order::col_major);

/// For the input 'a' or 'b' that is C itself.
MatrixStorage in_place_storage(const Problem& problem, char operand, const MatrixStorage& c);

MatrixStorage output_storage(const Problem& problem, waveblas_type type, std::string_view flag,
                             std::int64_t rows, std::int64_t cols);

/// The matrix of a routine that calls its sizes -m and -n.
const SourcedMatrix& sparse_matrix(const Problem& problem, MatrixSource& matrices);

SparseStorage sparse_output_storage(const Problem& problem, waveblas_format format);

/// An input may also be shuffled, or start late.
SparseStorage sparse_storage(const Problem& problem, waveblas_format format);

/// In the format that the function's name gives.
inline SparseStorage sparse_storage(const Problem& problem) {
    return sparse_storage(problem, problem.function.format);
}

/// The matrix's sizes, then `more`, then its origin.
Columns matrix_columns(const SourcedMatrix& source, const Columns& more = {});

/// The value in a column.
std::string text(const ScalarParameters& scalar);
std::string text(std::int64_t number);
std::string text(Order order);

template <class ConcreteCase, class Parameters>
Workload assemble(const Problem& problem, waveblas_type type, const Parameters& parameters,
                  const Columns& columns) {
    auto subject = std::make_unique<ConcreteCase>(parameters);
    Arguments arguments;
    if constexpr (requires { arguments = subject->arguments(); }) arguments = subject->arguments();
    Columns description = {{"function", problem.function.name}, {"type", flag_name(type)}};
    description.insert(description.end(), columns.begin(), columns.end());
    if (problem.function.batch != WAVEBLAS_BATCH_NONE) {
        description.emplace_back("batch_count", text(batch_count(problem)));
    }
    return {std::move(subject), arguments, description};
}

template <class ConcreteCase, class Parameters>
Workload assemble(const Problem& problem, const Parameters& parameters, const Columns& columns) {
    return assemble<ConcreteCase>(problem, parameters.type, parameters, columns);
}

}  // namespace waveblas::clients
