// Checks and times one workload, and its peers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/timing.hpp"
#include "harness/flags/flag_reader.hpp"
#include "harness/flags/problem.hpp"

namespace waveblas::clients {

struct Method {
    Sampling sampling;
    bool verify = false;
    bool with_vendor = false;
    std::int64_t workspace_bytes = 0;

    [[nodiscard]] bool is_timed() const { return sampling.samples > 0; }
};

/// Else it is the time to copy the call's bytes.
inline bool floor_is_launch(Measure measure) {
    return measure == Measure::launch || measure == Measure::start_up;
}

struct VendorTime {
    std::string routine;
    double us = 0;
};

struct Timing {
    double us = 0;
    double floor_us = 0;
    double gb_per_s = 0;
    double gflop_per_s = 0;
    std::optional<VendorTime> vendor = std::nullopt;  ///< Of its fastest routine.
    std::vector<std::string> notes = {};              ///< What went wrong on the vendor's side.

    [[nodiscard]] double share_of_floor() const { return floor_us / us; }
    [[nodiscard]] double vendor_ratio() const { return vendor->us / us; }
};

/// Construction makes a handle and the first call, whose result stays in the output until time().
/// Throws std::runtime_error if the call fails, or if it is to be verified and is wrong.
class Measurement {
public:
    Measurement(const Workload& workload, const Method& method);

    [[nodiscard]] Timing time(Measure measure, double copy_gb_per_s) const;

private:
    void call() const;

    const Workload& workload_;
    Method method_;
    DeviceBuffer workspace_;
    std::optional<Handle> handle_;
    double start_up_us_ = 0;
};

}  // namespace waveblas::clients
