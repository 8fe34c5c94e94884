// The state behind a handle, and the boundary that every C function crosses to reach it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "api/log.hpp"
#include "runtime/context.hpp"

struct waveblas_context : waveblas::Context {
    /// Takes the current device and the settings in the environment.
    waveblas_context();

    std::unique_ptr<waveblas::Log> log;  ///< Null unless WAVEBLAS_LOG asks for something.
    std::string last_error;
};

namespace waveblas {

using Handle = waveblas_context;

/// The latest failure on this thread that had no handle to hold it.
const char* last_error_without_handle();

/// Records the exception being handled as the failure of `function`, and returns its status.
waveblas_status report_exception(Handle* handle, const char* function) noexcept;

void require_current_device(const Context& context);

/// Runs the body of a C function that takes a handle. No exception gets past it.
template <class Body>
waveblas_status with_handle(waveblas_handle handle, const char* function, Body body) noexcept {
    try {
        if (handle == nullptr) fail(WAVEBLAS_INVALID_HANDLE, "handle is null");
        body(*handle);
        return WAVEBLAS_SUCCESS;
    } catch (...) {
        return report_exception(handle, function);
    }
}

/// The same, for a function that queues work.
template <class Body>
waveblas_status run_routine(waveblas_handle handle, const char* routine, Body body) noexcept {
    return with_handle(handle, routine, [&](Handle& context) {
        std::optional<ProfilerRange> range;
        if (context.log && context.log->marks_ranges()) range.emplace(routine);
        require_current_device(context);
        body(context);
    });
}

}  // namespace waveblas
