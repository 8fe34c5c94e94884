/* HIP's half-precision type. As with AMD's header, C gets only its storage. */
#pragma once

#ifdef __cplusplus
/* AMD's header brings these in, and programs rely on it. */
#include <algorithm>
#include <cstring>
#include <utility>

#include <hip/target/half.h>
#else
typedef struct __half_raw {
    unsigned short x;
} __half_raw;
#endif
