// Clocks. Everything that the bench times is queued on the null stream.
#pragma once

#include <functional>
#include <vector>

namespace waveblas::clients {

/// Queues some work, and throws if it cannot.
using Call = std::function<void()>;

struct Sampling {
    int samples = 10;
    int warm_ups = 2;
};

/// For each contender, the median time of one call among many made back to back, by device events.
/// They take their samples in turn, so that a drift in clocks or launch rate reaches them all.
std::vector<double> median_microseconds(const std::vector<Call>& contenders, Sampling sampling);

/// The same for single calls, each queued behind a kernel that empties the cache.
std::vector<double> cold_microseconds(const std::vector<Call>& contenders, Sampling sampling);

/// The wall-clock time of one call on an idle device, up to the end of its work.
double wall_microseconds(const Call& call);

/// The mean wall-clock time of `hot` calls in a loop, after `cold` ones: upstream's method.
double mean_microseconds(const Call& call, int cold, int hot);

}  // namespace waveblas::clients
