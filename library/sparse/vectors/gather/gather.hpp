#pragma once

#include "api/dispatch.hpp"
#include "sparse/primitives/indexed_pair.hpp"

namespace waveblas {

/// `values[e] = y[indices[e]]`, checked, with at least one entry.
struct GatherCall : IndexedPair {
    bool zeroes;  ///< Whether the elements of `y` that were read then become zero.
};

DispatchTable<GatherCall> gather_table();

}  // namespace waveblas
