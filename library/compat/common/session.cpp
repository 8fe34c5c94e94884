#include "common/session.hpp"

#include <array>
#include <cstdio>
#include <limits>

#include "common/relaxed_capture.hpp"

namespace waveblas::compat {

waveblas_status Session::open() {
    waveblas_handle handle = nullptr;
    const waveblas_status status = waveblas_create(&handle);
    native_.reset(handle);
    // Upstream's API has no other way to give the cause.
    if (status != WAVEBLAS_SUCCESS)
        std::fprintf(stderr, "waveblas: %s\n", waveblas_last_error(nullptr));
    return status;
}

void Session::set_stream(hipStream_t stream) {
    // Programs set the stream before every call, and the native library pays for each change. But
    // only the null stream is surely the same: a new stream may have a destroyed one's address.
    if (stream == nullptr && stream_ == nullptr) return;
    waveblas_set_stream(native(), stream);
    stream_ = stream;
}

bool Session::capturing() const {
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    return stream_ != nullptr && hipStreamIsCapturing(stream_, &status) == hipSuccess &&
           status != hipStreamCaptureStatusNone;
}

bool Session::device_is_current() const {
    int32_t own = 0;
    int current = 0;
    waveblas_get_device(native(), &own);
    return hipGetDevice(&current) == hipSuccess && current == own;
}

std::optional<Number> Session::fetch(waveblas_type type, const void* address) const {
    std::array<double, 2> copy{};
    const RelaxedCapture relaxed;
    const hipError_t queued =
        hipMemcpyAsync(copy.data(), address, size_of(type), hipMemcpyDeviceToHost, stream_);
    if (queued != hipSuccess || hipStreamSynchronize(stream_) != hipSuccess) return std::nullopt;
    return load_number(type, copy.data());
}

Number Session::logged_value(const waveblas_scalar& scalar) const {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    const auto type = static_cast<waveblas_type>(scalar.type);
    const Number unknown{nan, is_complex(type) ? nan : 0};
    if (scalar.value == nullptr) return unknown;
    if (scalar.kind == WAVEBLAS_SCALAR_HOST) return load_number(type, scalar.value);
    return capturing() ? unknown : fetch(type, scalar.value).value_or(unknown);
}

}  // namespace waveblas::compat
