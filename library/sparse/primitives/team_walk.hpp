// The skeleton of kernels in which a team of lanes visits the products of a short row. It takes the
// left entries a few at a time, and spreads along the right row of each.
#pragma once

#include "device/teams.hpp"
#include "runtime/device.hpp"
#include "sparse/primitives/term_pattern.hpp"

namespace waveblas {

/// Of a team's shared memory: for the positions of its row, or for their sums.
constexpr int places_per_lane = 16;

struct RowTeams {
    int size_log2;
    int most_steps;  ///< In a short row. In a *step* each lane has at most one product.

    /// A team is about as wide as a right row, and has room for a row whose products are all apart.
    static RowTeams of(const Device& device, const TermPatterns& patterns, int64_t rows,
                       int64_t cols);

    [[nodiscard]] int64_t blocks(int64_t rows, int threads) const {
        return ceil_div(rows << size_log2, threads);
    }
};

template <int Lanes>
class TeamWalk {
public:
    __device__ explicit TeamWalk(RowTeams teams)
        : row(grid_index() >> teams.size_log2),
          size(1 << teams.size_log2),
          rank(thread_index() & (size - 1)),
          size_log2_(teams.size_log2),
          steps_left_(teams.most_steps) {}

    [[nodiscard]] __device__ int first_thread() const { return thread_index() - rank; }

    /// Whether the team's row has proved long, so that the walk has left out products.
    [[nodiscard]] __device__ bool has_given_up() const { return steps_left_ < 0; }
    /// For all the team's lanes.
    __device__ void give_up() { steps_left_ = -1; }

    /// Calls `body(Products<int>)` with all lanes, in a fixed order. The lanes of a team have
    /// neighbouring entries of one right row.
    template <class Body>
    __device__ void for_each(const TermPattern& term, bool has_row, Body body) {
        EntryRange left = has_row && !has_given_up() ? term.left_of(row) : EntryRange{};
        for (; wave_any(left.size() > 0); left.begin += size) {
            const int entries = at_most(size, left.size());
            const EntryRange right =
                rank < entries ? term.right_of(left.begin + rank) : EntryRange{};
            const int length =
                right.end <= most_entries ? at_most(most_length, right.size()) : most_length;
            steps_left_ -= team_sum((length + size - 1) >> size_log2_, size);
#pragma unroll 1
            for (int first = 0; wave_any(first < entries && !has_given_up()); first += count)
                visit(term, left.begin, first, static_cast<int>(right.begin),
                      has_given_up() ? 0 : length, body);
            if (has_given_up()) left.end = left.begin;
        }
    }

    const int64_t row;
    const int size;
    const int rank;

private:
    static constexpr int count = Products<int>::count;
    static constexpr int most_length = 1 << 20;

    static constexpr int most_entries = INT32_MAX - most_length;

    /// The lanes from `first` on hold the right rows of a few left entries.
    template <class Body>
    __device__ void visit(const TermPattern& term, int64_t left, int first, int begin, int length,
                          Body body) {
        Products<int> products;
        products.first_left = left + first;
        int begins[count], lengths[count], longest = 0;
#pragma unroll
        for (int i = 0; i < count; ++i) {
            products.lefts[i] = i;
            begins[i] = wave_shuffle(begin, first_thread() + first + i);
            lengths[i] = wave_shuffle(length, first_thread() + first + i);
            longest = at_least(longest, lengths[i]);
        }
#pragma unroll 1
        for (int along = rank; wave_any(along < longest); along += size) {
#pragma unroll
            for (int i = 0; i < count; ++i)
                products.rights[i] = along < lengths[i] ? begins[i] + along : -1;
            term.load_columns(products.rights, products.columns);
            body(products);
        }
    }

    int size_log2_;
    int steps_left_;
};

}  // namespace waveblas
