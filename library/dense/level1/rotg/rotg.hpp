#pragma once

#include <initializer_list>

#include "api/dispatch.hpp"

namespace waveblas {

/// The rotation that zeroes `b`, checked and not empty.
struct RotgCall {
    bool on_host;
    waveblas_vector a;
    waveblas_vector b;
    waveblas_vector c;
    waveblas_vector s;
};

DispatchTable<RotgCall> rotg_table();

/// An operand of a routine that makes rotations, and what it should be.
struct RotationOperand {
    const char* name;
    const waveblas_vector& view;
    int32_t type;
    int64_t size = 1;
    bool is_written = true;
};

/// Those that are written must have the members of the first. All must lie apart.
void check_rotation_operands(std::initializer_list<RotationOperand> operands);

}  // namespace waveblas
