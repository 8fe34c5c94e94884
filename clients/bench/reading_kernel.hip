#include <hip/hip_runtime.h>

#include "bench/device.hpp"

namespace waveblas::clients {
namespace {

constexpr int threads = 256;
constexpr int words_per_thread = 16;

__global__ void read_zeros(std::uint64_t* zeros) {
    zeros += std::size_t{blockIdx.x} * threads * words_per_thread + threadIdx.x;
    std::uint64_t bits = 0;
    for (int i = 0; i < words_per_thread; ++i) bits |= zeros[i * threads];
    if (bits != 0) *zeros = 0;  // Keeps the loads.
}

}  // namespace

void launch_reading_kernel(void* zeros, std::int64_t bytes) {
    const auto blocks =
        static_cast<unsigned>(bytes / sizeof(std::uint64_t) / (threads * words_per_thread));
    hipLaunchKernelGGL(read_zeros, dim3(blocks), dim3(threads), 0, nullptr,
                       static_cast<std::uint64_t*>(zeros));
}

}  // namespace waveblas::clients
