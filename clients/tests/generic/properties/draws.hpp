// Random valid calls, as arguments of waveblas-bench.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "harness/flags/flag_reader.hpp"

namespace waveblas::clients {

struct DrawnCase {
    std::string family;
    std::vector<std::string> arguments;

    /// With this the bench makes the call once, and checks it.
    [[nodiscard]] std::string command() const;
    [[nodiscard]] Problem problem() const;
    /// Throws if a flag would have no effect.
    [[nodiscard]] std::unique_ptr<Case> build() const;
};

/// Depends on nothing else, not even on the device.
DrawnCase draw_case(std::uint64_t seed, std::int64_t number);

/// Calls that take paths which a quick run of draws seldom reaches. A drawn case that finds a bug
/// belongs among them too. The sizes suit the host target's processors and cache.
std::vector<DrawnCase> pinned_cases();

}  // namespace waveblas::clients
