/* HIP's runtime API and kernel language. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

/* AMD's header brings these in, and programs rely on it. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
#include <math.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <thread>
#include <tuple>
#include <utility>

#include <hip/target/kernel_language.h>

#define HIP_KERNEL_NAME(...) __VA_ARGS__

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#endif
