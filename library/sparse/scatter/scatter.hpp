#pragma once

#include "core/dispatch.hpp"

namespace waveblas {

/// Checked, with at least one entry.
struct ScatterCall {
    waveblas_sparse_vector x;
    waveblas_vector y;
};

DispatchTable<ScatterCall> scatter_table();

}  // namespace waveblas
