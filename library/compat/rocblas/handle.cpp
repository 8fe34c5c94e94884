// Making a handle, and its settings.
#include "rocblas/handle.hpp"

#include <cstdlib>
#include <utility>

#include "rocblas/record.hpp"
#include "rocblas/status.hpp"

using namespace waveblas::compat;
using namespace waveblas::compat::rocblas;

namespace {

thread_local size_t next_workspace_size = 0;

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

std::string text(rocblas_math_mode mode) {
    return std::to_string(mode);
}

std::string text(const char* words) {
    return words;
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
    constexpr const char* variable = "ROCBLAS_DEVICE_MEMORY_SIZE";
    if (const size_t bytes = setting(variable, std::exchange(next_workspace_size, 0))) {
        const auto kind = std::getenv(variable) != nullptr ? Workspace::Kind::user_managed
                                                           : Workspace::Kind::library_managed;
        if (const auto status = handle->workspace.allocate(kind, bytes)) return status;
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

void rocblas_device_malloc_set_default_memory_size(size_t size) {
    next_workspace_size = size;
}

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

rocblas_status rocblas_set_math_mode(rocblas_handle handle, rocblas_math_mode math_mode) {
    return with_handle(handle, [&] {
        if (math_mode != rocblas_default_math && math_mode != rocblas_xf32_xdl_math_op) {
            trace(handle, "rocblas_set_math_mode", math_mode, "is not supported");
            return rocblas_status_success;
        }
        trace(handle, "rocblas_set_math_mode", math_mode);
        const auto mode =
            math_mode == rocblas_default_math ? WAVEBLAS_MATH_DEFAULT : WAVEBLAS_MATH_TF32;
        return to_status(waveblas_set_math_mode(handle->session.native(), mode), handle->session);
    });
}

rocblas_status rocblas_get_math_mode(rocblas_handle handle, rocblas_math_mode* math_mode) {
    return with_handle(handle, [&] {
        trace(handle, "rocblas_get_math_mode", handle->math_mode());
        if (math_mode == nullptr) return rocblas_status_invalid_pointer;
        *math_mode = handle->math_mode();
        return rocblas_status_success;
    });
}

rocblas_status rocblas_set_performance_metric(rocblas_handle handle,
                                              rocblas_performance_metric metric) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    handle->performance_metric = metric;
    return rocblas_status_success;
}

rocblas_status rocblas_get_performance_metric(rocblas_handle handle,
                                              rocblas_performance_metric* metric) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (metric == nullptr) return rocblas_status_invalid_pointer;
    *metric = handle->performance_metric;
    return rocblas_status_success;
}

rocblas_status rocblas_set_start_stop_events(rocblas_handle handle, hipEvent_t startEvent,
                                             hipEvent_t stopEvent) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    handle->start_event = startEvent;
    handle->stop_event = stopEvent;
    return rocblas_status_success;
}

rocblas_status rocblas_set_solution_fitness_query(rocblas_handle handle, double* fitness) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    handle->fitness_query = fitness;
    if (fitness != nullptr) *fitness = -DBL_MAX;
    return rocblas_status_success;
}
