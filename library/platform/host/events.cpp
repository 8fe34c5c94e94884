// An event is complete as soon as it is recorded. In a capture it only ties streams together.
#include <chrono>
#include <optional>

#include "handles.hpp"
#include "streams.hpp"

using namespace hip_host;

struct ihipEvent_t {
    bool timed = true;
    std::optional<std::chrono::steady_clock::time_point> time{};
    std::weak_ptr<Capture> capture{};
};

namespace {

Handles<ihipEvent_t> events("the event was never created, or has been destroyed");

}  // namespace

size_t hip_host::count_events() {
    return events.count();
}

void hip_host::destroy_events() {
    events.destroy_all();
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
    constexpr unsigned known = hipEventBlockingSync | hipEventDisableTiming |
                               hipEventReleaseToDevice | hipEventReleaseToSystem;
    if (const auto error = check_flags(flags, known)) return error;
    return events.create(event, {.timed = (flags & hipEventDisableTiming) == 0});
}

hipError_t hipEventDestroy(hipEvent_t event) {
    return events.destroy(event);
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
    if (const auto error = events.check(event)) return error;
    if (const auto error = resolve(stream)) return error;
    event->capture = stream->capture;
    event->time.reset();
    if (event->timed && event->capture.expired()) event->time = std::chrono::steady_clock::now();
    return hipSuccess;
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
    if (const auto error = check_flags(flags, 0)) return error;
    if (const auto error = events.check(event)) return error;
    if (const auto error = resolve(stream)) return error;
    const auto joined = event->capture.lock();
    if (!joined) return hipSuccess;
    if (const auto own = stream->capture.lock(); own && own != joined) {
        own->invalid = joined->invalid = true;
        return fail(hipErrorStreamCaptureMerge, "the event belongs to another capture");
    }
    stream->capture = joined;
    return hipSuccess;
}

hipError_t hipEventQuery(hipEvent_t event) {
    if (const auto error = events.check(event)) return error;
    const auto capture = event->capture.lock();
    if (!capture) return hipSuccess;
    capture->invalid = true;
    return fail(hipErrorCapturedEvent, "cannot wait for an event that is being captured");
}

hipError_t hipEventSynchronize(hipEvent_t event) {
    return hipEventQuery(event);
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
    for (hipEvent_t event : {start, stop}) {
        if (const auto error = events.check(event)) return error;
        if (!event->time) return fail(hipErrorInvalidHandle, "the event has recorded no time");
    }
    const std::chrono::duration<float, std::milli> elapsed = *stop->time - *start->time;
    return answer(milliseconds, elapsed.count());
}
