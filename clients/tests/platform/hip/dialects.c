/* Every header as strict C99 and, in a copy, as strict C++11. It includes no standard header,
 * because programs count on hip_runtime.h for those. */
#include <hip/hip_bf16.h>
#include <hip/hip_common.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <hip/hip_vector_types.h>
#include <rocm-core/rocm_version.h>

#if ROCM_VERSION_MAJOR != HIP_VERSION_MAJOR || ROCM_VERSION_MINOR != HIP_VERSION_MINOR
#error "ROCm and HIP have the same version"
#endif

enum { skipped = 77 };

int main(void) {
    const hipDoubleComplex square =
        hipCmul(make_hipDoubleComplex(3, 4), make_hipDoubleComplex(3, 4));
    const __half_raw one = {0x3c00};
    uint16_t halves[2] = {0, 0};
    void* memory = NULL;
    int devices = 0;

    if (hipCabs(square) != 25) return EXIT_FAILURE;
    if (hipGetDeviceCount(&devices) != hipSuccess) return skipped;
    if (hipMalloc(&memory, sizeof halves) != hipSuccess ||
        hipMemsetD16(memory, one.x, 2) != hipSuccess ||
        hipMemcpyDtoH(halves, memory, sizeof halves) != hipSuccess ||
        hipFree(memory) != hipSuccess) {
        fprintf(stderr, "%s\n", hipGetErrorString(hipGetLastError()));
        return EXIT_FAILURE;
    }
    return halves[0] == one.x && halves[1] == one.x ? EXIT_SUCCESS : EXIT_FAILURE;
}
