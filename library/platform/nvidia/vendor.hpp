// What the library's CPU code needs from NVIDIA beyond portable HIP. Each target has a header of
// this name.
#pragma once

#include <cuda.h>
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

#include <cstdint>

namespace waveblas::platform {

/// Opens a named range in the profiler.
inline void push_range(const char* name) {
    nvtxRangePushA(name);
}
inline void pop_range() {
    nvtxRangePop();
}

/// Whether a device of 32 lanes and this major version is one of AMD's.
constexpr bool is_amd(int /*major*/) {
    return false;
}

/// Without machine code for the GPU, the driver translates the library's PTX, if it can.
constexpr bool is_translation_failure(hipError_t error) {
    return error == cudaErrorInvalidPtx || error == cudaErrorUnsupportedPtxVersion ||
           error == cudaErrorJitCompilerNotFound || error == cudaErrorJitCompilationDisabled;
}

/// For what only the driver offers. The runtime has loaded it, and linking to it would make it a
/// need.
template <class Function>
Function* driver_function(const char* name) {
    return reinterpret_cast<Function*>(dlsym(dlopen("libcuda.so.1", RTLD_LAZY), name));
}

/// A number that no other allocation of this process has had, or 0 if there is none at `memory`.
inline uint64_t allocation_id(const void* memory) {
    static const auto query =
        driver_function<decltype(cuPointerGetAttribute)>("cuPointerGetAttribute");
    unsigned long long id = 0;
    query(&id, CU_POINTER_ATTRIBUTE_BUFFER_ID, reinterpret_cast<CUdeviceptr>(memory));
    return id;
}

constexpr bool graphs_own_objects = true;
/// An executable graph that is updated from another takes on that one's objects.
constexpr bool updates_keep_objects = true;

/// Has `destroy(object)` called once the graph that `stream` is capturing, its copies and their
/// launches have all ended.
inline hipError_t give_to_graph(hipStream_t stream, void* object, hipHostFn_t destroy) {
    cudaUserObject_t owner = nullptr;
    if (const auto error =
            cudaUserObjectCreate(&owner, object, destroy, 1, cudaUserObjectNoDestructorSync)) {
        destroy(object);
        return error;
    }
    cudaStreamCaptureStatus status{};
    cudaGraph_t graph = nullptr;
    cudaError_t error = cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph);
    if (error == cudaSuccess) error = cudaGraphRetainUserObject(graph, owner);
    cudaUserObjectRelease(owner);
    return error;
}

}  // namespace waveblas::platform
