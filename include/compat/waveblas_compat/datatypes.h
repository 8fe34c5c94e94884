/* hipDataType, with the values that early releases of HIP 5 lack. SPDX-License-Identifier: MIT */
#ifndef WAVEBLAS_COMPAT_DATATYPES_H
#define WAVEBLAS_COMPAT_DATATYPES_H

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#if HIP_VERSION_MAJOR < 6
#define HIP_R_8I ((hipDataType)3)
#define HIP_C_8I ((hipDataType)7)
#define HIP_R_8U ((hipDataType)8)
#define HIP_C_8U ((hipDataType)9)
#define HIP_R_32I ((hipDataType)10)
#define HIP_C_32I ((hipDataType)11)
#define HIP_R_32U ((hipDataType)12)
#define HIP_C_32U ((hipDataType)13)
#define HIP_R_16BF ((hipDataType)14)
#define HIP_C_16BF ((hipDataType)15)
#endif

#endif
