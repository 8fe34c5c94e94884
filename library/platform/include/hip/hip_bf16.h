/* HIP's newer bfloat16 type, for C++. */
#pragma once

#include <hip/hip_bfloat16.h>

#ifdef __cplusplus
#include <hip/target/bfloat16.h>
#endif
