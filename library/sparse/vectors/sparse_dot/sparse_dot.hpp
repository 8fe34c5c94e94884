#pragma once

#include "api/dispatch.hpp"
#include "sparse/primitives/indexed_pair.hpp"

namespace waveblas {

/// `result = sum of values[e] * y[indices[e]]`, checked.
struct SparseDotCall : IndexedPair {
    waveblas_result result;
};

DispatchTable<SparseDotCall> sparse_dot_table();

}  // namespace waveblas
