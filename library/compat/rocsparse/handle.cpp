// Making a handle, and its settings.
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "rocsparse/call.hpp"

using namespace waveblas::compat;
using namespace waveblas::compat::rocsparse;

namespace {

void open_logs(_rocsparse_handle& handle) {
    const char* setting = std::getenv("ROCSPARSE_LAYER");
    const long layers = setting != nullptr ? std::strtol(setting, nullptr, 10) : 0;
    if ((layers & rocsparse_layer_mode_log_trace) != 0)
        handle.trace.emplace("ROCSPARSE_LOG_TRACE_PATH");
    // Scripts expect this file, though no routine writes to it, here or upstream.
    if ((layers & rocsparse_layer_mode_log_bench) != 0) {
        const LogFile created("ROCSPARSE_LOG_BENCH_PATH");
    }
    if ((layers & rocsparse_layer_mode_log_debug) != 0) {
        handle.debug.emplace("ROCSPARSE_LOG_DEBUG_PATH");
    }
}

}  // namespace

rocsparse_status rocsparse_create_handle(rocsparse_handle* handle) {
    if (handle == nullptr) return rocsparse_status_invalid_pointer;
    *handle = nullptr;
    std::unique_ptr<_rocsparse_handle> made(new (std::nothrow) _rocsparse_handle);
    if (!made) return rocsparse_status_memory_error;
    return with_handle(made.get(), [&](const Call& call) {
        if (const auto status = made->session.open()) return call.status(status);
        open_logs(*made);
        call.trace("rocsparse_create_handle");
        *handle = made.release();
        return rocsparse_status_success;
    });
}

rocsparse_status rocsparse_destroy_handle(rocsparse_handle handle) {
    const std::unique_ptr<_rocsparse_handle> owner(handle);
    return with_handle(handle, [&](const Call& call) {
        call.trace("rocsparse_destroy_handle");
        return rocsparse_status_success;
    });
}

rocsparse_status rocsparse_set_stream(rocsparse_handle handle, hipStream_t stream) {
    return with_handle(handle, [&](const Call& call) {
        call.trace("rocsparse_set_stream", stream);
        handle->session.set_stream(stream);
        return rocsparse_status_success;
    });
}

rocsparse_status rocsparse_get_stream(rocsparse_handle handle, hipStream_t* stream) {
    return with_handle(handle, [&](const Call& call) {
        call.trace("rocsparse_get_stream", handle->session.stream());
        return answer(out(stream, handle->session.stream()));
    });
}

rocsparse_status rocsparse_set_pointer_mode(rocsparse_handle handle,
                                            rocsparse_pointer_mode pointer_mode) {
    return with_handle(handle, [&](const Call& call) {
        call.trace("rocsparse_set_pointer_mode", pointer_mode);
        return set_enum(handle->pointer_mode, pointer_mode);
    });
}

rocsparse_status rocsparse_get_pointer_mode(rocsparse_handle handle,
                                            rocsparse_pointer_mode* pointer_mode) {
    return with_handle(handle, [&](const Call& call) {
        call.trace("rocsparse_get_pointer_mode", handle->pointer_mode);
        return answer(out(pointer_mode, handle->pointer_mode));
    });
}

rocsparse_status rocsparse_get_version(rocsparse_handle handle, int* version) {
    return with_handle(handle, [&](const Call& call) {
        const int number = ROCSPARSE_VERSION_MAJOR * 100000 + ROCSPARSE_VERSION_MINOR * 100 +
                           ROCSPARSE_VERSION_PATCH;
        call.trace("rocsparse_get_version", number);
        return answer(out(version, number));
    });
}

rocsparse_status rocsparse_get_git_rev(rocsparse_handle handle, char* rev) {
    return with_handle(handle, [&](const Call& call) {
        constexpr size_t customary_room = 64;
        if (rev == nullptr) return rocsparse_status_invalid_pointer;
        std::snprintf(rev, customary_room, "waveblas-%s", waveblas_version());
        call.trace("rocsparse_get_git_rev", rev);
        return rocsparse_status_success;
    });
}
