// The functions of AMD's runtime that library/platform/amd/vendor.hpp calls, as far as it uses
// them.
#include <hip/hip_runtime_api.h>
#include <hip/target/ownership.h>

#include <memory>

namespace {

/// Has one reference, which may move to a graph.
struct UserObject {
    void* object;
    hipHostFn_t destroy;
};

constexpr int buffer_id_attribute = 7;
constexpr unsigned moves_reference = 1;

}  // namespace

WAVEBLAS_HIP_API hipError_t hipPointerGetAttribute(void* value, int attribute, void* memory) {
    if (attribute != buffer_id_attribute) return hipErrorNotSupported;
    const uint64_t id = hipHostAllocationId(memory);
    if (id == 0) return hipErrorInvalidValue;
    *static_cast<uint64_t*>(value) = id;
    return hipSuccess;
}

/// A graph that is being captured goes by the handle of its stream.
WAVEBLAS_HIP_API hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream,
                                                       hipStreamCaptureStatus* status,
                                                       unsigned long long* id, hipGraph_t* graph) {
    if (graph != nullptr) *graph = reinterpret_cast<hipGraph_t>(stream);
    return hipStreamGetCaptureInfo(stream, status, id);
}

WAVEBLAS_HIP_API hipError_t hipUserObjectCreate(UserObject** owner, void* object,
                                                hipHostFn_t destroy, unsigned references,
                                                unsigned /*flags*/) {
    if (references != 1) return hipErrorNotSupported;
    *owner = new UserObject{object, destroy};
    return hipSuccess;
}

WAVEBLAS_HIP_API hipError_t hipUserObjectRelease(UserObject* owner, unsigned /*references*/) {
    const std::unique_ptr<UserObject> last(owner);
    last->destroy(last->object);
    return hipSuccess;
}

WAVEBLAS_HIP_API hipError_t hipGraphRetainUserObject(hipGraph_t graph, UserObject* owner,
                                                     unsigned references, unsigned flags) {
    if (references != 1 || flags != moves_reference) return hipErrorNotSupported;
    auto* const stream = reinterpret_cast<hipStream_t>(graph);
    hipStreamCaptureStatus status{};
    if (const auto error = hipStreamIsCapturing(stream, &status)) return error;
    // On failure the reference must stay the caller's, but the host runtime would release it.
    if (status != hipStreamCaptureStatusActive) return hipErrorStreamCaptureInvalidated;
    return hipHostGiveToGraph(stream, owner, [](void* moved) {
        hipUserObjectRelease(static_cast<UserObject*>(moved), 1);
    });
}
