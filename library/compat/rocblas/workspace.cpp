#include "rocblas/workspace.hpp"

#include "common/relaxed_capture.hpp"
#include "rocblas/handle.hpp"
#include "rocblas/status.hpp"

namespace waveblas::compat::rocblas {

void Workspace::Free::operator()(void* memory) const {
    const RelaxedCapture relaxed;
    static_cast<void>(hipFree(memory));
}

rocblas_status Workspace::become(Kind kind, const Session& session, void* memory, size_t bytes) {
    if (const auto status = waveblas_set_workspace(session.native(), memory, bytes)) {
        return to_status(status, session);
    }
    kind_ = kind;
    // Frameworks lend memory before every call, so going from one loan to the next must not wait.
    if (may_hold_memory_ && !session.capturing()) {
        if (const auto status = waveblas_release_workspace(session.native())) {
            return to_status(status, session);
        }
        fixed_.clear();
        may_hold_memory_ = false;
    }
    if (kind != Kind::user_owned) may_hold_memory_ = true;
    return rocblas_status_success;
}

rocblas_status Workspace::reset(const Session& session) {
    return become(Kind::library_managed, session, nullptr, 0);
}

rocblas_status Workspace::fix_size(const Session& session, size_t bytes) {
    if (!session.device_is_current()) return rocblas_status_invalid_handle;
    fixed_.reserve(fixed_.size() + 1);
    void* memory = nullptr;
    const RelaxedCapture relaxed;
    if (const auto status = to_status(hipMalloc(&memory, bytes))) return status;
    const rocblas_status status = become(Kind::user_managed, session, memory, bytes);
    fixed_.emplace_back(memory);
    return status;
}

rocblas_status Workspace::borrow(const Session& session, void* memory, size_t bytes) {
    return become(Kind::user_owned, session, memory, bytes);
}

}  // namespace waveblas::compat::rocblas

using namespace waveblas::compat::rocblas;

rocblas_status rocblas_start_device_memory_size_query(rocblas_handle handle) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (handle->workspace.size_query) return rocblas_status_size_query_mismatch;
    handle->workspace.size_query = true;
    return rocblas_status_success;
}

rocblas_status rocblas_stop_device_memory_size_query(rocblas_handle handle, size_t* size) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (!handle->workspace.size_query) return rocblas_status_size_query_mismatch;
    if (size == nullptr) return rocblas_status_invalid_pointer;
    handle->workspace.size_query = false;
    *size = 0;  // No workspace is too small for the native library.
    return rocblas_status_success;
}

bool rocblas_is_device_memory_size_query(rocblas_handle handle) {
    return handle != nullptr && handle->workspace.size_query;
}

rocblas_status rocblas_get_device_memory_size(rocblas_handle handle, size_t* size) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (size == nullptr) return rocblas_status_invalid_pointer;
    return to_status(waveblas_get_workspace_size(handle->session.native(), size), handle->session);
}

rocblas_status rocblas_set_device_memory_size(rocblas_handle handle, size_t size) {
    constexpr size_t granule = 64;
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (size == 0) return handle->workspace.reset(handle->session);
    if (size > SIZE_MAX - granule) return rocblas_status_memory_error;
    const size_t bytes = (size + granule - 1) / granule * granule;
    return with_handle(handle, [&] { return handle->workspace.fix_size(handle->session, bytes); });
}

rocblas_status rocblas_set_workspace(rocblas_handle handle, void* addr, size_t size) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (addr == nullptr || size == 0) return handle->workspace.reset(handle->session);
    return handle->workspace.borrow(handle->session, addr, size);
}

bool rocblas_is_managing_device_memory(rocblas_handle handle) {
    return handle != nullptr && handle->workspace.kind() == Workspace::Kind::library_managed;
}

bool rocblas_is_user_managing_device_memory(rocblas_handle handle) {
    return handle != nullptr && handle->workspace.kind() == Workspace::Kind::user_managed;
}
