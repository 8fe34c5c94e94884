#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// `c = inverse(a)`, checked and not empty. `c` is marked as the same triangle.
struct TrtriCall {
    waveblas_matrix a;
    waveblas_matrix c;
};

DispatchTable<TrtriCall> trtri_table();

}  // namespace waveblas
