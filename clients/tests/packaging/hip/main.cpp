// A program that knows only hipBLAS, hipSPARSE and HIP. With HIP_COMPILER it counts on what hipcc
// predefines, and with OWN_KERNEL it needs a GPU compiler.
#if defined(OWN_KERNEL) && \
    (!defined(__HIP__) || defined(__CUDA_ARCH__) != defined(__HIP_DEVICE_COMPILE__))
#error "HIP's macros must not wait for a header"
#endif

#include <hip/hip_runtime.h>
#include <hipblas.h>
#include <hipsparse.h>

#include <cstdio>

#ifdef SEPARATE_DEVICE_CODE
__device__ int partner_mask();
#elif defined(OWN_KERNEL)
#include "partner.hip"
#endif

namespace {

struct Data {
    float x[2] = {3, 4};
    float values[1] = {0};
    int indices[1] = {1};
};

#ifdef OWN_KERNEL
__global__ void exchange(float* x) {
    __shared__ float seen[2];
    seen[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = __shfl_xor(__shfl_xor(seen[threadIdx.x], 1), partner_mask(), 2);
}
#endif

}  // namespace

int main() {
    int devices = 0;
    if (hipGetDeviceCount(&devices) != hipSuccess || devices == 0) return 77;
    Data host;
    Data* device = nullptr;
    hipblasHandle_t dense = nullptr;
    hipsparseHandle_t sparse = nullptr;
#ifdef HIP_COMPILER
    const float two = min(max(1, 2), 3) * max(NAN, min(NAN, 1.0F));
#else
    const float two = 2;
#endif
    if (hipMalloc(&device, sizeof host) != hipSuccess ||
        hipMemcpy(device, &host, sizeof host, hipMemcpyHostToDevice) != hipSuccess)
        return 1;
#ifdef OWN_KERNEL
    exchange<<<1, 2>>>(device->x);
#endif
    const bool has_failed =
        hipblasCreate(&dense) != 0 || hipsparseCreate(&sparse) != 0 ||
        hipblasScalEx(dense, 2, &two, HIP_R_32F, device->x, HIP_R_32F, 1, HIP_R_32F) != 0 ||
        hipsparseSgthr(sparse, 1, device->x, device->values, device->indices,
                       HIPSPARSE_INDEX_BASE_ZERO) != 0 ||
        hipMemcpy(&host, device, sizeof host, hipMemcpyDeviceToHost) != hipSuccess ||
        hipblasDestroy(dense) != 0 || hipsparseDestroy(sparse) != 0 ||
        hipFree(device) != hipSuccess;
    std::printf("gathered %g\n", host.values[0]);
    return has_failed || host.values[0] != 8 ? 1 : 0;
}
