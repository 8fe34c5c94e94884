#include "common/scatter_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "common/landing.hpp"
#include "common/sparse_operand.hpp"

namespace waveblas::clients {

ScatterCase::ScatterCase(const ScatterParameters& parameters)
    : random_(parameters.seed),
      positions_(generate_indices(parameters.pattern, parameters.size, parameters.entries,
                                  random_.fork(0))),
      y_(parameters.type, {parameters.size, 1}, parameters.y.as_column(), Access::update,
         random_.fork(1)),
      indices_(upload_indices(positions_, parameters.index_type, parameters.base,
                              parameters.index_misalignment)),
      values_(upload_values(parameters.value_misalignment)),
      arguments_{
          waveblas_indexed_vector(
              parameters.type, parameters.size, parameters.entries, indices_.data(), values_.data(),
              waveblas_indexing_of(parameters.index_type, parameters.index_type, parameters.base)),
          y_.vector()} {}

DeviceBuffer ScatterCase::upload_values(int misalignment) const {
    const Format& format = y_.format();
    HostVector<std::byte> values(positions_.size() * format.bytes());
    parallel_for(std::ssize(positions_), element_grain, [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t entry = first; entry < last; ++entry) {
            format.store(values.data(), entry, value(entry));
        }
    });
    return DeviceBuffer(values, misalignment * format.part_bytes);
}

double ScatterCase::floor_bytes() const {
    return static_cast<double>(indices_.size() + 2 * values_.size());
}

double ScatterCase::flops() const {
    return 0;
}

Mismatch ScatterCase::compare(Snapshot& result) const {
    // Of entries with one index any may land, so first mark the positions where one has.
    const Landing landing(y_.format(), arguments_.x.values, arguments_.y.data);
    HostVector<std::uint8_t> landed(arguments_.y.size);
    parallel_for(std::ssize(landed), element_grain, [&](std::int64_t first, std::int64_t last) {
        std::fill(landed.begin() + first, landed.begin() + last, 0);
    });
    parallel_for(std::ssize(positions_), element_grain, [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t entry = first; entry < last; ++entry) {
            const std::uint8_t parts =
                landing.parts(result.get({.row = positions_[entry]}), value(entry));
            std::atomic_ref(landed[positions_[entry]]).fetch_or(parts, std::memory_order_relaxed);
        }
    });

    const auto find_lost = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        for (std::int64_t entry = first; entry < last; ++entry) {
            if (landed[positions_[entry]] == Landing::both_parts) continue;
            return result.complaint(
                {.row = positions_[entry]},
                fmt::format("entry {}, {}", entry, y_.format().describe(value(entry))));
        }
        return std::nullopt;
    };
    if (Mismatch lost = parallel_find(std::ssize(positions_), element_grain, find_lost))
        return lost;
    return result.find_different(
        [&](Position at) { return landed[at.row] != 0 ? result.get(at) : y_.initial(at); });
}

}  // namespace waveblas::clients
