// What streams, events and graphs know of each other.
#pragma once

#include <atomic>
#include <memory>
#include <thread>
#include <vector>

#include "runtime.hpp"

namespace hip_host {

/// Work in the order of its calls, which satisfies every dependency among the captured streams.
struct Capture {
    std::vector<Work> steps;
    std::atomic<bool> invalid = false;
    hipStreamCaptureMode mode = hipStreamCaptureModeGlobal;
    std::thread::id thread = std::this_thread::get_id();
    unsigned long long id = 0;
};

}  // namespace hip_host

struct ihipStream_t {
    unsigned flags = hipStreamDefault;
    /// The capture that began here.
    std::shared_ptr<hip_host::Capture> begun{};
    /// That one, or the one that the stream joined by waiting for an event. It expires at the end.
    std::weak_ptr<hip_host::Capture> capture{};
};

namespace hip_host {

/// Replaces the null stream and hipStreamPerThread by their objects, and checks any other handle.
hipError_t resolve(hipStream_t& stream);

inline hipError_t invalid_capture() {
    return fail(hipErrorStreamCaptureInvalidated, "an earlier error has spoiled the capture");
}

}  // namespace hip_host
