// The state behind a handle, and the boundary that every C function crosses to reach it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/scratch.hpp"
#include "core/tuning.hpp"
#include "core/workspace.hpp"

namespace waveblas {

struct Device {
    int number = 0;
    int wavefront = 0;
    int processors = 0;
    int l2_cache_bytes = 0;

    static Device current();

    [[nodiscard]] const Tuning& tuning() const {
        return wavefront == 64 ? wave64_tuning : wave32_tuning;
    }
};

}  // namespace waveblas

struct waveblas_context {
    /// Takes the current device and the settings in the environment.
    waveblas_context();

    [[nodiscard]] bool capturing() const;
    [[nodiscard]] bool checks_indices() const { return checking && !capturing(); }

    /// Fails unless the stream can be waited for.
    void require_waiting() const;

    /// Copies device memory to the host, after the work queued so far.
    void fetch(void* to, const void* from, size_t bytes) const;

    waveblas::Device device;
    hipStream_t stream = nullptr;
    bool checking;
    waveblas::Workspace workspace;
    std::unique_ptr<waveblas::Log> log;  ///< Null unless WAVEBLAS_LOG asks for something.
    std::string last_error;
};

namespace waveblas {

using Context = waveblas_context;

/// The latest failure on this thread that had no handle to hold it.
const char* last_error_without_handle();

/// Records the exception being handled as the failure of `function`, and returns its status.
waveblas_status report_exception(Context* context, const char* function) noexcept;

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
    return with_handle(handle, routine, [&](Context& context) {
        std::optional<ProfilerRange> range;
        if (context.log && context.log->marks_ranges()) range.emplace(routine);
        require_current_device(context);
        body(context);
    });
}

}  // namespace waveblas
