#include "bench/measure.hpp"

#include <fmt/format.h>

#include <chrono>
#include <stdexcept>
#include <thread>

#include "bench/device.hpp"
#include "bench/vendor.hpp"

namespace waveblas::clients {

Measurement::Measurement(const Workload& workload, const Method& method)
    : workload_(workload), method_(method), workspace_(method.workspace_bytes) {
    start_up_us_ = wall_microseconds([&] {
        const Handle& handle = handle_.emplace();
        check_status(waveblas_set_workspace(handle, workspace_.data(), workspace_.size()), handle);
        call();
    });
    if (!method.verify) return;
    if (const Mismatch mismatch = workload.subject->mismatch()) {
        throw std::runtime_error(fmt::format("wrong result: {}", *mismatch));
    }
}

void Measurement::call() const {
    check_status(workload_.subject->enqueue(*handle_), *handle_);
}

Timing Measurement::time(Measure measure, double copy_gb_per_s) const {
    const Case& subject = *workload_.subject;
    // OpenMP's threads spin for a while after the set-up, and would slow whichever launches come
    // first.
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    Timing timing;
    timing.us = measure == Measure::start_up
                    ? start_up_us_
                    : median_microseconds([&] { call(); }, method_.sampling);
    timing.gb_per_s = subject.floor_bytes() / timing.us / 1e3;
    timing.gflop_per_s = subject.flops() / timing.us / 1e3;
    switch (measure) {
        case Measure::bandwidth:
            timing.floor_us = subject.floor_bytes() / copy_gb_per_s / 1e3;
            break;
        case Measure::launch:
            timing.floor_us = median_microseconds(launch_empty_kernel, method_.sampling);
            break;
        case Measure::start_up: timing.floor_us = wall_microseconds(launch_empty_kernel); break;
    }
    if (measure != Measure::bandwidth) check_hip(hipGetLastError(), "launching an empty kernel");
    if (method_.with_vendor) time_peers(measure, timing);
    return timing;
}

// A peer's trouble is a note beside our time, and no failure of ours.
void Measurement::time_peers(Measure measure, Timing& timing) const {
    Call fastest;
    for (const Peer& peer : vendor_peers(workload_.arguments)) {
        try {
            Call peer_call;
            double us = wall_microseconds([&] {
                peer_call = peer.prepare();
                peer_call();
            });
            if (measure != Measure::start_up) us = median_microseconds(peer_call, method_.sampling);
            if (timing.vendor && timing.vendor->us <= us) continue;
            timing.vendor = {peer.name, us};
            fastest = peer_call;
        } catch (const NotSupported&) {
            continue;
        } catch (const std::runtime_error& error) {
            timing.notes.push_back(fmt::format("{} failed: {}", peer.name, error.what()));
        }
    }
    if (!fastest || !method_.verify) return;

    // Shows that the peer was given the same work.
    workload_.subject->reset();
    fastest();
    if (const Mismatch mismatch = workload_.subject->mismatch()) {
        timing.notes.push_back(fmt::format("{} differs: {}", timing.vendor->routine, *mismatch));
    }
}

}  // namespace waveblas::clients
