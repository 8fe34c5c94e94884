/* The macros by which a source tells that a HIP compiler reads it, and for which side. hipcc puts
 * this before every source, since AMD's compiler needs no header for them. */
#pragma once

#ifdef __CUDACC__
#define __HIP__ 1
#define __HIPCC__ 1
#endif

#ifdef __CUDA_ARCH__
#define __HIP_DEVICE_COMPILE__ 1
#endif
