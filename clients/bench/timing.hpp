// Clocks. Everything that the bench times is queued on the null stream.
#pragma once

#include <functional>

namespace waveblas::clients {

/// Queues some work, and throws if it cannot.
using Call = std::function<void()>;

struct Sampling {
    int samples = 10;
    int warm_ups = 2;
};

/// The median time of one call among many made back to back, by device events.
double median_microseconds(const Call& call, Sampling sampling);

/// The wall-clock time of one call on an idle device, up to the end of its work.
double wall_microseconds(const Call& call);

}  // namespace waveblas::clients
