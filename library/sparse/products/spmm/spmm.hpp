#pragma once

#include "api/dispatch.hpp"
#include "sparse/primitives/product.hpp"

namespace waveblas {

/// With work to do. Its batches are strided.
using SpmmCall = SparseProduct;

DispatchTable<SpmmCall> spmm_table();

}  // namespace waveblas
