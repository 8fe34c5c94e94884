#pragma once

#include "core/dispatch.hpp"
#include "sparse/common/product.hpp"

namespace waveblas {

/// Unbatched, and with work to do. Each column of `b` is an `x`, and the strides may be any.
using SpmvCall = SparseProduct;

DispatchTable<SpmvCall> spmv_table();

}  // namespace waveblas
