// What the parts of the host runtime share.
#pragma once

#include <hip/hip_runtime.h>

#include <functional>
#include <memory>
#include <string>

namespace hip_host {

/// The tighter of AMD's and NVIDIA's limits, so that a launch that is legal here is legal on both.
namespace limits {
constexpr dim3 block(1024, 1024, 64);
constexpr dim3 grid(0x7fffffff, 65535, 65535);
constexpr uint64_t threads_per_block = 1024;
constexpr uint64_t threads_per_grid_axis = 0xffffffff;
constexpr size_t shared_bytes = size_t{48} << 10;
}  // namespace limits

/// Fills memory that nothing has written. As a float of any width it is NaN; as an index, -1.
constexpr int poison = 0xff;

/// Records `error` and its cause as this thread's latest, and returns it.
hipError_t fail(hipError_t error, std::string cause);

struct Settings {
    int wavefront = 64;
    bool reverse_lanes = false;
};

/// Reads WAVEBLAS_HOST_WAVEFRONT and WAVEBLAS_HOST_LANE_ORDER.
hipError_t read_settings(Settings& settings);

size_t physical_memory();

using Work = std::function<hipError_t()>;

/// Does `work` now or, if `stream` is being captured, adds it to the graph.
hipError_t submit(hipStream_t stream, Work work);

bool is_capturing(hipStream_t stream);

}  // namespace hip_host
