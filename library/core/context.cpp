#include "core/context.hpp"

#include <new>

#include "core/capture.hpp"
#include "core/environment.hpp"
#include "core/thread_message.hpp"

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

Device Device::current() {
    int count = 0;
    const hipError_t counted = hipGetDeviceCount(&count);
    if (counted != hipSuccess || count == 0) {
        fail(WAVEBLAS_NO_DEVICE, "no usable GPU: ",
             hipGetErrorString(counted != hipSuccess ? counted : hipErrorNoDevice));
    }
    Device device;
    check_hip(hipGetDevice(&device.number), "finding the current device");
    const auto query = [&](int& value, hipDeviceAttribute_t attribute) {
        check_hip(hipDeviceGetAttribute(&value, attribute, device.number), "querying the device");
    };
    query(device.wavefront, hipDeviceAttributeWarpSize);
    query(device.processors, hipDeviceAttributeMultiprocessorCount);
    query(device.l2_cache_bytes, hipDeviceAttributeL2CacheSize);
    return device;
}

const char* last_error_without_handle() {
    return error_without_handle.get();
}

waveblas_status report_exception(Context* context, const char* function) noexcept {
    std::string unheld;
    std::string& message = context != nullptr ? context->last_error : unheld;
    const auto report = [&](waveblas_status status, const char* cause) {
        try {
            message = join(function, ": ", cause);
            if (context != nullptr && context->log) context->log->record_failure(message);
        } catch (const std::bad_alloc&) {
            message = "out of memory";  // Short enough to need no allocation.
        }
        if (context == nullptr) error_without_handle.set(message.c_str());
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

waveblas_context::waveblas_context()
    : device(waveblas::Device::current()),
      checking(waveblas::checking_from_environment()),
      workspace(device.number),
      log(waveblas::Log::from_environment()) {}

bool waveblas_context::capturing() const {
    return waveblas::is_capturing(stream);
}

void waveblas_context::require_waiting() const {
    if (capturing()) {
        waveblas::fail(WAVEBLAS_INVALID_VALUE,
                       "the stream is being captured, so it cannot be waited for");
    }
}

void waveblas_context::fetch(void* to, const void* from, size_t bytes) const {
    const waveblas::RelaxedCaptureMode relaxed;
    const char* action = "copying from the device";
    waveblas::check_hip(hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, stream), action);
    waveblas::check_hip(hipStreamSynchronize(stream), action);
}
