// spmv for BSR and ELL, and for their transposes. A team of lanes owns a stored row, for one column
// of `x`. Neighbouring blocks of the grid take the same rows, so that they share them in the cache.
#pragma once

#include "device/teams.hpp"
#include "sparse/primitives/padded_rows.hpp"
#include "sparse/products/spmv/spmv_scatter.hpp"

namespace waveblas {

constexpr int padded_threads = 256;

template <class T, class Rows>
struct PaddedProduct {
    struct Share {
        int64_t row;
        int64_t column;
        int rank;  ///< In its team.
    };

    PaddedProduct(const Device& device, const waveblas_sparse_matrix& lines,
                  const waveblas_matrix& b)
        : input(lines, b),
          rows(lines),
          row_count(lines.rows),
          columns(b.cols),
          team_log2(ceil_log2(Rows::team_for(lines, device.wavefront))) {}

    [[nodiscard]] Grid grid() const {
        return {ceil_div(row_count << team_log2, padded_threads) * columns.divisor(),
                padded_threads};
    }

    [[nodiscard]] __device__ int team() const { return 1 << team_log2; }

    [[nodiscard]] __device__ Share share() const {
        const auto [tile, column] = columns.divide(block_index());
        return {(tile * padded_threads + thread_index()) >> team_log2, column,
                thread_index() & (team() - 1)};
    }

    [[nodiscard]] __device__ T value(const PaddedEntry& entry) const {
        return entry.column >= 0 ? platform::in_device_memory(input.values)[entry.place] : T{};
    }
    [[nodiscard]] __device__ T element(int64_t row, int64_t column) const {
        return row >= 0 ? input.x_from(row, column)[0] : T{};
    }

    SpmvInput<T, T, T, int64_t> input;
    Rows rows;
    int64_t row_count;
    Divider columns;
    int team_log2;
};

template <class T, class Rows>
__global__ __launch_bounds__(padded_threads) void padded_rows_kernel(PaddedProduct<T, Rows> product,
                                                                     SpmvOutput<T> output) {
    await_previous_kernel();
    const auto own = product.share();
    const auto combine = output.combination();
    if (!combine.has_first() && combine.beta.equals(1)) return;
    SerialSum<T> sum{};
    const auto add = [&](int64_t /*first*/, const PaddedEntry(&entries)[padded_group]) {
        T values[padded_group];
        T elements[padded_group];
#pragma unroll
        for (int i = 0; i < padded_group; ++i) {
            values[i] = product.value(entries[i]);
            elements[i] = product.element(entries[i].column, own.column);
        }
        T part{};
#pragma unroll
        for (int i = 0; i < padded_group; ++i)
            part = part + product.input.product(values[i], elements[i]);
        sum = sum + promote<SerialSum<T>>(part);
    };
    const bool has_row = own.row < product.row_count;
    if (has_row && combine.has_first())
        for_each_group(product.rows.row(own.row), own.rank, product.team(), add);
    const T total = team_sum(demote<T>(sum), product.team());
    if (has_row && own.rank == 0)
        SpmvOutput<T>::store(combine, total, output.template from<int64_t>(own.row, own.column)[0]);
}

/// The stored rows are columns of `a`, so their products go to the window's sums.
template <class T, class Rows>
__global__ __launch_bounds__(padded_threads) void padded_scatter_kernel(
    PaddedProduct<T, Rows> product, SumWindow<T> window) {
    await_previous_kernel();
    const auto own = product.share();
    if (own.row >= product.row_count) return;
    const T element = product.element(own.row, own.column);
    const AtomicSums<T> sums = window.sums.from(own.column * window.rows);
    const auto add = [&](int64_t /*first*/, const PaddedEntry(&entries)[padded_group]) {
        int64_t rows[padded_group];
        T terms[padded_group];
#pragma unroll
        for (int i = 0; i < padded_group; ++i) {
            const int64_t row = entries[i].column < 0 ? -1 : entries[i].column - window.first_row;
            rows[i] = row < window.rows ? row : -1;
            terms[i] = product.input.product(product.value(entries[i]), element);
        }
        sums.add(rows, terms);
    };
    for_each_group(product.rows.row(own.row), own.rank, product.team(), add);
}

}  // namespace waveblas
