// gemv on narrow bands. A block brings the columns that its rows meet to shared memory, as they
// lie, and then a thread owns an element of `y` at a time.
#pragma once

#include "dense/level2/gemv/gemv_structured.hpp"
#include "device/staging.hpp"

namespace waveblas {

constexpr int band_threads = 128;

/// An odd count of places for each column keeps the threads in different banks.
constexpr int band_pitch(const MatrixStructure& band) {
    return static_cast<int>(band.diagonals()) | 1;
}

/// The elements of `x` for `rows` rows. A mirrored band reaches to both sides of them.
constexpr int band_factors(const MatrixStructure& band, int rows) {
    return rows + 2 * static_cast<int>(band.diagonals());
}

/// Those, and the columns.
constexpr int band_elements(const MatrixStructure& band, int rows) {
    return band_factors(band, rows) +
           (rows + static_cast<int>(band.diagonals())) * band_pitch(band);
}

template <class T>
struct BandProduct {
    StructuredProduct<T> product;
    int block_rows;
    Divider blocks_per_member;
    TileDivider by_diagonals;
};

/// A block's part of a band and of `x`. Rows and columns count from its first row, in 32 bits.
template <class T>
class BandWindow {
public:
    __device__ BandWindow(const BandProduct<T>& all, int64_t member, int64_t top)
        : all_(all),
          product_(all.product),
          band_(all.product.stored),
          member_(member),
          top_(top),
          diagonals_(static_cast<int>(band_.diagonals())),
          above_(static_cast<int>(band_.superdiagonals())),
          below_(diagonals_ - above_ - 1),
          first_(local(0)),
          end_row_(local(band_.rows())),
          end_col_(local(band_.cols())),
          left_(at_least(first_, at_most(0, -below_))),
          factors_(shared_memory<T>() + diagonals_),
          columns_(shared_memory<T>() + band_factors(band_, all.block_rows)) {}

    __device__ void load() const {
        load_columns();
        const T* const x = product_.x.at(member_, 0, 0);
        const int end = at_most(local(product_.cols), all_.block_rows + diagonals_);
        int i = at_least(first_, -diagonals_) + thread_index() - band_threads;
        start_transfers<T>((end - 1 - i) / band_threads, [&] {
            i += band_threads;
            return Transfer<T>{factors_ + i, x, (top_ + i) * product_.x.row_stride};
        });
        await_transfers();
    }

    [[nodiscard]] __device__ T sum(int i) const {
        T sum = band_.has(WAVEBLAS_UNIT_DIAGONAL) && top_ + i < product_.cols ? factor(i) : T{};
        if (product_.goes_across) {
            const int end = at_most(end_col_, i + above_ + 1);
#pragma unroll 4
            for (int col = at_least(first_, i - below_); col < end; ++col)
                sum = multiply_add(product_.across(element(i, col), col == i), factor(col), sum);
        }
        if (product_.goes_down) {
            // A diagonal element that both sums would have is left to the first.
            const auto reach = [&](int sides) {
                return product_.goes_across && sides == 0 ? -1 : sides;
            };
            const int end = at_most(end_row_, i + reach(below_) + 1);
#pragma unroll 4
            for (int row = at_least(first_, i - reach(above_)); row < end; ++row)
                sum = multiply_add(product_.down(element(row, i)), factor(row), sum);
        }
        return sum;
    }

private:
    /// A thread keeps to one diagonal, so that its addresses only need adding to.
    __device__ void load_columns() const {
        const auto [line, diagonal] = all_.by_diagonals.divide(thread_index());
        const int abreast = all_.by_diagonals.divide(band_threads).quotient,
                  depth = diagonal - above_;
        if (line >= abreast) return;
        // The columns in which that diagonal is within the matrix.
        const int begin = first_ - depth;
        const int end =
            at_most(at_most(end_col_, end_row_ - depth), all_.block_rows + at_least(0, above_));
        const T* const a = product_.a.at(member_, 0, 0);
        const auto offset_at = [&](int col) {
            return band_.offset_of(top_ + col + depth, top_ + col);
        };
        int col = left_ + line;
        if (col < begin) col += round_up(begin - col, abreast);
        int64_t offset = offset_at(col), step = offset_at(col + abreast) - offset;
        const int growth = band_.growth() * abreast * abreast,
                  spacing = abreast * band_pitch(band_);
        T* staged = columns_ + (col - left_) * band_pitch(band_) + diagonal;
        start_transfers<T>(ceil_div(end - col, abreast), [&] {
            const Transfer<T> next{staged, a, offset};
            staged += spacing;
            offset += step;
            step += growth;
            return next;
        });
    }

    /// What lies far outside the window stays far outside.
    [[nodiscard]] __device__ int local(int64_t index) const {
        constexpr int far = 1 << 16;
        return at_most(far, at_least(-far, index - top_));
    }

    [[nodiscard]] __device__ T factor(int i) const {
        return conjugate_if(product_.conjugate_x, factors_[i]);
    }
    [[nodiscard]] __device__ T element(int row, int col) const {
        return columns_[(col - left_) * band_pitch(band_) + row - col + above_];
    }

    const BandProduct<T>& all_;
    const StructuredProduct<T>& product_;
    const MatrixStructure& band_;
    int64_t member_, top_;
    int diagonals_, above_, below_;
    int first_, end_row_, end_col_;  ///< Of the matrix.
    int left_;                       ///< The first column that is staged.
    T* factors_;
    T* columns_;
};

template <class T>
__global__ __launch_bounds__(band_threads) void gemv_band_kernel(BandProduct<T> argument) {
    await_previous_kernel();
    const auto& all = platform::argument_at<0>(argument);
    const StructuredProduct<T>& product = all.product;
    const auto [member, block] = all.blocks_per_member.divide(block_index());
    const LinearCombination<T> combine{product.alpha.load(), product.beta.load()};
    if (member >= product.members || (!combine.has_first() && combine.beta.equals(1))) return;
    const int64_t top = block * all.block_rows, increment = product.y.row_stride;
    const int rows = at_most(all.block_rows, product.rows - top);
    T* const y = product.y.at(member, top, 0);
    const auto load_old = [&](int i) {
        return combine.has_second() && i < rows ? y[i * increment] : T{};
    };

    T old = load_old(thread_index());
    const BandWindow<T> window(all, member, top);
    if (combine.has_first()) window.load();
    __syncthreads();
#pragma unroll 1
    for (int i = thread_index(); i < rows; i += band_threads) {
        const T next = load_old(i + band_threads);
        const T sum =
            combine.has_first() ? conjugate_if(product.conjugate_sums, window.sum(i)) : T{};
        y[i * increment] = combine(single(sum), single(old))[0];
        old = next;
    }
}

}  // namespace waveblas
