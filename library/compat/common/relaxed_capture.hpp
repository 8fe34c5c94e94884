#pragma once

#include <hip/hip_runtime_api.h>

namespace waveblas::compat {

/// While one exists, this thread may allocate, free and wait without ruining a graph capture in
/// global mode, which otherwise forbids those calls to every thread.
class RelaxedCapture {
public:
    RelaxedCapture() { exchange(); }
    RelaxedCapture(const RelaxedCapture&) = delete;
    RelaxedCapture& operator=(const RelaxedCapture&) = delete;
    ~RelaxedCapture() { exchange(); }

private:
    void exchange() { static_cast<void>(hipThreadExchangeStreamCaptureMode(&mode_)); }

    hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
};

}  // namespace waveblas::compat
