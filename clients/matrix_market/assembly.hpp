// Turns the entries of a file into a Matrix, in time and memory that are linear in their number.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <type_traits>
#include <utility>

#include "harness/host_vector.hpp"
#include "matrix_market/matrix_market.hpp"
#include "matrix_market/shape.hpp"

namespace waveblas::clients::matrix_market {

/// Reading is bound by memory, so an entry is no wider than its file needs: `Number` is double or
/// Value.
template <class Number>
struct Entry {
    uint32_t row;
    uint32_t col;
    Number value;

    uint64_t row_major() const { return uint64_t{row} << 32 | col; }
    uint64_t col_major() const { return uint64_t{col} << 32 | row; }
};

template <class Number>
using Entries = HostVector<Entry<Number>>;

/// A stable radix sort, by row and then column.
template <class Number>
void sort_entries(Entries<Number>& entries, const Shape& shape) {
    constexpr int digit_bits = 11;
    const int col_bits = std::bit_width(static_cast<uint64_t>(shape.cols));
    const int key_bits = std::bit_width(static_cast<uint64_t>(shape.rows)) + col_bits;

    Entries<Number> sorted(entries.size());
    for (int shift = 0; shift < key_bits; shift += digit_bits) {
        std::array<size_t, size_t{1} << digit_bits> slots{};
        const auto digit = [&](const Entry<Number>& entry) {
            return ((uint64_t{entry.row} << col_bits | entry.col) >> shift) % slots.size();
        };
        for (const Entry<Number>& entry : entries) ++slots[digit(entry)];
        std::exclusive_scan(slots.begin(), slots.end(), slots.begin(), size_t{0});
        for (const Entry<Number>& entry : entries) sorted[slots[digit(entry)]++] = entry;
        entries.swap(sorted);
    }
}

/// Of sorted entries. They are added in the order of the file.
template <class Number>
void sum_repeats(Entries<Number>& entries) {
    size_t kept = 0;
    for (const Entry<Number>& entry : entries) {
        if (kept > 0 && entry.row_major() == entries[kept - 1].row_major()) {
            entries[kept - 1].value += entry.value;
        } else {
            entries[kept++] = entry;
        }
    }
    entries.resize(kept);
}

/// A stable counting sort, which adds the mirror images. Whether the entries are sorted by row or
/// by column, and whichever triangle they are, each row comes out rising.
template <class Number>
Matrix group_by_row(const Entries<Number>& entries, const Shape& shape) {
    const auto has_image = [&](const Entry<Number>& entry) {
        return shape.symmetry != Symmetry::general && entry.row != entry.col;
    };
    Matrix matrix{shape.rows, shape.cols, std::is_same_v<Number, Value>, {}, {}, {}};

    // Each offset starts at the end of its row, and falls to the start as the row is filled.
    matrix.offsets.assign(shape.rows + 1, 0);
    for (const Entry<Number>& entry : entries) {
        ++matrix.offsets[entry.row];
        if (has_image(entry)) ++matrix.offsets[entry.col];
    }
    std::partial_sum(matrix.offsets.begin(), matrix.offsets.end(), matrix.offsets.begin());
    matrix.columns.resize(matrix.offsets.back());
    HostVector<Number> values(matrix.offsets.back());

    const auto place = [&](int64_t row, int64_t col, Number value) {
        const int64_t slot = --matrix.offsets[row];
        matrix.columns[slot] = col;
        values[slot] = value;
    };
    // One of an entry and its image lands in a far row, which costs two cache misses in a chain.
    constexpr int64_t lead = 16;
    const auto fetch_slot = [&](int64_t row) {
        __builtin_prefetch(matrix.columns.data() + matrix.offsets[row] - 1, 1);
        __builtin_prefetch(values.data() + matrix.offsets[row] - 1, 1);
    };
    for (int64_t at = std::ssize(entries) - 1; at >= 0; --at) {
        if (at >= 2 * lead) {
            __builtin_prefetch(&matrix.offsets[entries[at - 2 * lead].row]);
            fetch_slot(entries[at - lead].row);
            if (shape.symmetry != Symmetry::general) {
                __builtin_prefetch(&matrix.offsets[entries[at - 2 * lead].col]);
                fetch_slot(entries[at - lead].col);
            }
        }
        const auto [row, col, value] = entries[at];
        place(row, col, value);
        if (has_image(entries[at])) place(col, row, mirror_image(value, shape.symmetry));
    }
    matrix.values = ValueList(std::move(values));
    return matrix;
}

/// With a symmetry, the entries must lie in one triangle.
template <class Number>
Matrix assemble(Entries<Number> entries, const Shape& shape) {
    const auto rise_in = [&](auto order) { return std::ranges::is_sorted(entries, {}, order); };
    if (!rise_in(&Entry<Number>::col_major) && !rise_in(&Entry<Number>::row_major)) {
        sort_entries(entries, shape);
    }
    sum_repeats(entries);
    return group_by_row(entries, shape);
}

}  // namespace waveblas::clients::matrix_market
