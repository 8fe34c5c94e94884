#pragma once

#include "core/dispatch.hpp"
#include "sparse/common/product.hpp"

namespace waveblas {

/// With work to do. Its batches are strided.
using SpmmCall = SparseProduct;

DispatchTable<SpmmCall> spmm_table();

}  // namespace waveblas
