// Asks a copy of gemm's schedule which way a call would go.
#pragma once

#include "dense/level3/gemm/gemm_schedule.hpp"
#include "tests/support/gemm_calls.hpp"

namespace waveblas::clients::gemm_calls {

/// As a case would make it, but with no memory behind it.
inline waveblas_matrix view_of(const Operand& operand, const Parameters& p) {
    const MatrixStorage& storage = operand.as_matrix(p);
    const DenseLayout layout(operand.stored(p), storage, 0, 0);
    const auto [rows, cols, members] = layout.shape();
    const waveblas_type type = operand.type(p);
    const std::uintptr_t address = 256 + storage.misalignment * format_of(type).part_bytes;
    waveblas_matrix a =
        waveblas_col_major(type, reinterpret_cast<void*>(address), rows, cols, layout.ld());
    a.batch = storage.batch.kind == WAVEBLAS_BATCH_POINTERS
                  ? waveblas_pointers(members, 0)
                  : waveblas_strided(members, layout.member_stride());
    return apply(operand.op(p), a);
}

inline GemmSchedule schedule_of(const Device& device, const Parameters& p) {
    const std::vector<Operand>& operands = routine_named("gemm").operands;
    const waveblas_matrix d = apply(operands.back().structure(p), view_of(operands.back(), p));
    const bool adds = p.beta.value != 0.0 || p.beta.kind == WAVEBLAS_SCALAR_DEVICE;
    const Scalar beta{.real = adds ? 1.0 : 0.0};
    const bool is_narrow = format_of(p.type).bytes() <= 2 || p.math_mode == WAVEBLAS_MATH_TF32;
    return schedule_gemm(
        device,
        {{},
         view_of(operands[1], p),
         view_of(operands[2], p),
         beta,
         p.in_place == InPlace::c ? d : view_of(operands[4], p),
         d},
        {.scratch = true, .warpgroups = is_narrow && device.architecture == Architecture::hopper});
}

}  // namespace waveblas::clients::gemm_calls
