#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// Counts the nonzeros of `a`, which is checked and may be empty. The data of `counts` may be
/// null.
struct CountNonzerosCall {
    waveblas_matrix a;
    waveblas_vector counts;
    waveblas_result total;
};

DispatchTable<CountNonzerosCall> count_nonzeros_table();

/// Checks the counts that go with the rows of `a`, if there are any.
void check_counts(const waveblas_vector& counts, const waveblas_matrix& a);

}  // namespace waveblas
