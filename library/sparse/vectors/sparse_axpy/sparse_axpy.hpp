#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"
#include "sparse/primitives/indexed_pair.hpp"

namespace waveblas {

/// `y = alpha * x + beta * y`, checked, with at least one entry.
struct SparseAxpyCall : IndexedPair {
    Scalar alpha;
    Scalar beta{.real = 1};
};

DispatchTable<SparseAxpyCall> sparse_axpy_table();

}  // namespace waveblas
