/* HIP's newer bfloat16 types are CUDA's, whose functions have the same names. */
#pragma once

#include <cuda_bf16.h>

using __hip_bfloat16 = __nv_bfloat16;
using __hip_bfloat16_raw = __nv_bfloat16_raw;
using __hip_bfloat162 = __nv_bfloat162;
using __hip_bfloat162_raw = __nv_bfloat162_raw;
