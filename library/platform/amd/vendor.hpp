// What the library's CPU code needs from AMD beyond portable HIP. Each target has a header of this
// name.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include <cstdint>

#ifdef WAVEBLAS_HAS_ROCTX
#include <roctracer/roctx.h>
#endif

namespace waveblas::platform {

#ifdef WAVEBLAS_HAS_ROCTX
inline void push_range(const char* name) {
    roctxRangePushA(name);
}
inline void pop_range() {
    roctxRangePop();
}
#else
inline void push_range(const char* /*name*/) {}
inline void pop_range() {}
#endif

constexpr bool is_amd(int /*major*/) {
    return true;
}

/// AMD's code is never translated when it is loaded.
constexpr bool is_translation_failure(hipError_t /*error*/) {
    return false;
}

/// A number that no other allocation of this process has had, or 0 if there is none at `memory`.
inline uint64_t allocation_id(const void* memory) {
    uint64_t id = 0;
    static_cast<void>(
        hipPointerGetAttribute(&id, HIP_POINTER_ATTRIBUTE_BUFFER_ID, const_cast<void*>(memory)));
    return id;
}

/// hipGraphExecUpdate is not known to take on the new graph's objects, so a graph's memory may be
/// in use after its end. It is never freed, and serves only later captures on the same stream.
constexpr bool updates_keep_objects = false;

/// Before HIP 6.3 nothing tells when an executable graph has ended, so its memory is kept for good.
#if HIP_VERSION >= 60300000
constexpr bool graphs_own_objects = true;

/// Has `destroy(object)` called once the graph that `stream` is capturing, its copies and their
/// launches have all ended.
inline hipError_t give_to_graph(hipStream_t stream, void* object, hipHostFn_t destroy) {
    hipUserObject_t owner = nullptr;
    if (const auto error =
            hipUserObjectCreate(&owner, object, destroy, 1, hipUserObjectNoDestructorSync)) {
        destroy(object);
        return error;
    }
    hipStreamCaptureStatus status{};
    hipGraph_t graph = nullptr;
    hipError_t error = hipStreamGetCaptureInfo_v2(stream, &status, nullptr, &graph);
    if (error == hipSuccess)
        error = hipGraphRetainUserObject(graph, owner, 1, hipGraphUserObjectMove);
    if (error != hipSuccess) static_cast<void>(hipUserObjectRelease(owner, 1));
    return error;
}
#else
constexpr bool graphs_own_objects = false;
hipError_t give_to_graph(hipStream_t stream, void* object, hipHostFn_t destroy);
#endif

}  // namespace waveblas::platform
