// Loops over all cores. Bodies must not throw.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace waveblas::clients {

/// What is wrong with a result, or nothing if it is right.
using Mismatch = std::optional<std::string>;

/// Simple elements that are worth a task of their own.
inline constexpr std::int64_t element_grain = 1 << 16;

/// Calls `body(first, last)` on pieces of [0, count) that are `grain` long, but for the last.
void parallel_for(std::int64_t count, std::int64_t grain,
                  const std::function<void(std::int64_t, std::int64_t)>& body);

/// Like parallel_for(); returns the mismatch of the earliest piece that has one.
Mismatch parallel_find(std::int64_t count, std::int64_t grain,
                       const std::function<Mismatch(std::int64_t, std::int64_t)>& body);

}  // namespace waveblas::clients
