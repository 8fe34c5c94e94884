// The C functions that manage the library, its handles and its plans.
#include "api/handle.hpp"
#include "runtime/plan.hpp"

using namespace waveblas;

namespace {

template <class T>
T& output(const char* name, T* pointer) {
    if (pointer == nullptr) fail(WAVEBLAS_INVALID_POINTER, name, " is null");
    return *pointer;
}

}  // namespace

const char* waveblas_version() {
    return WAVEBLAS_VERSION;
}

const char* waveblas_backend() {
    return WAVEBLAS_BACKEND;
}

const char* waveblas_status_name(waveblas_status status) {
    switch (status) {
        case WAVEBLAS_SUCCESS: return "WAVEBLAS_SUCCESS";
        case WAVEBLAS_INVALID_HANDLE: return "WAVEBLAS_INVALID_HANDLE";
        case WAVEBLAS_INVALID_POINTER: return "WAVEBLAS_INVALID_POINTER";
        case WAVEBLAS_INVALID_SIZE: return "WAVEBLAS_INVALID_SIZE";
        case WAVEBLAS_INVALID_VALUE: return "WAVEBLAS_INVALID_VALUE";
        case WAVEBLAS_INVALID_INDEX: return "WAVEBLAS_INVALID_INDEX";
        case WAVEBLAS_UNSUPPORTED_TYPES: return "WAVEBLAS_UNSUPPORTED_TYPES";
        case WAVEBLAS_OUT_OF_MEMORY: return "WAVEBLAS_OUT_OF_MEMORY";
        case WAVEBLAS_NO_DEVICE: return "WAVEBLAS_NO_DEVICE";
        case WAVEBLAS_WRONG_ARCHITECTURE: return "WAVEBLAS_WRONG_ARCHITECTURE";
        case WAVEBLAS_RUNTIME_ERROR: return "WAVEBLAS_RUNTIME_ERROR";
    }
    return "unknown status";
}

waveblas_status waveblas_create(waveblas_handle* handle) {
    try {
        output("handle", handle) = nullptr;
        *handle = new Handle;
        return WAVEBLAS_SUCCESS;
    } catch (...) {
        return report_exception(nullptr, "create");
    }
}

waveblas_status waveblas_destroy(waveblas_handle handle) {
    try {
        const std::unique_ptr<Handle> context(handle);
        if (context && context->log) context->log->write_profile();
        return WAVEBLAS_SUCCESS;
    } catch (...) {
        return report_exception(nullptr, "destroy");
    }
}

const char* waveblas_last_error(waveblas_handle handle) {
    return handle != nullptr ? handle->last_error.c_str() : last_error_without_handle();
}

waveblas_status waveblas_set_stream(waveblas_handle handle, void* stream) {
    return with_handle(handle, "set_stream", [&](Handle& context) {
        context.stream = static_cast<hipStream_t>(stream);
        context.workspace.note_new_stream();
    });
}

waveblas_status waveblas_get_stream(waveblas_handle handle, void** stream) {
    return with_handle(handle, "get_stream",
                       [&](Handle& context) { output("stream", stream) = context.stream; });
}

waveblas_status waveblas_get_device(waveblas_handle handle, int32_t* device) {
    return with_handle(handle, "get_device",
                       [&](Handle& context) { output("device", device) = context.device.number; });
}

waveblas_status waveblas_get_wavefront_size(waveblas_handle handle, int32_t* lanes) {
    return with_handle(handle, "get_wavefront_size",
                       [&](Handle& context) { output("lanes", lanes) = context.device.wavefront; });
}

waveblas_status waveblas_set_workspace(waveblas_handle handle, void* memory, size_t bytes) {
    return with_handle(handle, "set_workspace", [&](Handle& context) {
        if (memory == nullptr && bytes > 0) fail(WAVEBLAS_INVALID_POINTER, "memory is null");
        context.workspace.borrow(memory, bytes);
    });
}

waveblas_status waveblas_get_workspace_size(waveblas_handle handle, size_t* bytes) {
    return with_handle(handle, "get_workspace_size", [&](Handle& context) {
        output("bytes", bytes) = context.workspace.bytes();
    });
}

waveblas_status waveblas_release_workspace(waveblas_handle handle) {
    return with_handle(handle, "release_workspace", [&](Handle& context) {
        context.require_waiting();
        context.workspace.release();
    });
}

waveblas_status waveblas_set_checking(waveblas_handle handle, int32_t enabled) {
    return with_handle(handle, "set_checking",
                       [&](Handle& context) { context.checking = enabled != 0; });
}

waveblas_status waveblas_get_checking(waveblas_handle handle, int32_t* enabled) {
    return with_handle(handle, "get_checking", [&](Handle& context) {
        output("enabled", enabled) = context.checking ? 1 : 0;
    });
}

waveblas_status waveblas_set_math_mode(waveblas_handle handle, int32_t mode) {
    return with_handle(handle, "set_math_mode", [&](Handle& context) {
        if (mode != WAVEBLAS_MATH_DEFAULT && mode != WAVEBLAS_MATH_TF32)
            fail(WAVEBLAS_INVALID_VALUE, "there is no math mode ", mode);
        context.math_mode = static_cast<waveblas_math_mode>(mode);
    });
}

waveblas_status waveblas_get_math_mode(waveblas_handle handle, int32_t* mode) {
    return with_handle(handle, "get_math_mode",
                       [&](Handle& context) { output("mode", mode) = context.math_mode; });
}

waveblas_status waveblas_destroy_plan(waveblas_plan plan) {
    if (plan == nullptr) return WAVEBLAS_SUCCESS;
    free_retired(plan->device);  // Graphs that have ended may have left references to it there.
    delete plan;
    return WAVEBLAS_SUCCESS;
}
