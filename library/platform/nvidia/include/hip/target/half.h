/* HIP's half type is CUDA's. */
#pragma once

#include <cuda_fp16.h>
