#include "harness/references/snapshot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>

namespace waveblas::clients {

Snapshot::Snapshot(const DenseOperand& operand, bool takes_expectations)
    : operand_(&operand), takes_expectations_(takes_expectations), bytes_(operand.buffer().size()) {
    // Left to a copy, the page faults would be taken on one core, and cost more than it does.
    parallel_for(std::ssize(bytes_), 2 << 20, [&](std::int64_t first, std::int64_t last) {
        std::fill(bytes_.begin() + first, bytes_.begin() + last, std::byte{});
    });
}

Snapshot::Snapshot(const DenseOperand& operand) : Snapshot(operand, false) {
    check_hip(hipDeviceSynchronize(), "waiting for the device");
    operand.buffer().read(bytes_);
}

double Snapshot::relative_error(const Snapshot& reference) const {
    const Format& format = operand_->format();
    const auto [rows, cols, members] = operand_->layout().shape();
    long double error = 0;
    long double size = 0;
    for (std::int64_t line = 0; line < cols * members; ++line) {
        for (Position at{.col = line % cols, .member = line / cols}; at.row < rows; ++at.row) {
            const std::complex<long double> actual = format.decode(get(at));
            const std::complex<long double> expected = format.decode(reference.get(at));
            error += std::norm(actual - expected);
            size += std::norm(expected);
        }
    }
    return static_cast<double>(std::sqrt(size == 0 ? error : error / size));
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
                                   format.describe(element), slot - layout.start(0));
            }
            first += length;
        }
        return std::nullopt;
    };
    return parallel_find(layout.slots(), element_grain, search);
}

Mismatch find_different(const char* name, const DenseOperand& operand,
                        const std::function<Element(Position)>& expected) {
    const Snapshot snapshot(operand);
    Mismatch found = snapshot.changed_gap();
    if (!found) found = snapshot.find_different(expected);
    return found ? fmt::format("{}: {}", name, *found) : found;
}

}  // namespace waveblas::clients
