#include "routines/scatter/case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace waveblas::clients {

ScatterCase::ScatterCase(const ScatterParameters& parameters)
    : vectors_(parameters, Access::read, Access::update),
      arguments_{vectors_.x(), vectors_.y().vector()} {}

Mismatch ScatterCase::compare(Snapshot& result) const {
    const auto value = [&](std::int64_t entry) {
        return vectors_.values().initial({.row = entry});
    };

    // Of entries with one index any may land, so first mark the positions where one has.
    HostVector<std::uint8_t> landed(arguments_.y.size);
    parallel_for(std::ssize(landed), element_grain, [&](std::int64_t first, std::int64_t last) {
        std::fill(landed.begin() + first, landed.begin() + last, 0);
    });
    parallel_for(vectors_.entries(), element_grain, [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t entry = first; entry < last; ++entry) {
            const Position at = vectors_.position(entry);
            if (result.get(at) == value(entry))
                std::atomic_ref(landed[at.row]).store(1, std::memory_order_relaxed);
        }
    });

    const auto find_lost = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        for (std::int64_t entry = first; entry < last; ++entry) {
            if (landed[vectors_.position(entry).row] != 0) continue;
            return result.complaint(
                vectors_.position(entry),
                fmt::format("entry {}, {}", entry, output().format().describe(value(entry))));
        }
        return std::nullopt;
    };
    if (Mismatch lost = parallel_find(vectors_.entries(), element_grain, find_lost)) return lost;
    return result.find_different(
        [&](Position at) { return landed[at.row] != 0 ? result.get(at) : output().initial(at); });
}

}  // namespace waveblas::clients
