// Random valid calls, as arguments of waveblas-bench.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/flags/problem.hpp"

namespace waveblas::clients {

struct DrawnCase {
    std::string family;
    std::vector<std::string> arguments;

    /// With this the bench makes the call once, and checks it.
    [[nodiscard]] std::string command() const;
    [[nodiscard]] Problem problem() const;
};

/// Depends on nothing else, not even on the device.
DrawnCase draw_case(std::uint64_t seed, std::int64_t number);

}  // namespace waveblas::clients
