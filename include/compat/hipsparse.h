/* The spelling that programs used before ROCm 5.2. SPDX-License-Identifier: MIT */
#include "hipsparse/hipsparse.h"
