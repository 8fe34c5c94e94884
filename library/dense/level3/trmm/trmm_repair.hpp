// A triangle that is padded with zeros gives a false NaN wherever one of those meets an infinity or
// a NaN in `b`; so does the imaginary zero of a unit diagonal. This computes such results again,
// from the stored elements alone.
#pragma once

#include "dense/level3/trmm/trmm.hpp"
#include "device/coefficient.hpp"
#include "device/divider.hpp"
#include "device/reciprocal.hpp"
#include "device/structured_view.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

/// Of the padded triangle's staircase, so only the zeros in such squares take part.
constexpr int padded_step = 64;

template <class T>
__device__ bool has_nan(T number) {
    return std::isnan(magnitude(number));
}

template <class T>
struct PaddedResult {
    /// The *full* row of the triangle has no zeros, and meets the whole of a column of `b`. So if
    /// its result is finite, all of that column is.
    [[nodiscard]] __device__ bool is_suspect(int64_t column) const {
        const auto [member, col] = cols.divide(column);
        return !is_finite(*d.at(member, full_row, col));
    }

    /// The block takes the squares on the diagonal in turn, from the shortest rows on, and a thread
    /// owns a row of each. All rows past a NaN in `b` are rightly NaN.
    __device__ void repair(int64_t column) const {
        const auto [member, col] = cols.divide(column);
        const T* const terms = b.at(member, 0, col);
        const int squares = ceil_div(rows(), padded_step);
#pragma unroll 1
        for (int square = 0; square < squares; ++square) {
            const int row =
                (full_row == 0 ? squares - 1 - square : square) * padded_step + thread_index();
            const T own = row < rows() ? terms[row * b.row_stride] : T{};
            if (__syncthreads_or(is_finite(own) ? 0 : 1) == 0) continue;
            if (row < rows()) {
                T& result = *d.at(member, row, col);
                if (has_nan(result)) result = alpha.load().times(sum_of(member, row, terms));
            }
            if (__syncthreads_or(has_nan(own) ? 1 : 0) != 0) return;
        }
    }

    [[nodiscard]] __device__ T sum_of(int64_t member, int row, const T* terms) const {
        const T* const triangle = a.start_of(member);
        const auto term_at = [&](int i) {
            return conjugate_if(conjugate_b, terms[i * b.row_stride]);
        };
        const int begin = full_row == 0 ? row + 1 : 0, end = full_row == 0 ? rows() : row;
        T sum = term_at(row);
        if (!a.has(WAVEBLAS_UNIT_DIAGONAL)) sum = a.load(triangle, row, row) * sum;
#pragma unroll 4
        for (int i = begin; i < end; ++i) {
            const T stored = triangle[a.offset_of(row, i)];
            sum = multiply_add(conjugate_if(a.has(WAVEBLAS_CONJUGATE), stored), term_at(i), sum);
        }
        return sum;
    }

    [[nodiscard]] __device__ int rows() const { return static_cast<int>(a.rows()); }

    StructuredView<T> a;
    DenseView<T> b, d;
    ScalarArgument<T> alpha;
    Divider cols;
    int64_t columns;  ///< Of all members.
    int64_t full_row;
    int block_columns;
    bool conjugate_b;
};

/// A block owns a few columns, with a thread for each row of a square. It usually reads one element
/// of each, and ends.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(padded_step, 4) void trmm_repair_kernel(PaddedResult<T> given) {
    await_previous_kernel();
    const auto& padded = platform::argument_at<0>(given);
    const int64_t first = block_index() * padded.block_columns;
    const int64_t end = at_most(padded.columns, first + padded.block_columns);
    const int64_t own = first + thread_index();
    if (__syncthreads_or(own < end && padded.is_suspect(own) ? 1 : 0) == 0) return;
#pragma unroll 1
    for (int64_t column = first; column < end; ++column) {
        // All must have read the result before one of them may replace it.
        if (__syncthreads_or(padded.is_suspect(column) ? 1 : 0) != 0) padded.repair(column);
    }
}

/// For a call with a triangular `a` and no addend, whose `b` is apart from `d`.
template <class T>
void repair_padded_product(const Context& context, const TrmmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const int64_t columns = d.cols * d.batch.count;
    const int block_columns =
        at_most(padded_step, ceil_div(columns, 8 * context.device.processors));
    launch(context, trmm_repair_kernel<T>, {ceil_div(columns, block_columns), padded_step},
           {StructuredView<T>(a), DenseView<T>(b), DenseView<T>(d), ScalarArgument<T>(alpha),
            Divider(d.cols), columns, has_any(a, WAVEBLAS_LOWER) ? a.rows - 1 : 0, block_columns,
            is_conjugated(b)});
}

}  // namespace waveblas
