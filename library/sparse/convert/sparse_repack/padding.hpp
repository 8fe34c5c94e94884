// From CSR to BSR or ELL.
#pragma once

#include "device/bits.hpp"
#include "device/index_buffer.hpp"
#include "device/numbers.hpp"
#include "device/teams.hpp"
#include "sparse/primitives/padded_rows.hpp"

namespace waveblas {

constexpr int padding_threads = 256;

template <class T>
__device__ bool is_positive_zero(T value) {
    using Part = Unsigned<sizeof(Real<T>)>;
    if constexpr (is_complex_v<T>) {
        return is_positive_zero(value.real) && is_positive_zero(value.imag);
    } else {
        return __builtin_bit_cast(Part, value) == 0;
    }
}

/// A wavefront zeroes one row of a row of blocks, and then adds the entries of that row of `a`.
template <class T, int Lanes>
__global__ __launch_bounds__(padding_threads) void fill_blocks_kernel(SparseView<T> a,
                                                                      BlockRows blocks,
                                                                      int64_t rows, T* values) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const int64_t i = wave_index<Lanes>();
    if (i >= rows) return;
    const int lane = lane_index<Lanes>();
    const BlockRows::Row row = blocks.row(i);
    for (int64_t k = lane; k < row.longest; k += Lanes) values[row[k].place] = {};
    wave_barrier();
    if (i >= a.lines || a.values == nullptr) return;
    for (int64_t first = a.offsets[i], end = a.offsets[i + 1]; first < end; first += Lanes) {
        const int64_t place = first + lane < end ? blocks.find(row, a.positions[first + lane]) : -1;
        update_in_turn<Lanes>(place >= 0, place, [&] {
            // An entry that is not repeated keeps its bits.
            const T value = platform::in_device_memory(a.values)[first + lane];
            values[place] = is_positive_zero(values[place]) ? value : values[place] + value;
        });
    }
}

/// A thread owns a slot. Either output may be absent.
template <class T>
__global__ __launch_bounds__(padding_threads) void fill_slots_kernel(SparseView<T> a, Divider rows,
                                                                     int64_t width,
                                                                     IndexBuffer columns,
                                                                     T* values) {
    await_previous_kernel();
    const auto [slot, row] = rows.divide(grid_index());
    if (slot >= width) return;
    const int64_t first = a.offsets.exists() ? a.offsets[row] : 0;
    const int64_t length = a.offsets.exists() ? a.offsets[row + 1] - first : 0;
    if (columns.exists())
        columns.set(grid_index(), slot < length ? a.positions[first + slot] : -1 - columns.base());
    if (values == nullptr) return;
    constexpr Real<T> nan = std::numeric_limits<Real<T>>::quiet_NaN();
    T value = from_parts<T>(nan, nan);
    if (length <= width)
        value = slot < length ? platform::in_device_memory(a.values)[first + slot] : T{};
    values[grid_index()] = value;
}

}  // namespace waveblas
