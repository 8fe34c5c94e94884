// The CPU has no vendor's runtime or profiler. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/target/ownership.h>

namespace waveblas::platform {

inline void push_range(const char* /*name*/) {}
inline void pop_range() {}

/// The profile `rdna` gives such a version, as does an emulated RDNA chip.
constexpr bool is_amd(int major) {
    return major >= 10;
}

constexpr bool is_translation_failure(hipError_t /*error*/) {
    return false;
}

inline uint64_t allocation_id(const void* memory) {
    return hipHostAllocationId(memory);
}

constexpr bool graphs_own_objects = true;
constexpr bool updates_keep_objects = true;

inline hipError_t give_to_graph(hipStream_t stream, void* object, hipHostFn_t destroy) {
    return hipHostGiveToGraph(stream, object, destroy);
}

}  // namespace waveblas::platform
