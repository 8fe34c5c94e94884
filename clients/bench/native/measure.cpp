#include "bench/native/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "bench/device.hpp"
#include "bench/peers/peers.hpp"

namespace waveblas::clients {
namespace {

struct Contender {
    std::string name;
    Call call;
    double us = 0;
};

Contender bare_launch() {
    const double first_us = wall_microseconds(launch_empty_kernel);
    check_hip(hipGetLastError(), "launching an empty kernel");
    return {"an empty kernel", launch_empty_kernel, first_us};
}

/// A peer's trouble is a note beside our time, and no failure of ours.
void add_peers(Case& subject, std::vector<Contender>& contenders, std::vector<std::string>& notes) {
    for (const Peer& peer : vendor_peers(subject)) {
        try {
            Call call;
            const double first_us = wall_microseconds([&] {
                call = peer.prepare();
                call();
            });
            contenders.push_back({peer.name, call, first_us});
        } catch (const NotSupported&) {
            continue;
        } catch (const std::runtime_error& error) {
            notes.push_back(fmt::format("{} failed: {}", peer.name, error.what()));
        }
    }
}

/// Hundreds of solves in place would overflow a vector, and infinities take a slower way than the
/// one to be timed. Zeros stay zeros.
void keep_finite(const Case& subject) {
    const auto is_updated_vector = [](const Operand& each) {
        return each.kind == Operand::vector && each.use == Operand::updated;
    };
    const Routine& routine = subject.routine();
    if (!routine.has(Operand::solved_with) || routine.find(is_updated_vector) == nullptr) return;
    const DeviceBuffer& x = subject.output().buffer();
    if (x.size() > 0) check_hip(hipMemset(x.data(), 0, x.size()), "clearing the right side");
}

void race(std::vector<Contender>& contenders, Measure measure, Sampling sampling) {
    std::vector<Call> calls(contenders.size());
    std::ranges::transform(contenders, calls.begin(), &Contender::call);
    const std::vector<double> medians =
        (measure == Measure::cold ? cold_microseconds : median_microseconds)(calls, sampling);
    for (size_t index = 0; index < medians.size(); ++index) contenders[index].us = medians[index];
}

}  // namespace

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
    keep_finite(subject);
    // OpenMP's threads spin for a while after the set-up, and would slow whichever launches come
    // first.
    std::this_thread::sleep_for(std::chrono::milliseconds(50));

    // Each contender begins with the time of its first call, which is all that start-up measures.
    Timing timing;
    std::vector<Contender> contenders = {{"waveblas", [this] { call(); }, start_up_us_}};
    if (floor_is_launch(measure)) contenders.push_back(bare_launch());
    const std::ptrdiff_t first_peer = std::ssize(contenders);
    if (method_.with_vendor) add_peers(*workload_.subject, contenders, timing.notes);
    if (measure != Measure::start_up) race(contenders, measure, method_.sampling);

    timing.us = contenders[0].us;
    timing.gb_per_s = subject.floor_bytes() / timing.us / 1e3;
    timing.gflop_per_s = subject.flops() / timing.us / 1e3;
    timing.floor_us =
        floor_is_launch(measure) ? contenders[1].us : subject.floor_bytes() / copy_gb_per_s / 1e3;

    const auto fastest = std::ranges::min_element(contenders.begin() + first_peer, contenders.end(),
                                                  {}, &Contender::us);
    if (fastest == contenders.end()) return timing;
    timing.vendor = {fastest->name, fastest->us};
    if (method_.verify) {  // Shows that the peer was given the same work.
        workload_.subject->reset_but_for_reports();
        fastest->call();
        if (const Mismatch mismatch = subject.mismatch()) {
            timing.notes.push_back(fmt::format("{} differs: {}", fastest->name, *mismatch));
        }
    }
    return timing;
}

}  // namespace waveblas::clients
