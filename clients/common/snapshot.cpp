#include "common/snapshot.hpp"

#include <fmt/format.h>

namespace waveblas::clients {

Snapshot::Snapshot(const DenseOperand& operand)
    : operand_(&operand), bytes_(operand.buffer().size()) {
    // Left to the copy, the page faults would be taken on one core, and cost more than it does.
    constexpr std::int64_t page = 4096;
    parallel_for(std::ssize(bytes_), 512 * page, [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t offset = first; offset < last; offset += page) bytes_[offset] = {};
    });
    check_hip(hipDeviceSynchronize(), "waiting for the device");
    operand.buffer().read(bytes_);
}

std::string Snapshot::complaint(Position at, std::string_view expected) const {
    const bool batched = operand_->layout().shape().members > 1;
    return fmt::format("element ({}, {}){} is {}, expected {}", at.row, at.col,
                       batched ? fmt::format(" of member {}", at.member) : "",
                       operand_->format().describe(get(at)), expected);
}

Mismatch Snapshot::changed_gap() const {
    const DenseLayout& layout = operand_->layout();
    const Format& format = operand_->format();
    const auto search = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        while (first < last) {
            const auto [length, start] = layout.run(first, last);
            for (std::int64_t slot = first; !start && slot < first + length; ++slot) {
                const Element element = format.load(bytes_.data(), slot);
                if (element == operand_->initial_gap(slot)) continue;
                return fmt::format("{} was written outside the output, at offset {}",
                                   format.describe(element), slot - layout.slot({}));
            }
            first += length;
        }
        return std::nullopt;
    };
    return parallel_find(layout.slots(), element_grain, search);
}

}  // namespace waveblas::clients
