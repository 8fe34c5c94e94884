// The columns in which the bench prints the arguments of a call.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "harness/routine.hpp"

namespace waveblas::clients {

/// Headings and their values.
using Columns = std::vector<std::pair<std::string, std::string>>;

Columns describe(const Routine& routine, const FlagReader& flags);

inline std::string text(std::int64_t number) {
    return std::to_string(number);
}

}  // namespace waveblas::clients
