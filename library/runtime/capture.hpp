// Support for stream capture, on the handle's stream or in other threads.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <optional>

namespace waveblas {

/// While any thread captures in global mode, the runtime refuses allocations and waits, and
/// invalidates that capture. Ours touch nothing that is being captured, so this lifts the ban for a
/// scope.
class RelaxedCaptureMode {
public:
    RelaxedCaptureMode() { exchange(); }
    RelaxedCaptureMode(const RelaxedCaptureMode&) = delete;
    RelaxedCaptureMode& operator=(const RelaxedCaptureMode&) = delete;
    ~RelaxedCaptureMode() { exchange(); }

private:
    void exchange() { static_cast<void>(hipThreadExchangeStreamCaptureMode(&other_)); }

    hipStreamCaptureMode other_ = hipStreamCaptureModeRelaxed;
};

bool is_capturing(hipStream_t stream);

/// A number that no other capture of this process has, or nothing outside capture.
std::optional<uint64_t> capture_id(hipStream_t stream);

}  // namespace waveblas
