// The rows of a BSR or ELL matrix, as a kernel sees them: a column and a value for each entry.
#pragma once

#include "api/views.hpp"
#include "device/divider.hpp"
#include "device/sparse_view.hpp"

namespace waveblas {

struct PaddedEntry {
    int64_t column = -1;  ///< Negative past the end of the row.
    int64_t place = 0;    ///< Of its value.
};

class BlockRows {
public:
    struct Row {
        const BlockRows& matrix;
        int64_t first_block;
        int64_t within;  ///< Its number among the rows of its blocks.
        int64_t longest;

        __device__ PaddedEntry operator[](int64_t k) const {
            const auto [block, column] = matrix.side_.divide(k);
            return {matrix.columns_[first_block + block] * matrix.side() + column,
                    matrix.place_of(first_block + block, within, column)};
        }
    };

    explicit BlockRows(const waveblas_sparse_matrix& a)
        : offsets_(a.offsets, a.indexing.offset_type, a.indexing.base),
          columns_(a.col_indices, a.indexing.index_type, a.indexing.base),
          side_(block_side(a)),
          by_column_(has_any(a, WAVEBLAS_TRANSPOSED_BLOCKS)) {}

    /// Neighbouring rows share their blocks, so small teams already read whole lines of the cache.
    static int team_for(const waveblas_sparse_matrix& a, int lanes) {
        constexpr int entries_per_lane = 16;
        const int64_t mean_length = a.entries * block_side(a) / at_least(1, count_lines(a));
        return 1 << ceil_log2(at_most(lanes, at_least(2, mean_length / entries_per_lane)));
    }

    [[nodiscard]] __device__ int side() const { return static_cast<int>(side_.divisor()); }

    [[nodiscard]] __device__ Row row(int64_t i) const {
        const auto [block_row, within] = side_.divide(i);
        const int64_t first = offsets_[block_row];
        return {*this, first, within, (offsets_[block_row + 1] - first) * side()};
    }

    [[nodiscard]] __device__ int64_t place_of(int64_t block, int64_t row, int64_t column) const {
        const int i = static_cast<int>(by_column_ ? column : row);
        const int j = static_cast<int>(by_column_ ? row : column);
        return block * (side() * side()) + (i * side() + j);
    }

    /// The place of a column's value in a row whose blocks are sorted, or -1.
    [[nodiscard]] __device__ int64_t find(const Row& in, int64_t column) const {
        const auto [wanted, within] = side_.divide(column);
        const int64_t end = in.first_block + side_.divide(in.longest).quotient;
        const int64_t block =
            partition_point(in.first_block, end,
                            [this, wanted = wanted](int64_t e) { return columns_[e] < wanted; });
        return block < end && columns_[block] == wanted ? place_of(block, in.within, within) : -1;
    }

private:
    IndexArray offsets_;
    IndexArray columns_;
    Divider side_;
    bool by_column_;
};

class EllRows {
public:
    struct Row {
        const EllRows& matrix;
        int64_t first_slot;
        int64_t longest;

        __device__ PaddedEntry operator[](int64_t k) const {
            const int64_t place = first_slot + k * matrix.rows_;
            const auto column = static_cast<int64_t>(
                static_cast<uint64_t>(matrix.columns_.untrusted(place)) - matrix.columns_.base());
            return {column < matrix.cols_ ? column : -1, place};
        }
    };

    explicit EllRows(const waveblas_sparse_matrix& a)
        : columns_(a.col_indices, a.indexing.index_type, a.indexing.base),
          rows_(a.rows),
          cols_(a.cols),
          width_(slots_per_line(a)) {}

    /// A row's slots must be read in order, to find its end.
    static int team_for(const waveblas_sparse_matrix& /*a*/, int /*lanes*/) { return 1; }

    [[nodiscard]] __device__ Row row(int64_t i) const { return {*this, i, width_}; }

private:
    IndexArray columns_;
    int64_t rows_;
    int64_t cols_;
    int64_t width_;
};

/// Calls `body.operator()<Rows>()` with the class for a matrix in BSR or ELL.
template <class Body>
void with_padded_rows(const waveblas_sparse_matrix& a, Body body) {
    has_blocks(a) ? body.template operator()<BlockRows>() : body.template operator()<EllRows>();
}

constexpr int padded_group = 4;

/// Calls `body(k, entries)` for a lane's share of a row, a group at a time, so that their loads are
/// in flight together. The entries are numbers `k`, `k + team` and so on.
template <class Row, class Body>
__device__ void for_each_group(const Row& row, int rank, int team, Body body) {
    for (int64_t k = rank; k < row.longest; k += padded_group * team) {
        PaddedEntry entries[padded_group];
#pragma unroll
        for (int i = 0; i < padded_group; ++i) {
            if (k + i * team < row.longest) entries[i] = row[k + i * team];
        }
#pragma unroll
        for (int i = 1; i < padded_group; ++i) {
            if (entries[i - 1].column < 0) entries[i].column = -1;
        }
        body(k, entries);
        if (entries[padded_group - 1].column < 0) return;
    }
}

}  // namespace waveblas
