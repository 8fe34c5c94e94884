#pragma once

#include "api/dispatch.hpp"
#include "sparse/primitives/indexed_pair.hpp"

namespace waveblas {

/// `y[indices[e]] = values[e]`, checked, with at least one entry.
using ScatterCall = IndexedPair;

DispatchTable<ScatterCall> scatter_table();

}  // namespace waveblas
