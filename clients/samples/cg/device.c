#include "device.h"

#include "fail.h"

void check(waveblas_handle handle, waveblas_status status) {
    if (status == WAVEBLAS_SUCCESS) return;
    fail(exit_system_failure, "%s: %s", waveblas_status_name(status), waveblas_last_error(handle));
}

void check_hip(hipError_t error) {
    if (error != hipSuccess) fail(exit_system_failure, "%s", hipGetErrorString(error));
}

void* device_array(const void* host, size_t count, size_t size) {
    void* device = NULL;
    check_hip(hipMalloc(&device, count * size + sizeof(double)));
    if (host != NULL) check_hip(hipMemcpy(device, host, count * size, hipMemcpyHostToDevice));
    return device;
}
