// Random valid calls, as arguments of waveblas-bench.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "bench/problem.hpp"
#include "tests/properties/draft.hpp"

namespace waveblas::clients {

/// For each family of the bench's routines, what completes a draft.
using Draws = std::map<std::string, void (*)(Draft&)>;

Draws dense_draws();
Draws sparse_draws();

struct DrawnCase {
    std::string family;
    std::vector<std::string> arguments;

    /// With this the bench makes the call once, and checks it.
    [[nodiscard]] std::string command() const;
    [[nodiscard]] Problem problem() const;
};

/// Depends on nothing else, not even on the device. Throws std::logic_error if the bench has a
/// routine for which there is no draw.
DrawnCase draw_case(std::uint64_t seed, std::int64_t number);

}  // namespace waveblas::clients
