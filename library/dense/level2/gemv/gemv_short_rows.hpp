// gemv on small matrices and narrow bands: a thread owns an element of `y`.
#pragma once

#include "dense/level2/gemv/gemv_structured.hpp"
#include "device/staging.hpp"

namespace waveblas {

constexpr int short_rows_threads = 128;

/// `element(row, col)` gives a stored element.
template <class T, class Element>
__device__ T sum_short_row(const StructuredProduct<T>& product, int64_t member, int64_t i,
                           Element element) {
    const T* const x = product.x.at(member, 0, 0);
    const auto [across, down] = product.terms_of(i);
    T sum{};
#pragma unroll 4
    for (int64_t col = across.begin; col < across.end; ++col)
        sum = multiply_add(product.across(element(i, col), col == i), product.factor(x, col), sum);
#pragma unroll 4
    for (int64_t row = down.begin; row < down.end; ++row)
        sum = multiply_add(product.down(element(row, i)), product.factor(x, row), sum);
    return sum;
}

template <class T>
__global__ __launch_bounds__(short_rows_threads) void gemv_small_kernel(
    StructuredProduct<T> argument) {
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(argument);
    const auto [member, i] = product.outputs_per_member.divide(grid_index());
    if (member >= product.members) return;
    T sum{};
    if (product.has_product()) {
        const T* const a = product.a.at(member, 0, 0);
        sum = sum_short_row(product, member, i, [&](int64_t row, int64_t col) {
            return a[product.stored.offset_of(row, col)];
        });
    }
    product.finish_with(member, i, sum);
}

/// An odd count of places for each column keeps the threads in different banks.
constexpr int64_t band_pitch(const MatrixStructure& band) {
    return band.diagonals() | 1;
}

template <class T>
constexpr int64_t band_shared_bytes(const MatrixStructure& band) {
    return (short_rows_threads + band.diagonals()) * band_pitch(band) * int64_t{sizeof(T)};
}

/// A block first brings the columns that its threads need to shared memory, as they lie.
template <class T>
__global__ __launch_bounds__(short_rows_threads) void gemv_band_kernel(
    StructuredProduct<T> argument, Divider blocks_per_member, TileDivider pitch) {
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(argument);
    const MatrixStructure& band = product.stored;
    const auto [member, block] = blocks_per_member.divide(block_index());
    if (member >= product.members) return;
    const int64_t top = block * short_rows_threads, i = top + thread_index();

    T sum{};
    if (product.has_product()) {
        const int64_t left = at_most(top, band.stored_cols(top).begin);
        const int64_t bottom = top + short_rows_threads;
        const int64_t right =
            at_most(band.cols(), at_least(bottom, band.stored_cols(bottom - 1).end));
        const auto places = static_cast<int>(band_pitch(band));
        const T* const a = product.a.at(member, 0, 0);
        T* const staged = shared_memory<T>();
        stage<4>(
            static_cast<int>(at_least(0, right - left)) * places, thread_index(),
            short_rows_threads,
            [&](int place) {
                const auto [line, diagonal] = pitch.divide(place);
                const int64_t col = left + line, row = col - band.superdiagonals() + diagonal;
                const bool exists = row >= 0 && row < band.rows() && diagonal < band.diagonals();
                return exists ? a[band.offset_of(row, col)] : T{};
            },
            [&](int place, T element) { staged[place] = element; });
        __syncthreads();
        if (i < product.rows) {
            sum = sum_short_row(product, member, i, [&](int64_t row, int64_t col) {
                return staged[static_cast<int>(col - left) * places +
                              static_cast<int>(row - col + band.superdiagonals())];
            });
        }
    }
    if (i < product.rows) product.finish_with(member, i, sum);
}

}  // namespace waveblas
