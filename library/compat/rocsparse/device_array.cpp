#include "rocsparse/device_array.hpp"

#include "common/relaxed_capture.hpp"

namespace waveblas::compat::rocsparse {
namespace {

void require_runtime(hipError_t error) {
    if (error == hipSuccess) return;
    throw Refusal{error == hipErrorOutOfMemory ? rocsparse_status_memory_error
                                               : rocsparse_status_internal_error};
}

void require_waiting(const Session& session) {
    if (session.capturing()) throw Refusal{rocsparse_status_invalid_value};
}

}  // namespace

void copy_and_wait(const Session& session, const void* to, const void* from, size_t bytes) {
    if (bytes == 0) return;
    require_waiting(session);
    const RelaxedCapture relaxed;
    require_runtime(
        hipMemcpyAsync(const_cast<void*>(to), from, bytes, hipMemcpyDefault, session.stream()));
    require_runtime(hipStreamSynchronize(session.stream()));
}

DeviceArray::DeviceArray(const Session& session, waveblas_type type, int64_t size)
    : type_(type), size_(size) {
    require_waiting(session);
    allocate();
}

// There is no stream to follow, so the copy comes after all of them.
DeviceArray::DeviceArray(const DeviceArray& other) : type_(other.type_), size_(other.size_) {
    if (other.data() == nullptr) return;
    allocate();
    const RelaxedCapture relaxed;
    require_runtime(hipDeviceSynchronize());
    require_runtime(hipMemcpy(data(), other.data(), bytes(), hipMemcpyDeviceToDevice));
    require_runtime(hipDeviceSynchronize());
}

void DeviceArray::allocate() {
    if (size_ == 0) return;
    const RelaxedCapture relaxed;
    void* memory = nullptr;
    require_runtime(hipMalloc(&memory, bytes()));
    memory_.reset(memory);
}

void DeviceArray::fill(const Session& session, int byte) const {
    if (size_ > 0) require_runtime(hipMemsetAsync(data(), byte, bytes(), session.stream()));
}

void DeviceArray::Free::operator()(void* memory) const {
    const RelaxedCapture relaxed;
    static_cast<void>(hipFree(memory));
}

}  // namespace waveblas::compat::rocsparse
