// What the parts of the host runtime share.
#pragma once

#include <hip/hip_runtime.h>
#include <hip/target/faults.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

namespace hip_host {

/// The tighter of AMD's and NVIDIA's limits, so that a launch that is legal here is legal on both.
namespace limits {
constexpr dim3 block(1024, 1024, 64);
constexpr dim3 grid(0x7fffffff, 65535, 65535);
constexpr uint64_t threads_per_block = 1024;
constexpr uint64_t threads_per_grid_axis = 0xffffffff;
/// Each holds one block.
constexpr int processors = 4;
}  // namespace limits

/// Of every allocation and pitch.
constexpr size_t alignment = 256;

/// Fills memory that nothing has written. As a float of any width it is NaN; as an index, -1.
constexpr int poison = 0xff;

/// Records `error` and its cause as this thread's latest, and returns it.
hipError_t fail(hipError_t error, std::string_view cause);

inline hipError_t null_argument() {
    return fail(hipErrorInvalidValue, "a required pointer is null");
}

/// Stores a result where the caller asked for it.
template <class T>
hipError_t answer(T* output, const std::type_identity_t<T>& value) {
    if (output == nullptr) return null_argument();
    *output = value;
    return hipSuccess;
}

inline hipError_t check_flags(uint64_t flags, uint64_t known) {
    return (flags & ~known) == 0 ? hipSuccess : fail(hipErrorInvalidValue, "unknown flags");
}

hipError_t check_device(int device);

/// The GPU that the device stands in for.
struct Profile {
    const char* name;
    int wavefront;
    int major, minor;  ///< The compute capability.
    size_t shared_bytes_per_block;
    size_t shared_bytes_on_request;
    size_t shared_bytes_per_processor;
    int blocks_per_cluster;
};

struct Settings {
    Profile profile;
    bool reverse_lanes;
};

/// Reads WAVEBLAS_HOST_PROFILE, WAVEBLAS_HOST_WAVEFRONT and WAVEBLAS_HOST_LANE_ORDER.
hipError_t read_settings(Settings& settings);

size_t physical_memory();

using Work = std::function<hipError_t()>;

/// Does `work` now or, if `stream` is being captured, adds it to the graph.
hipError_t submit(hipStream_t stream, Work work);

/// For a call that allocates or waits. Fails, and spoils them, if captures forbid this thread that.
hipError_t check_capture_mode();

size_t count_events();

// For hipDeviceReset.
void destroy_streams();
void destroy_events();
void destroy_graphs();

}  // namespace hip_host
