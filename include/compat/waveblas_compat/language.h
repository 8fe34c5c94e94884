/* What the headers may use of the compiler and the target. SPDX-License-Identifier: MIT */
#ifndef WAVEBLAS_COMPAT_LANGUAGE_H
#define WAVEBLAS_COMPAT_LANGUAGE_H

#include "waveblas-stream.h"

/* Operators do not wait for __HIPCC__, because hipcc's programs reach the host and nvidia targets
 * through other compilers.
 */
#if defined(__cplusplus) && __cplusplus >= 201103L
#define WAVEBLAS_COMPAT_OPERATORS 1
/* Under hipcc, upstream's headers bring these in, and programs count on it. */
extern "C++" {
#include <chrono>
#include <sstream>
}
#endif

#if defined(__HIPCC__) || defined(__CUDACC__)
extern "C++" {
#include <hip/hip_runtime.h>
}
#define WAVEBLAS_HOST_DEVICE __host__ __device__
#else
#define WAVEBLAS_HOST_DEVICE
#endif

#endif
