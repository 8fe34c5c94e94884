#include "bench/timing.hpp"

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

#include "bench/cache_flush.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {
namespace {

// An event costs a microsecond or two, so a sample holds enough calls to make that negligible.
constexpr double shortest_sample_us = 1000;
constexpr double shortest_call_us = 1;
// Whoever ran before a call this long makes no difference to it.
constexpr double long_call_us = 5000;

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

void repeat(const Call& call, int times) {
    for (int done = 0; done < times; ++done) call();
}

/// A run of back-to-back calls between two events.
class Sample {
public:
    void take(const Call& call, int calls) {
        calls_ = calls;
        start_.record();
        repeat(call, calls);
        stop_.record();
    }

    [[nodiscard]] double microseconds_per_call() const {
        return stop_.microseconds_since(start_) / calls_;
    }

private:
    Event start_;
    Event stop_;
    int calls_ = 0;
};

/// Gives a contender the same start whoever ran before it. The wait empties the queue, where a
/// backlog would hide its launch costs. The call leaves the caches as it alone leaves them, and
/// keeps the device busy while the timed calls are queued.
void take_over(const Call& call) {
    check_hip(hipDeviceSynchronize(), "running the timed calls");
    call();
}

double estimate_microseconds(const Call& call) {
    Sample probe;
    take_over(call);
    probe.take(call, 1);
    return std::max(probe.microseconds_per_call(), shortest_call_us);
}

double median(const std::vector<Sample>& samples) {
    std::vector<double> times(samples.size());
    std::ranges::transform(samples, times.begin(), &Sample::microseconds_per_call);
    std::ranges::sort(times);
    return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

/// Calls `take(who, sample)` for each of `count` contenders in turn, and gives their medians.
template <class Take>
std::vector<double> take_turns(size_t count, int rounds, Take take) {
    std::vector<std::vector<Sample>> samples;
    while (samples.size() < count) samples.emplace_back(rounds);
    for (int round = 0; round < rounds; ++round) {
        for (size_t turn = 0; turn < count; ++turn) {
            // Every other round runs backwards, so that a steady drift favours nobody.
            const size_t who = round % 2 == 0 ? turn : count - 1 - turn;
            take(who, samples[who][round]);
        }
    }
    std::vector<double> medians(count);
    std::ranges::transform(samples, medians.begin(), median);
    return medians;
}

}  // namespace

std::vector<double> median_microseconds(const std::vector<Call>& contenders, Sampling sampling) {
    const size_t count = contenders.size();
    std::vector<double> estimates;
    std::vector<int> calls;
    for (const Call& call : contenders) {
        estimates.push_back(estimate_microseconds(call));
        calls.push_back(static_cast<int>(std::ceil(shortest_sample_us / estimates.back())));
        repeat(call, sampling.warm_ups * calls.back());
    }
    return take_turns(count, sampling.samples, [&](size_t who, Sample& sample) {
        if (count > 1 && estimates[who] < long_call_us) take_over(contenders[who]);
        sample.take(contenders[who], calls[who]);
    });
}

std::vector<double> cold_microseconds(const std::vector<Call>& contenders, Sampling sampling) {
    const CacheFlush flush;
    for (const Call& call : contenders) repeat(call, sampling.warm_ups);
    return take_turns(contenders.size(), sampling.samples, [&](size_t who, Sample& sample) {
        flush.enqueue();
        sample.take(contenders[who], 1);
    });
}

double wall_microseconds(const Call& call) {
    using Clock = std::chrono::steady_clock;
    check_hip(hipDeviceSynchronize(), "waiting for the device");
    const Clock::time_point start = Clock::now();
    call();
    check_hip(hipDeviceSynchronize(), "running the call");
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

double mean_microseconds(const Call& call, int cold, int hot) {
    repeat(call, cold);
    return wall_microseconds([&] { repeat(call, hot); }) / std::max(hot, 1);
}

}  // namespace waveblas::clients
