#pragma once

#include "dense/level3/gemm/gemm.hpp"

namespace waveblas {

/// Checked, with `d` column-major and not empty. A zero alpha still gives terms.
struct SemiringGemmCall {
    waveblas_semiring semiring;
    GemmCall product;
};

DispatchTable<SemiringGemmCall> semiring_gemm_table();

}  // namespace waveblas
