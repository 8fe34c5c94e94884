/* The headers are C99, under their old names too, and agree with HIP's when that comes second. */
#include <rocblas.h>
#include <rocsparse.h>

#include <hip/hip_runtime_api.h>
#include <hipblas.h>
#include <hipsparse.h>
#include <stdio.h>

enum { passed = 0, failed = 1, skipped = 77 };

typedef char bfloat16_is_two_bytes[sizeof(rocsparse_bfloat16) == 2 ? 1 : -1];

/* An empty product, without and with the obsolete workspace arguments. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static int gemm_ex_fails(rocblas_handle handle) {
    const rocblas_operation n = rocblas_operation_none;
    const rocblas_datatype s = rocblas_datatype_f32_r;
    const rocblas_gemm_algo algo = rocblas_gemm_algo_standard;
    int error = 0;
    ROCBLAS_INVOKE_START_STOP_EVENTS(
        handle, NULL, NULL,
        error = rocblas_gemm_ex(handle, n, n, 0, 0, 0, NULL, NULL, s, 0, NULL, s, 0, NULL, NULL, s,
                                0, NULL, s, 0, s, algo, 0, 0));
    return error ||
           rocblas_gemm_ex(handle, n, n, 0, 0, 0, NULL, NULL, s, 0, NULL, s, 0, NULL, NULL, s, 0,
                           NULL, s, 0, s, algo, 0, 0, NULL, NULL) ||
           rocblas_gemm_strided_batched_ex(handle, n, n, 0, 0, 0, NULL, NULL, s, 0, 0, NULL, s, 0,
                                           0, NULL, NULL, s, 0, 0, NULL, s, 0, 0, 1, s, algo, 0, 0,
                                           NULL, NULL);
}

int main(void) {
    int devices = 0;
    if (hipGetDeviceCount(&devices) != hipSuccess || devices == 0) return skipped;

    const rocblas_float_complex i = {0, 1};
    rocblas_float_complex z = {3, 4};
    void* on_device = NULL;
    hipStream_t stream = NULL;
    rocblas_handle dense = NULL;
    rocsparse_handle sparse = NULL;
    int version = 0;
    const int error = hipMalloc(&on_device, sizeof z) || hipStreamCreate(&stream) ||
                      rocblas_create_handle(&dense) || rocblas_set_stream(dense, stream) ||
                      rocblas_set_vector(1, sizeof z, &z, 1, on_device, 1) ||
                      rocblas_cscal(dense, 1, &i, on_device, 1) || hipStreamSynchronize(stream) ||
                      rocblas_get_vector(1, sizeof z, on_device, 1, &z, 1) ||
                      gemm_ex_fails(dense) || rocblas_destroy_handle(dense) ||
                      rocsparse_create_handle(&sparse) || rocsparse_set_stream(sparse, stream) ||
                      rocsparse_get_version(sparse, &version) || rocsparse_destroy_handle(sparse) ||
                      hipStreamDestroy(stream) || hipFree(on_device);
    printf("error %d, z = (%g, %g), version %d\n", error, z.x, z.y, version);
    return !error && z.x == -4 && z.y == 3 && version == 300300 ? passed : failed;
}
