// Making a handle, and its settings.
#include "rocblas/handle.hpp"

#include <cstdlib>

#include "rocblas/record.hpp"
#include "rocblas/status.hpp"

using namespace waveblas::compat;
using namespace waveblas::compat::rocblas;

namespace {

/// The variable's value, in decimal, hexadecimal or octal.
unsigned long setting(const char* variable, unsigned long otherwise = 0) {
    const char* text = std::getenv(variable);
    return text != nullptr ? std::strtoul(text, nullptr, 0) : otherwise;
}

std::string text(hipStream_t stream) {
    return address_text(stream);
}

std::string text(rocblas_pointer_mode mode) {
    return std::to_string(mode);
}

std::string text(rocblas_atomics_mode mode) {
    return atomics_name(mode);
}

template <class... Values>
void trace(rocblas_handle handle, const char* function, const Values&... values) {
    if (!handle->logs || !handle->logs->trace) return;
    std::string line = function;
    ((line.append(",").append(text(values))), ...,
     line.append(",").append(text(handle->atomics_mode)));
    handle->logs->trace->write(line + "\n");
}

rocblas_status open(rocblas_handle handle) {
    if (const auto status = handle->session.open()) return to_status(status, handle->session);
    if (const size_t bytes = setting("ROCBLAS_DEVICE_MEMORY_SIZE")) {
        if (const auto status = handle->workspace.fix_size(handle->session, bytes)) return status;
    }
    if (setting("ROCBLAS_DEFAULT_ATOMICS_MODE", 1) == 0) {
        handle->atomics_mode = rocblas_atomics_not_allowed;
    }
    handle->check_numerics = setting("ROCBLAS_CHECK_NUMERICS");
    if (const auto layers = setting("ROCBLAS_LAYER")) handle->logs = std::make_unique<Logs>(layers);
    trace(handle, "rocblas_create_handle");
    return rocblas_status_success;
}

}  // namespace

rocblas_status rocblas_create_handle(rocblas_handle* handle) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    *handle = nullptr;
    std::unique_ptr<_rocblas_handle> made(new (std::nothrow) _rocblas_handle);
    if (!made) return rocblas_status_memory_error;
    const rocblas_status status = with_handle(made.get(), [&] { return open(made.get()); });
    if (status == rocblas_status_success) *handle = made.release();
    return status;
}

rocblas_status rocblas_destroy_handle(rocblas_handle handle) {
    const std::unique_ptr<_rocblas_handle> owner(handle);
    return with_handle(handle, [&] {
        trace(handle, "rocblas_destroy_handle");
        return rocblas_status_success;
    });
}

rocblas_status rocblas_set_stream(rocblas_handle handle, hipStream_t stream) {
    return with_handle(handle, [&] {
        trace(handle, "rocblas_set_stream", stream);
        if (stream != nullptr && stream != handle->session.stream()) {
            // The one question about a stream that never waits and is legal during capture.
            hipStreamCaptureStatus unused = hipStreamCaptureStatusNone;
            if (hipStreamIsCapturing(stream, &unused) != hipSuccess) {
                return rocblas_status_invalid_value;
            }
        }
        handle->session.set_stream(stream);
        return rocblas_status_success;
    });
}

rocblas_status rocblas_get_stream(rocblas_handle handle, hipStream_t* stream) {
    return with_handle(handle, [&] {
        if (stream == nullptr) return rocblas_status_invalid_pointer;
        trace(handle, "rocblas_get_stream", *stream);
        *stream = handle->session.stream();
        return rocblas_status_success;
    });
}

rocblas_status rocblas_set_pointer_mode(rocblas_handle handle, rocblas_pointer_mode pointer_mode) {
    return with_handle(handle, [&] {
        trace(handle, "rocblas_set_pointer_mode", pointer_mode);
        handle->pointer_mode = pointer_mode;
        return rocblas_status_success;
    });
}

rocblas_status rocblas_get_pointer_mode(rocblas_handle handle, rocblas_pointer_mode* pointer_mode) {
    return with_handle(handle, [&] {
        trace(handle, "rocblas_get_pointer_mode", handle->pointer_mode);
        if (pointer_mode == nullptr) return rocblas_status_invalid_pointer;
        *pointer_mode = handle->pointer_mode;
        return rocblas_status_success;
    });
}

rocblas_status rocblas_set_atomics_mode(rocblas_handle handle, rocblas_atomics_mode atomics_mode) {
    return with_handle(handle, [&] {
        trace(handle, "rocblas_set_atomics_mode", atomics_mode);
        handle->atomics_mode = atomics_mode;
        return rocblas_status_success;
    });
}

rocblas_status rocblas_get_atomics_mode(rocblas_handle handle, rocblas_atomics_mode* atomics_mode) {
    return with_handle(handle, [&] {
        trace(handle, "rocblas_get_atomics_mode", handle->atomics_mode);
        if (atomics_mode == nullptr) return rocblas_status_invalid_pointer;
        *atomics_mode = handle->atomics_mode;
        return rocblas_status_success;
    });
}
