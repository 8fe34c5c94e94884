#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// Sorts `a`, which is checked, has entries, and is in CSR or COO.
struct SparseSortCall {
    waveblas_sparse_matrix a;
};

DispatchTable<SparseSortCall> sparse_sort_table();

/// What the table's launchers do, for a routine that has already taken scratch memory.
void sort_entries(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a);

}  // namespace waveblas
