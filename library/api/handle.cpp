#include "api/handle.hpp"

#include <new>

#include "api/thread_message.hpp"
#include "runtime/environment.hpp"

namespace waveblas {
namespace {

ThreadMessage error_without_handle;

bool checking_from_environment() {
    const std::string value = environment("WAVEBLAS_CHECK");
    if (!value.empty() && value != "0" && value != "1") {
        fail(WAVEBLAS_INVALID_VALUE, "WAVEBLAS_CHECK is '", value, "', expected 0 or 1");
    }
    return value == "1";
}

}  // namespace

const char* last_error_without_handle() {
    return error_without_handle.get();
}

waveblas_status report_exception(Handle* handle, const char* function) noexcept {
    std::string unheld;
    std::string& message = handle != nullptr ? handle->last_error : unheld;
    const auto report = [&](waveblas_status status, const char* cause) {
        try {
            message = join(function, ": ", cause);
            if (handle != nullptr && handle->log) handle->log->record_failure(message);
        } catch (const std::bad_alloc&) {
            message = "out of memory";  // Short enough to need no allocation.
        }
        if (handle == nullptr) error_without_handle.set(message.c_str());
        return status;
    };
    try {
        throw;
    } catch (const Error& error) {
        return report(error.status, error.what());
    } catch (const std::bad_alloc&) {
        return report(WAVEBLAS_OUT_OF_MEMORY, "out of host memory");
    } catch (const std::exception& error) {
        return report(WAVEBLAS_RUNTIME_ERROR, error.what());
    }
}

void require_current_device(const Context& context) {
    int current = 0;
    check_hip(hipGetDevice(&current), "finding the current device");
    if (current != context.device.number) {
        fail(WAVEBLAS_INVALID_VALUE, "the handle belongs to device ", context.device.number,
             ", but device ", current, " is current");
    }
}

}  // namespace waveblas

waveblas_context::waveblas_context() {
    checking = waveblas::checking_from_environment();
    log = waveblas::Log::from_environment();
}
