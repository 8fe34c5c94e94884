/* A matrix times a vector, through the native API. Every value is a small integer, so the result is
 * exact. Exits with 1 on an error or a wrong result, and with 77 if there is no device. */
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <waveblas/waveblas.h>

static void require(int holds, const char* failure) {
    if (holds) return;
    fprintf(stderr, "%s\n", failure);
    exit(EXIT_FAILURE);
}

static void check_hip(hipError_t error) {
    require(error == hipSuccess, hipGetErrorString(error));
}

static double* upload(const double* values, size_t bytes) {
    void* device = NULL;
    check_hip(hipMalloc(&device, bytes));
    check_hip(hipMemcpy(device, values, bytes, hipMemcpyHostToDevice));
    return device;
}

int main(void) {
    waveblas_handle handle = NULL;
    waveblas_status status = waveblas_create(&handle);
    if (status == WAVEBLAS_NO_DEVICE) return 77;
    require(status == WAVEBLAS_SUCCESS, waveblas_last_error(NULL));

    const double a[] = {1, 2, 3, 4, 5, 6};
    const double x[] = {1, -2, 4};
    double y[] = {10, 20};
    double* device_a = upload(a, sizeof a);
    double* device_x = upload(x, sizeof x);
    double* device_y = upload(y, sizeof y);

    status =
        waveblas_gemv(handle, waveblas_real(2), waveblas_row_major(WAVEBLAS_F64, device_a, 2, 3, 3),
                      waveblas_dense_vector(WAVEBLAS_F64, device_x, 3, 1), waveblas_real(-1),
                      waveblas_dense_vector(WAVEBLAS_F64, device_y, 2, 1));
    require(status == WAVEBLAS_SUCCESS, waveblas_last_error(handle));
    check_hip(hipMemcpy(y, device_y, sizeof y, hipMemcpyDeviceToHost));
    require(y[0] == 8 && y[1] == 16, "the result is wrong");

    check_hip(hipFree(device_a));
    check_hip(hipFree(device_x));
    check_hip(hipFree(device_y));
    waveblas_destroy(handle);
    return EXIT_SUCCESS;
}
