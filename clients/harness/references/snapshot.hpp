// A host copy of a dense operand's buffer, to compare with what it should hold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "harness/host_vector.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/parallel.hpp"

namespace waveblas::clients {

class Snapshot {
public:
    /// Waits for the device first.
    explicit Snapshot(const DenseOperand& operand);

    /// All zeros at first. A comparison finds no fault with it, but fills in what it expects.
    static Snapshot for_expectations(const DenseOperand& operand) { return {operand, true}; }
    [[nodiscard]] bool takes_expectations() const { return takes_expectations_; }

    /// The Frobenius norm of the difference, over that of `reference` unless that is zero.
    [[nodiscard]] double relative_error(const Snapshot& reference) const;

    [[nodiscard]] const Format& format() const { return operand_->format(); }
    [[nodiscard]] Shape shape() const { return operand_->layout().shape(); }
    /// An element that is not stored reads as zero, and cannot be set.
    [[nodiscard]] Element get(Position at) const {
        if (!operand_->layout().stores(at)) return {};
        return operand_->format().load(bytes_.data(), operand_->layout().slot(at));
    }

    void set(Position at, Element element) {
        if (!operand_->layout().stores(at)) return;
        operand_->format().store(bytes_.data(), operand_->layout().slot(at), element);
    }

    /// Says what is at a position, and what was `expected` there.
    [[nodiscard]] std::string complaint(Position at, std::string_view expected) const;

    /// The first slot of padding, gap or guard zone that has lost its bits.
    [[nodiscard]] Mismatch changed_gap() const;

    /// The first mismatch, in memory order, that `check(position, element)` returns.
    template <class Check>
    [[nodiscard]] Mismatch find(Check check) const {
        const DenseLayout& layout = operand_->layout();
        const auto search = [&](std::int64_t first, std::int64_t last) -> Mismatch {
            while (first < last) {
                const auto [length, start] = layout.run(first, last);
                for (std::int64_t step = 0; start && step < length; ++step) {
                    const Element element = operand_->format().load(bytes_.data(), first + step);
                    if (Mismatch found = check(layout.advance(*start, step), element)) return found;
                }
                first += length;
            }
            return std::nullopt;
        };
        return parallel_find(layout.slots(), element_grain, search);
    }

    /// The first element whose bits are not those of `expected(position)`.
    template <class Expected>
    [[nodiscard]] Mismatch find_different(Expected expected) const {
        return find([&](Position at, Element element) -> Mismatch {
            if (element == expected(at)) return std::nullopt;
            return complaint(at, operand_->format().describe(expected(at)));
        });
    }

    /// The same, unless this snapshot takes expectations.
    template <class Expected>
    [[nodiscard]] Mismatch find_different(Expected expected) {
        if (!takes_expectations_) return std::as_const(*this).find_different(expected);
        return find([&](Position at, Element /*element*/) -> Mismatch {
            set(at, expected(at));
            return std::nullopt;
        });
    }

private:
    Snapshot(const DenseOperand& operand, bool takes_expectations);

    const DenseOperand* operand_;
    bool takes_expectations_;
    HostVector<std::byte> bytes_;
};

/// The first gap or element of an operand that does not hold what it should, after its `name`.
Mismatch find_different(const char* name, const DenseOperand& operand,
                        const std::function<Element(Position)>& expected);

}  // namespace waveblas::clients
