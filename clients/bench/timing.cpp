#include "bench/timing.hpp"

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

#include "common/runtime.hpp"

namespace waveblas::clients {
namespace {

// An event costs a microsecond or two, so a sample holds enough calls to make that negligible.
constexpr double shortest_sample_us = 1000;
constexpr double shortest_call_us = 1;

class Event {
public:
    Event() { check_hip(hipEventCreate(&event_), "creating an event"); }
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;
    ~Event() { static_cast<void>(hipEventDestroy(event_)); }

    void record() { check_hip(hipEventRecord(event_, nullptr), "recording an event"); }

    double microseconds_since(const Event& start) const {
        float milliseconds = 0;
        check_hip(hipEventSynchronize(event_), "running the timed calls");
        check_hip(hipEventElapsedTime(&milliseconds, start.event_, event_), "reading an event");
        return 1e3 * milliseconds;
    }

private:
    hipEvent_t event_ = nullptr;
};

/// Nothing waits between samples, so the device never idles unless the host cannot keep up.
double median_of_samples(const Call& call, Sampling sampling, int calls_per_sample) {
    std::vector<Event> marks(sampling.samples + 1);
    for (int sample = -sampling.warm_ups; sample < sampling.samples; ++sample) {
        if (sample == 0) marks[0].record();
        for (int count = 0; count < calls_per_sample; ++count) call();
        if (sample >= 0) marks[sample + 1].record();
    }

    std::vector<double> times(sampling.samples);
    for (size_t sample = 0; sample < times.size(); ++sample) {
        times[sample] = marks[sample + 1].microseconds_since(marks[sample]) / calls_per_sample;
    }
    std::ranges::sort(times);
    return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

}  // namespace

double median_microseconds(const Call& call, Sampling sampling) {
    const double estimate = median_of_samples(call, {.samples = 1, .warm_ups = 1}, 1);
    const double calls = std::ceil(shortest_sample_us / std::max(estimate, shortest_call_us));
    return median_of_samples(call, sampling, static_cast<int>(calls));
}

double wall_microseconds(const Call& call) {
    using Clock = std::chrono::steady_clock;
    check_hip(hipDeviceSynchronize(), "waiting for the device");
    const Clock::time_point start = Clock::now();
    call();
    check_hip(hipDeviceSynchronize(), "running the call");
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

}  // namespace waveblas::clients
