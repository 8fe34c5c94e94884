#pragma once

#include "harness/runtime.hpp"

namespace waveblas::clients {

/// Empties the device's cache by reading other data. Writing would leave dirty lines, and whoever
/// came next would pay for storing them.
class CacheFlush {
public:
    CacheFlush();

    /// The kernel also lasts long enough for the host to queue a call behind it.
    void enqueue() const;

private:
    DeviceBuffer zeros_;
};

}  // namespace waveblas::clients
