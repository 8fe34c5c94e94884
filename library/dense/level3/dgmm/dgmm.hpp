#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// `c = diag(x) * a`, checked and not empty.
struct DgmmCall {
    waveblas_vector x;
    waveblas_matrix a;
    waveblas_matrix c;
};

DispatchTable<DgmmCall> dgmm_table();

}  // namespace waveblas
