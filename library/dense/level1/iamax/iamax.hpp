#pragma once

#include "api/dispatch.hpp"
#include "api/reduction.hpp"

namespace waveblas {

/// iamax or, with `smallest`, iamin; checked.
struct IamaxCall {
    ReductionCall reduction;
    int32_t base;
    bool smallest;
};

DispatchTable<IamaxCall> iamax_table();

}  // namespace waveblas
