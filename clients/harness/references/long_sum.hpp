// References for sums of very many terms, and error bounds tight enough to miss none of them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "harness/operands/dense_layout.hpp"
#include "harness/parallel.hpp"
#include "harness/references/reference.hpp"

namespace waveblas::clients {

/// The roundings that a Tolerance allows a term of a sum of `length`. A parallel sum has at least
/// two levels, so for long ones this is far less than the length.
inline std::int64_t sum_roundings(std::int64_t length) {
    return std::min<std::int64_t>(length, 64 + 2 * std::llround(std::sqrt(length)));
}

/// `term(0) += term(1) += ...`, in pieces that keep their order.
template <class Term>
auto fold(std::int64_t length, Term term) {
    using Total = decltype(term(0));
    const auto fold_range = [](std::int64_t first, std::int64_t last, auto get) {
        Total total{};
        for (std::int64_t i = first; i < last; ++i) total += get(i);
        return total;
    };
    if (length <= element_grain) return fold_range(0, length, term);

    std::vector<Total> pieces((length - 1) / element_grain + 1);
    parallel_for(length, element_grain, [&](std::int64_t first, std::int64_t last) {
        pieces[first / element_grain] = fold_range(first, last, term);
    });
    return fold_range(0, std::ssize(pieces), [&](std::int64_t piece) { return pieces[piece]; });
}

/// The first mismatch that `check(position)` finds in a batch of columns, each of whose elements is
/// a fold() of `length` terms. A single element leaves all cores to its fold.
template <class Check>
Mismatch find_among_sums(const Snapshot& result, std::int64_t length, Check check) {
    const Shape shape = result.shape();
    const auto search = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        for (std::int64_t i = first; i < last; ++i) {
            const Position at{.row = i % shape.rows, .member = i / shape.rows};
            if (Mismatch found = check(at)) return found;
        }
        return std::nullopt;
    };
    return parallel_find(shape.rows * shape.members, 1 + element_grain / (length + 1), search);
}

}  // namespace waveblas::clients
