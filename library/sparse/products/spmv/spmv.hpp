#pragma once

#include "api/dispatch.hpp"
#include "sparse/primitives/product.hpp"

namespace waveblas {

/// With work to do. Each column of `b` is an `x`, and the strides may be any. A mirrored `a` has
/// one `x` and no batch.
using SpmvCall = SparseProduct;

DispatchTable<SpmvCall> spmv_table();

}  // namespace waveblas
