#pragma once

#include "core/dispatch.hpp"
#include "core/scalar.hpp"
#include "sparse/common/indexed_pair.hpp"

namespace waveblas {

/// `y[indices[e]] += alpha * values[e]`, checked, with at least one entry.
struct SparseAxpyCall : IndexedPair {
    Scalar alpha;
};

DispatchTable<SparseAxpyCall> sparse_axpy_table();

}  // namespace waveblas
