// Faults that only the host runtime can stage. Each lasts until the end of a scope.
#pragma once

#include <hip/target/faults.h>

#include <cstdint>
#include <limits>

#include "harness/runtime.hpp"

namespace waveblas::clients {

/// Device memory runs out after `granted` allocations: for one more, or for good.
class Shortage {
public:
    Shortage(std::int64_t granted, bool lasting)
        : refusals_(lasting ? std::numeric_limits<std::int64_t>::max() : 1) {
        hipHostRefuseAllocations(granted, refusals_);
    }
    Shortage(const Shortage&) = delete;
    Shortage& operator=(const Shortage&) = delete;
    ~Shortage() { hipHostRefuseAllocations(0, 0); }

    /// Ends it early, and tells whether an allocation was refused.
    [[nodiscard]] bool end() const { return hipHostRefuseAllocations(0, 0) < refusals_; }

private:
    std::int64_t refusals_;
};

class FailingLaunches {
public:
    explicit FailingLaunches(hipError_t error) { hipHostRefuseLaunches(error); }
    FailingLaunches(const FailingLaunches&) = delete;
    FailingLaunches& operator=(const FailingLaunches&) = delete;
    ~FailingLaunches() {
        hipHostRefuseLaunches(hipSuccess);
        static_cast<void>(hipGetLastError());
    }
};

/// There is a device 1, and it is current.
class SecondDevice {
public:
    SecondDevice() {
        hipHostSetDeviceCount(2);
        check_hip(hipSetDevice(1), "changing devices");
    }
    SecondDevice(const SecondDevice&) = delete;
    SecondDevice& operator=(const SecondDevice&) = delete;
    ~SecondDevice() { hipHostSetDeviceCount(1); }
};

}  // namespace waveblas::clients
