// The values of a sparse result whose pattern is known. A wavefront owns a *segment* of its
// entries, whatever rows those are in, and adds each product to its sum in shared memory.
#pragma once

#include "device/coefficient.hpp"
#include "sparse/primitives/product_walk.hpp"

namespace waveblas {

constexpr int segment_threads = 128;
/// Left to itself, ptxas spills to fit more blocks on a processor than its shared memory can hold.
constexpr int segment_blocks = 4;
constexpr int segment_entries = 256;

template <class T>
struct ValueTerm {
    TermPattern pattern;
    ScalarArgument<T> factor{Scalar{}};
    const T* left = nullptr;
    const T* right = nullptr;
    bool conjugates_left = false;
    bool conjugates_right = false;

    [[nodiscard]] __device__ T value_of(const Product& product) const {
        const T value =
            conjugate_if(conjugates_right, platform::in_device_memory(right)[product.right]);
        if (!pattern.has_left()) return value;
        return conjugate_if(conjugates_left, platform::in_device_memory(left)[product.left]) *
               value;
    }
};

template <class T>
struct ValueTask {
    ValueTerm<T> terms[2];
    int term_count;
    int64_t rows;
    IndexArray offsets;
    IndexArray columns;
    T* values;
};

/// Lives in a wavefront's shared memory.
template <class T, int Lanes>
class Segment {
public:
    /// For the entries from `first` to `end`.
    __device__ void compute(const ValueTask<T>& task, int64_t first, int64_t end) {
        const int lane = lane_index<Lanes>();
        const int count = static_cast<int>(end - first);
        for (int i = lane; i < count; i += Lanes) {
            columns_[i] = task.columns[first + i];
            sums_[i] = {};
        }
        const auto row_of = [&](int64_t entry, int64_t earliest) {
            return wave_partition_point<Lanes>(earliest, task.rows - 1, [&](int64_t row) {
                return task.offsets[row + 1] <= entry;
            });
        };
        const int64_t first_row = row_of(first, 0);
        const int64_t last_row = row_of(end - 1, first_row);
        wave_barrier();
        const Window window{{first_row, columns_[0]}, {last_row, columns_[count - 1]}};

#pragma unroll 1
        for (int number = 0; number < task.term_count; ++number) {
            // This keeps the term out of AMD's scalar registers, which would spill.
            const ValueTerm<T>& term = task.terms[platform::opaque_integer(number)];
            const Coefficient<T> factor = term.factor.load();
            if (factor.equals(0)) continue;
            walk_.for_each(term.pattern, window, [&](const Product& product) {
                const T value = product.exists ? factor.times(term.value_of(product)) : T{};
                const int place = product.exists ? find(task, first, count, product.at) : -1;
                update_in_turn<Lanes>(place >= 0, place, [&] {
                    sums_[place] = sums_[place] + promote<SerialSum<T>>(value);
                });
                return true;
            });
        }
        for (int i = lane; i < count; i += Lanes)
            platform::in_device_memory(task.values)[first + i] = demote<T>(sums_[i]);
        wave_barrier();
    }

private:
    /// The place of a position in the segment, or -1.
    [[nodiscard]] __device__ int find(const ValueTask<T>& task, int64_t first, int count,
                                      Position at) const {
        const int begin = at_most(count, at_least(0, task.offsets[at.row] - first));
        const int end = at_most(count, at_least(0, task.offsets[at.row + 1] - first));
        const int place =
            partition_point(begin, end, [&](int i) { return columns_[i] < at.column; });
        return place < end && columns_[place] == at.column ? place : -1;
    }

    ProductWalk<Lanes> walk_;
    int64_t columns_[segment_entries];
    SerialSum<T> sums_[segment_entries];
};

template <class T, int Lanes>
__global__ __launch_bounds__(segment_threads,
                             segment_blocks) void segment_values_kernel(ValueTask<T> argument) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const ValueTask<T>& task = platform::argument_at<0>(argument);
    auto& segment = shared_memory<Segment<T, Lanes>>()[thread_index() / Lanes];
    // The host may not know the count of entries, so the grid may have to go round again.
    for (int64_t first = task.offsets[0] + wave_index<Lanes>() * segment_entries;
         first < task.offsets[task.rows];
         first += grid_blocks() * (segment_threads / Lanes * segment_entries)) {
        segment.compute(task, first, at_most(task.offsets[task.rows], first + segment_entries));
    }
}

}  // namespace waveblas
