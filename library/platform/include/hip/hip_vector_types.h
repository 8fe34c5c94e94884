/* float2 and its like. The host target has only the pairs of floats and of doubles. */
#pragma once

#include <hip/target/types.h>
