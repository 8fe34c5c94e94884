#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// `*found = ` the kinds of value in `a`, which is checked and not empty.
struct ClassifyCall {
    waveblas_matrix a;
    uint32_t* found;
};

DispatchTable<ClassifyCall> classify_table();

}  // namespace waveblas
