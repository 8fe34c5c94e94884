/* Device memory and statuses. A failure ends the program. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <waveblas/waveblas.h>

void check(waveblas_handle handle, waveblas_status status);
void check_hip(hipError_t error);

/** Unset if `host` is null. It has room for one more double. */
void* device_array(const void* host, size_t count, size_t size);
