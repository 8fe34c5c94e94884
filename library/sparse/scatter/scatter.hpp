#pragma once

#include "core/dispatch.hpp"
#include "sparse/common/indexed_pair.hpp"

namespace waveblas {

/// `y[indices[e]] = values[e]`, checked, with at least one entry.
using ScatterCall = IndexedPair;

DispatchTable<ScatterCall> scatter_table();

}  // namespace waveblas
