// From rocblas-bench's flags to a case, and from the case's views to rocBLAS's arguments.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "bench/compat/compat_run.hpp"
#include "bench/compat/rocblas_library.hpp"
#include "routines/common/parameters.hpp"

namespace waveblas::clients {

/// Upstream passes over a call that is empty or has a size that the library would refuse.
void skip_below(std::int64_t least, std::string_view flag, std::int64_t value);
void skip_zero(std::string_view flag, std::int64_t value);

/// The columns with these headings, which spaces separate. A scalar of a real `type` loses its
/// imaginary part, as it does upstream.
Columns columns_of(Problem& p, std::string_view headings, waveblas_type type = WAVEBLAS_F32);

// Upstream lets members overlap. These two move them apart, but let an input keep a stride of zero.

/// For `operand` 'x' or 'y'.
void fit_vector(Problem& p, char operand, std::int64_t length, Role role);

/// For `operand` 'a', 'b' or 'c', which is m x n after `op`.
void fit_matrix(Problem& p, char operand, Op op, Role role);

Workload build_workload(const Problem& problem);

inline blas::DenseArgument passed(const waveblas_vector& x, std::int64_t increment) {
    return {lowest_address(x), increment, x.batch.stride};
}

inline blas::DenseArgument passed(const waveblas_matrix& a, std::int64_t ld) {
    return {a.data, ld, a.batch.stride};
}

/// Its count of operations is the workload's own.
CompatRun make_run(Workload& workload, const Call& call, const Columns& columns,
                   std::optional<double> bytes = std::nullopt);

/// In all the members of a batch.
double bytes_of(const Problem& p, double elements, waveblas_type type);

}  // namespace waveblas::clients
