// Checks a launch against the limits of real GPUs, and queues it.
#include <vector>

#include "grid_runner.hpp"

using namespace hip_host;

namespace {

thread_local hipError_t launch_refusal = hipSuccess;

bool fits(dim3 extent, dim3 limit) {
    return volume(extent) > 0 && extent.x <= limit.x && extent.y <= limit.y && extent.z <= limit.z;
}

hipError_t check_limits(const Kernel& kernel, bool asks_for_more) {
    const Profile& profile = kernel.settings.profile;
    if (!fits(kernel.block, limits::block) || volume(kernel.block) > limits::threads_per_block) {
        return fail(hipErrorInvalidConfiguration, "the block is empty or too large");
    }
    if (!fits(kernel.grid, limits::grid) ||
        uint64_t{kernel.grid.x} * kernel.block.x > limits::threads_per_grid_axis) {
        return fail(hipErrorInvalidConfiguration, "the grid is empty or too large");
    }
    if (kernel.cluster < 1 || kernel.cluster > profile.blocks_per_cluster ||
        kernel.grid.x % kernel.cluster != 0) {
        return fail(hipErrorInvalidConfiguration, "the cluster does not suit the device or grid");
    }
    if (kernel.shared_bytes >
        (asks_for_more ? profile.shared_bytes_on_request : profile.shared_bytes_per_block)) {
        return fail(hipErrorInvalidConfiguration, "the block needs too much shared memory");
    }
    return hipSuccess;
}

hipError_t run(const Kernel& kernel) {
    const std::string fault = run_grid(kernel);
    return fault.empty() ? hipSuccess : fail(hipErrorLaunchFailure, fault);
}

hipError_t queue(Kernel kernel, bool asks_for_more, hipStream_t stream, size_t closure_bytes) {
    if (launch_refusal != hipSuccess) return fail(launch_refusal, "launches are being refused");
    if (const auto error = read_settings(kernel.settings)) return error;
    if (const auto error = check_limits(kernel, asks_for_more)) return error;
    const auto* bytes = static_cast<const char*>(kernel.closure);
    return submit(stream,
                  [kernel, copy = std::vector<char>(bytes, bytes + closure_bytes)]() mutable {
                      kernel.closure = copy.data();
                      return run(kernel);
                  });
}

}  // namespace

void hipHostRefuseLaunches(hipError_t error) {
    launch_refusal = error;
}

hipError_t hipHostLaunchClosure(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream,
                                void (*body)(const void*), const void* closure, size_t size) {
    return queue({grid, block, shared_bytes, 1, body, closure, {}}, false, stream, size);
}

hipError_t hipHostLaunchClusters(dim3 grid, dim3 block, size_t shared_bytes, int cluster,
                                 hipStream_t stream, void (*body)(const void*), const void* closure,
                                 size_t size) {
    return queue({grid, block, shared_bytes, cluster, body, closure, {}}, true, stream, size);
}
