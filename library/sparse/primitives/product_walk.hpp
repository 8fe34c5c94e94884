// The skeleton of kernels that visit the products that make up part of a sparse result.
//
// A wavefront loads a left entry for each lane, and numbers the products of all of them with a
// scan. It then takes those a lane each, so that no lane idles, however uneven the rows are.
#pragma once

#include "device/divider.hpp"
#include "device/sparse_view.hpp"
#include "device/teams.hpp"

namespace waveblas {

struct Position {
    int64_t row;
    int64_t column;
};

/// The positions of a result from `first` to `last`, row by row.
struct Window {
    Position first;
    Position last;

    [[nodiscard]] __device__ bool starts_after(int64_t row, int64_t column) const {
        return row == first.row && column < first.column;
    }
    [[nodiscard]] __device__ bool ends_before(int64_t row, int64_t column) const {
        return row == last.row && column > last.column;
    }
};

/// The patterns of a term `left * right`, both in CSR. Without `left`, the term is `right` itself,
/// and each block of `side` x `side` positions counts as one.
class TermPattern {
public:
    TermPattern() = default;
    /// Queues a test of whether the rows of `right` are sorted.
    TermPattern(const Context& context, Scratch& scratch, const waveblas_sparse_matrix* left,
                const waveblas_sparse_matrix& right, int64_t side = 1);

    /// About how many products a row of the result has.
    [[nodiscard]] double mean_products() const { return mean_products_; }

    [[nodiscard]] __device__ bool has_left() const { return left_offsets_.exists(); }

    /// The first left entry of a row. Without `left`, these are the rows of `right`.
    [[nodiscard]] __device__ int64_t left_begin(int64_t row) const {
        return has_left() ? left_offsets_[row] : at_most(right_rows_, row * side_.divisor());
    }

    [[nodiscard]] __device__ int64_t row_of(int64_t left, const Window& window) const {
        if (!has_left()) return side_.divide(left).quotient;
        return partition_point(window.first.row, window.last.row,
                               [&](int64_t row) { return left_offsets_[row + 1] <= left; });
    }

    [[nodiscard]] __device__ int64_t column_of(int64_t right) const {
        const int64_t column = right_columns_[right];
        return side_.divisor() == 1 ? column : side_.divide(column).quotient;
    }

    struct Range {
        int64_t begin = 0;
        int64_t end = 0;
    };

    /// The right entries that meet a left one. If they are sorted, only those within the window.
    [[nodiscard]] __device__ Range right_of(int64_t left, int64_t row, const Window& window) const {
        const int64_t inner = has_left() ? left_columns_[left] : left;
        Range range{right_offsets_[inner], right_offsets_[inner + 1]};
        constexpr int worth_searching = 8;
        if (range.end - range.begin < worth_searching ||
            *platform::in_device_memory(descents_) != 0)
            return range;
        if (window.starts_after(row, 0)) {
            range.begin = partition_point(range.begin, range.end, [&](int64_t right) {
                return window.starts_after(row, column_of(right));
            });
        }
        if (range.begin < range.end && row == window.last.row &&
            window.ends_before(row, column_of(range.end - 1))) {
            range.end = partition_point(range.begin, range.end, [&](int64_t right) {
                return !window.ends_before(row, column_of(right));
            });
        }
        return range;
    }

private:
    IndexArray left_offsets_{nullptr, 0, 0};
    IndexArray left_columns_{nullptr, 0, 0};
    IndexArray right_offsets_{nullptr, 0, 0};
    IndexArray right_columns_{nullptr, 0, 0};
    const unsigned long long* descents_ = nullptr;  ///< Within the rows of `right`.
    int64_t right_rows_ = 0;
    Divider side_{1};
    double mean_products_ = 0;
};

struct Product {
    bool exists = false;
    Position at{};
    int64_t left = 0;  ///< The entries that it multiplies.
    int64_t right = 0;
};

/// Lives in a wavefront's shared memory.
template <int Lanes>
class ProductWalk {
public:
    /// Calls `body(product)` with all lanes, for the products within the window in the order of
    /// their entries. If that returns false, as it must in all lanes or none, so does this.
    template <class Body>
    __device__ bool for_each(const TermPattern& term, const Window& window, Body body) {
        const int lane = lane_index<Lanes>();
        const int64_t end = term.left_begin(window.last.row + 1);
        for (int64_t first = term.left_begin(window.first.row); first < end; first += Lanes) {
            int64_t row = 0;
            TermPattern::Range range;
            if (first + lane < end) {
                row = term.row_of(first + lane, window);
                range = term.right_of(first + lane, row, window);
            }
            const int64_t stop = wave_inclusive_sum<Lanes>(range.end - range.begin);
            wave_barrier();
            stops_[lane] = stop;
            shifts_[lane] = range.end - stop;
            rows_[lane] = row;
            wave_barrier();
            for (int64_t done = 0; done < stops_[Lanes - 1]; done += Lanes) {
                if (!body(product(term, window, first, done + lane))) return false;
            }
        }
        return true;
    }

private:
    [[nodiscard]] __device__ Product product(const TermPattern& term, const Window& window,
                                             int64_t first, int64_t number) const {
        if (number >= stops_[Lanes - 1]) return {};
        int owner = 0;
#pragma unroll
        for (int leap = Lanes / 2; leap > 0; leap /= 2) {
            if (stops_[owner + leap - 1] <= number) owner += leap;
        }
        const int64_t right = shifts_[owner] + number;
        const Position at{rows_[owner], term.column_of(right)};
        return {!window.starts_after(at.row, at.column) && !window.ends_before(at.row, at.column),
                at, first + owner, right};
    }

    // For each lane's left entry.
    int64_t stops_[Lanes];   ///< The number of the first product after its own.
    int64_t shifts_[Lanes];  ///< From the number of a product to its right entry.
    int64_t rows_[Lanes];
};

}  // namespace waveblas
