// In a build for several architectures, a kernel starts early only if the code that runs waits.
#include <cstdio>

#include "platform.hpp"

namespace {

__global__ void report_waiting(int* waits) {
    waveblas::platform::await_previous_kernel();
#ifdef __CUDA_ARCH__
    *waits = __CUDA_ARCH__ >= 900 ? 1 : 0;
#endif
}

}  // namespace

int main() {
    constexpr int skipped = 77;
    int* reported = nullptr;
    int waits = 0;
    if (hipMalloc(&reported, sizeof waits) != hipSuccess ||
        waveblas::platform::launch(report_waiting, 1, 1, 0, nullptr, reported) != hipSuccess ||
        hipMemcpy(&waits, reported, sizeof waits, hipMemcpyDeviceToHost) != hipSuccess)
        return skipped;
    const bool early =
        waveblas::platform::can_start_early(reinterpret_cast<const void*>(report_waiting));
    std::printf("the code waits: %d; it starts early: %d\n", waits, early ? 1 : 0);
    return early == (waits != 0) ? 0 : 1;
}
