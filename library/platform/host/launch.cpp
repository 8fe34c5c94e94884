// Checks a launch against the limits of real GPUs, and queues it.
#include <vector>

#include "grid_runner.hpp"

using namespace hip_host;

namespace {

thread_local hipError_t launch_refusal = hipSuccess;

bool fits(dim3 extent, dim3 limit) {
    return volume(extent) > 0 && extent.x <= limit.x && extent.y <= limit.y && extent.z <= limit.z;
}

hipError_t check_limits(const Kernel& kernel) {
    if (!fits(kernel.block, limits::block) || volume(kernel.block) > limits::threads_per_block) {
        return fail(hipErrorInvalidConfiguration, "the block is empty or too large");
    }
    if (!fits(kernel.grid, limits::grid) ||
        uint64_t{kernel.grid.x} * kernel.block.x > limits::threads_per_grid_axis) {
        return fail(hipErrorInvalidConfiguration, "the grid is empty or too large");
    }
    if (kernel.shared_bytes > kernel.settings.profile.shared_bytes_per_block) {
        return fail(hipErrorInvalidConfiguration, "the block needs too much shared memory");
    }
    return hipSuccess;
}

hipError_t run(const Kernel& kernel) {
    const std::string fault = run_grid(kernel);
    return fault.empty() ? hipSuccess : fail(hipErrorLaunchFailure, fault);
}

}  // namespace

void hipHostRefuseLaunches(hipError_t error) {
    launch_refusal = error;
}

hipError_t hipHostLaunchClosure(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                                void (*body)(const void*), const void* closure, size_t size) {
    if (launch_refusal != hipSuccess) return fail(launch_refusal, "launches are being refused");
    Kernel kernel{grid, block, shared_bytes, body, nullptr, {}};
    if (const auto error = read_settings(kernel.settings)) return error;
    if (const auto error = check_limits(kernel)) return error;
    const auto* bytes = static_cast<const char*>(closure);
    return submit(stream, [kernel, copy = std::vector<char>(bytes, bytes + size)]() mutable {
        kernel.closure = copy.data();
        return run(kernel);
    });
}
