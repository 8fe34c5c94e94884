#pragma once

#include "api/dispatch.hpp"

namespace waveblas {

/// The modified rotation that zeroes `y`, checked and not empty.
struct RotmgCall {
    bool on_host;
    waveblas_vector d1;
    waveblas_vector d2;
    waveblas_vector x;
    waveblas_vector y;
    waveblas_vector h;
};

DispatchTable<RotmgCall> rotmg_table();

}  // namespace waveblas
