// The values of long rows. A wavefront owns a *segment* of a row's entries. In a sorted right row
// it searches for the part that can meet them.
#pragma once

#include "device/search.hpp"
#include "sparse/primitives/product_walk.hpp"
#include "sparse/products/spgemm/spgemm_values.hpp"

namespace waveblas {

constexpr int descent_threads = 256;
constexpr int segment_blocks = 6;

/// Counts the right entries whose column is below that of the one before, less those that start a
/// row. So no entry needs to know its row, and the grid just strides over both.
template <int Lanes>
__global__ __launch_bounds__(descent_threads) void descents_kernel(TermPatterns argument,
                                                                   LongRows long_rows,
                                                                   unsigned long long* descents) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const TermPatterns& patterns = platform::argument_at<0>(argument);
    if (long_rows.count() == 0) return;
    const int64_t threads = grid_blocks() * descent_threads;
#pragma unroll 1
    for (int term = 0; term < patterns.count; ++term) {
        const IndexArray &offsets = patterns[term].right_offsets(),
                         &columns = patterns[term].right_columns();
        const int64_t rows = patterns[term].right_rows(), first = offsets[0], end = offsets[rows];
        const auto descends = [&](int64_t entry) -> int64_t {
            return entry > first && columns[entry] < columns[entry - 1] ? 1 : 0;
        };
        int64_t count = 0;
        for (int64_t entry = first + grid_index(); entry < end; entry += threads)
            count += descends(entry);
        for (int64_t row = grid_index(); row < rows; row += threads) {
            if (offsets[row] < offsets[row + 1]) count -= descends(offsets[row]);
        }
        count = wave_sum<Lanes>(count);
        if (lane_index<Lanes>() == 0 && count != 0)
            atomicAdd(platform::in_device_memory(descents) + term,
                      static_cast<unsigned long long>(count));
    }
}

/// Lives in a wavefront's shared memory. An `Int` holds any column.
template <class T, int Lanes, class Int>
class Segment {
    using Round = typename ProductWalk<Lanes, Int>::Round;

public:
    __device__ void compute(const ValueTask<T>& task, int64_t row, int64_t first) {
        const int lane = lane_index<Lanes>();
        const int count = at_most(segment_entries, task.offsets[row + 1] - first);
        for (int i = lane; i < count; i += Lanes) {
            columns_[i] = task.columns.template stored<Int>(first + i) - task.columns.base();
            sums_[i] = {};
        }
        wave_barrier();
        task.for_each_term([&](int number, const TermValues<T>& term, Coefficient<T> factor) {
            const TermPattern& pattern = task.patterns[number];
            const bool is_sorted = platform::in_device_memory(task.descents)[number] == 0;
            walk_.for_each(
                pattern, row, 0, 1,
                [&](EntryRange range) {
                    return is_sorted ? within(pattern.right_columns(), range, count) : range;
                },
                [&](const Round& products) { add(products, factor * term.load(products), count); });
        });
        for (int i = lane; i < count; i += Lanes)
            platform::in_device_memory(task.values)[first + i] = demote<T>(sums_[i]);
        wave_barrier();
    }

private:
    /// The part of a sorted row from the segment's first column to its last. Both ends are searched
    /// for together.
    [[nodiscard]] __device__ EntryRange within(const IndexArray& columns, EntryRange row,
                                               int count) const {
        const Int first = columns_[0] + columns.base(), last = columns_[count - 1] + columns.base();
        EntryRange part{row.begin, row.begin};
        for (int64_t rest = row.size(); rest > 0; rest /= 2) {
            const int64_t leap = rest - rest / 2;
            const Int low = columns.stored<Int>(part.begin + leap - 1),
                      high = columns.stored<Int>(part.end + leap - 1);
            if (low < first) part.begin += leap;
            if (high <= last) part.end += leap;
        }
        return part;
    }

    __device__ void add(const Round& products, const Pack<T, Round::count>& values, int count) {
        int places[Round::count];
        find_each(products.columns, count, count, [&](int i) { return columns_[i]; }, places);
#pragma unroll
        for (int i = 0; i < products.count; ++i) {
            const bool adds = products.has(i) && places[i] >= 0;
            if (!wave_any(adds)) continue;
            update_in_turn<Lanes>(adds, places[i], [&] {
                sums_[places[i]] = sums_[places[i]] + promote<SerialSum<T>>(values[i]);
            });
        }
    }

    ProductWalk<Lanes, Int> walk_;
    Int columns_[segment_entries];
    SerialSum<T> sums_[segment_entries];
};

template <class T, int Lanes, class Int>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    value_threads, is_complex_v<T> || sizeof(Int) > sizeof(int)
                       ? 4
                       : segment_blocks) void segment_values_kernel(ValueTask<T> argument) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const ValueTask<T>& task = platform::argument_at<0>(argument);
    const LongRows& list = task.long_rows;
    auto& segment = shared_memory<Segment<T, Lanes, Int>>()[thread_index() / Lanes];
    for (int64_t number = wave_index<Lanes>(); number < list.segments();) {
        const int64_t drawn = lane_index<Lanes>() == 0 ? list.draw() : 0;
        const int64_t i = wave_partition_point<Lanes>(0, list.count() - 1, [&](int64_t place) {
            return list.first_segment(place + 1) <= number;
        });
        const int64_t row = platform::opaque_integer(list.row(i));
        segment.compute(task, row,
                        task.offsets[row] + (number - list.first_segment(i)) * segment_entries);
        number = grid_blocks() * (value_threads / Lanes) + wave_shuffle(drawn, 0);
    }
}

}  // namespace waveblas
