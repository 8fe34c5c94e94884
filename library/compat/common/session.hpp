// What the handles of both libraries are made of.
#pragma once

#include <hip/hip_runtime_api.h>
#include <waveblas/waveblas.h>

#include <memory>
#include <optional>

#include "common/values.hpp"

namespace waveblas::compat {

/// A native handle and its stream.
class Session {
public:
    waveblas_status open();

    [[nodiscard]] waveblas_handle native() const { return native_.get(); }
    [[nodiscard]] hipStream_t stream() const { return stream_; }
    void set_stream(hipStream_t stream);

    [[nodiscard]] bool capturing() const;
    [[nodiscard]] bool device_is_current() const;

    /// Reads device memory after the work queued so far, which waits for the stream.
    [[nodiscard]] std::optional<Number> fetch(waveblas_type type, const void* address) const;

    /// A scalar's value for a log. NaN stands for one that is null or out of reach during capture.
    [[nodiscard]] Number logged_value(const waveblas_scalar& scalar) const;

private:
    struct Destroy {
        void operator()(waveblas_handle handle) const { waveblas_destroy(handle); }
    };

    std::unique_ptr<waveblas_context, Destroy> native_;
    hipStream_t stream_ = nullptr;
};

}  // namespace waveblas::compat
