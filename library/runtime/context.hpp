// Where a call's work goes: the part of a handle that launchers see.
#pragma once

#include "runtime/device.hpp"
#include "runtime/error.hpp"
#include "runtime/scratch.hpp"
#include "runtime/workspace.hpp"

namespace waveblas {

struct Context {
    [[nodiscard]] bool capturing() const;
    [[nodiscard]] bool checks_indices() const { return checking && !capturing(); }

    /// Fails unless the stream can be waited for.
    void require_waiting() const;

    /// Waits for the work queued so far.
    void synchronize() const;

    /// Copies device memory to the host, after the work queued so far.
    void fetch(void* to, const void* from, size_t bytes) const;

    Device device = Device::current();
    hipStream_t stream = nullptr;
    bool checking = false;
    waveblas_math_mode math_mode = WAVEBLAS_MATH_DEFAULT;
    Workspace workspace{device.number};
};

}  // namespace waveblas
