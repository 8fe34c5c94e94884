// y[indices[e]] = values[e]

#include <fmt/format.h>

#include <atomic>

#include "harness/case.hpp"

namespace waveblas::clients::signature::scatter {
namespace {

Mismatch reference(const Case& call, Snapshot& result) {
    const SparseIndices& x = call.indices();
    const DenseOperand& values = call.dense("x");

    // Of entries with one index any may land, so first mark the positions where one has.
    std::vector<std::uint8_t> landed(call.parameters().m);
    parallel_for(x.entries(), element_grain, [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t entry = first; entry < last; ++entry) {
            const Position at = x.position(entry);
            if (result.get(at) != values.initial({entry})) continue;
            std::atomic_ref(landed[at.row]).store(1, std::memory_order_relaxed);
        }
    });
    const auto find_lost = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        for (std::int64_t entry = first; entry < last; ++entry) {
            if (landed[x.position(entry).row] != 0) continue;
            const std::string value = values.format().describe(values.initial({entry}));
            return result.complaint(x.position(entry), fmt::format("entry {}, {}", entry, value));
        }
        return std::nullopt;
    };
    if (Mismatch lost = parallel_find(x.entries(), element_grain, find_lost)) return lost;
    return result.find_different([&](Position at) {
        return landed[at.row] != 0 ? result.get(at) : call.output().initial(at);
    });
}

const Registration registration({
    .name = "scatter",
    .functions = {{"sctr"}, {"scatter"}},
    .operands = {sparse(input("x", m)), update("y", m).at_indices(1)},
    .call = native<waveblas_scatter>,
    .reference = reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32},
    .smoke_cases = {{"scatter", shuffled_entries<20'000>}},
});

}  // namespace
}  // namespace waveblas::clients::signature::scatter
