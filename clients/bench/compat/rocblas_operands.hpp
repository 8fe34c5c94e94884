// From rocblas-bench's flags to a case, and from the case's views to rocBLAS's arguments.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "routines/common/parameters.hpp"
#include "routines/common/problem.hpp"
#include "routines/common/workload.hpp"

namespace waveblas::clients {

/// Upstream passes over a call that is empty or has a size that the library would refuse.
void skip_below(std::int64_t least, std::string_view flag, std::int64_t value);
void skip_zero(std::string_view flag, std::int64_t value);

/// The letters that stand for `type` in the name of a typed function. Throws Unsupported if the
/// function has none.
std::string letters(const Problem& p, waveblas_type type,
                    const Names<waveblas_type>& choices = type_letters);

/// Drops an imaginary part that `type` lacks, as upstream does, and returns the scalar's column.
std::string settle(ScalarFlags& scalar, waveblas_type type);

// Upstream lets members overlap. These two move them apart, but let an input keep a stride of zero.

/// For `operand` 'x' or 'y'.
void fit_vector(Problem& p, char operand, std::int64_t length, Role role);

/// For `operand` 'a', 'b' or 'c', which is m x n after `op`.
void fit_matrix(Problem& p, char operand, Op op, Role role);

Workload build_workload(const Problem& problem);

/// In all the members of a batch.
double bytes_of(const Problem& p, double elements, waveblas_type type);

}  // namespace waveblas::clients
