// gemm with a symmetric or Hermitian operand, in terms of gemm without one.
#pragma once

#include "dense/level3/gemm/gemm.hpp"

namespace waveblas {

/// Checks each view, and that their structures go together.
void check_gemm_structures(const GemmCall& call, bool adds_mirror_image);

/// `launch` is that of the call's types.
void launch_with_structure(Context& context, Launcher<GemmCall> launch, const GemmCall& call,
                           bool adds_mirror_image);

/// Drops the imaginary parts of the diagonal of `d`, unless the call's scalars have left `d` alone.
void make_diagonal_real(const Context& context, const GemmCall& call);

}  // namespace waveblas
