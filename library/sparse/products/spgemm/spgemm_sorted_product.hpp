// The product of a matrix with very short rows and one with sorted rows. A thread owns a row of the
// result, and merges the right rows that make it up. Its entries leave through shared memory a
// *batch* at a time, so that neighbouring lanes write neighbouring ones.
#pragma once

#include "device/wave.hpp"
#include "sparse/products/spgemm/spgemm_sorted.hpp"

namespace waveblas {

constexpr int merge_threads = 128;
constexpr int merged_rows = 9;
constexpr int merge_batch = 8;

template <class T>
struct MergeBatches {
    T values[merge_threads][merge_batch + 1];
    int columns[merge_threads][merge_batch + 1];
    int64_t first_entries[merge_threads];
    int sizes[merge_threads];
};

template <class T, bool HasValues>
class RowMerge {
public:
    static constexpr int exhausted = INT32_MAX;

    __device__ RowMerge(const SortedTask<T>& task, int64_t row, int longest)
        : values_(task.terms[0]),
          factor_(task.factor(0)),
          columns_(task.patterns.terms[0].right_columns().template tail<int>(0).counted_from(
              task.patterns.terms[0].right_columns().base())) {
        const TermPattern& pattern = task.patterns.terms[0];
        const EntryRange left = row < task.rows ? pattern.left_of(row) : EntryRange{};
        fails = left.size() > merged_rows;
#pragma unroll
        for (int i = 0; i < merged_rows; ++i) {
            const EntryRange right =
                i < left.size() ? pattern.right_of(left.begin + i) : EntryRange{};
            fails |= right.size() > longest || right.end > INT32_MAX;
            next_[i] = static_cast<int>(right.begin);
            ends_[i] = static_cast<int>(right.end);
            if (reads_values() && i < left.size())
                lefts_[i] = conjugate_if(values_.conjugates_left,
                                         platform::in_device_memory(values_.left)[left.begin + i]);
        }
#pragma unroll
        for (int i = 0; i < merged_rows; ++i) heads_[i] = fails ? exhausted : head(i);
    }

    /// Takes the next entry of the result, and returns its column.
    __device__ int take(T& value) {
        int column = exhausted;
#pragma unroll
        for (const int each : heads_) column = at_most(column, each);
        fails |= column <= last_ && column != exhausted;
        last_ = column;
        if (column == exhausted) return column;

        T rights[merged_rows] = {};
        unsigned taken = 0;
#pragma unroll
        for (int i = 0; i < merged_rows; ++i) {
            if (heads_[i] != column) continue;
            if (reads_values()) rights[i] = platform::in_device_memory(values_.right)[next_[i]];
            taken |= 1U << i;
            ++next_[i];
            heads_[i] = head(i);
        }
        if (!reads_values()) return column;
        using Sum = SerialSum<T>;
        Sum sum{};
#pragma unroll
        for (int i = 0; i < merged_rows; ++i) {
            if ((taken >> i & 1) == 0) continue;
            const T right = conjugate_if(values_.conjugates_right, rights[i]);
            sum = multiply_add(promote<Sum>(lefts_[i]), promote<Sum>(right), sum);
        }
        value =
            demote<T>(Coefficient<Sum>{promote<Sum>(factor_.value), factor_.is_real}.times(sum));
        return column;
    }

    bool fails;

private:
    [[nodiscard]] __device__ bool reads_values() const { return HasValues && !factor_.equals(0); }
    [[nodiscard]] __device__ int head(int i) const {
        return next_[i] < ends_[i] ? columns_[next_[i]] : exhausted;
    }

    const TermValues<T>& values_;
    Coefficient<T> factor_;
    Indices<int> columns_;
    int last_ = -1;
    int next_[merged_rows], ends_[merged_rows], heads_[merged_rows];
    T lefts_[merged_rows] = {};
};

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(merge_threads, 8) void count_merged_kernel(SortedTask<T> argument,
                                                                             int longest) {
    await_previous_kernel();
    const SortedTask<T>& task = platform::argument_at<0>(argument);
    if (grid_index() >= task.rows || task.gate.is_open()) return;
    RowMerge<T, false> merge(task, grid_index(), longest);
    int count = 0;
    for (T unused{}; merge.take(unused) != merge.exhausted;) ++count;
    platform::in_device_memory(task.counts)[grid_index()] = count;
    if (merge.fails) task.gate.open();
}

template <class T, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(merge_threads, sizeof(T) <= 8 ? 4 : 3) void write_merged_kernel(
    SortedTask<T> argument, int longest) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const SortedTask<T>& task = platform::argument_at<0>(argument);
    if (wave_any(task.gate.is_open())) return;
    auto& batches = *shared_memory<MergeBatches<T>>();
    const int own = thread_index();
    const int64_t row = grid_index();
    EntryRange entries =
        row < task.rows ? EntryRange{task.offsets[row], task.offsets[row + 1]} : EntryRange{};
    RowMerge<T, true> merge(task, row, longest);
    for (int size = merge_batch; wave_any(size == merge_batch); entries.begin += size) {
#pragma unroll 1
        for (size = 0; size < merge_batch; ++size) {
            T value{};
            const int column = merge.take(value);
            if (column == merge.exhausted) break;
            batches.columns[own][size] = column;
            batches.values[own][size] = value;
        }
        batches.first_entries[own] = entries.begin;
        batches.sizes[own] = at_most(size, at_least(0, entries.size()));
        wave_barrier();
        const int place = own % merge_batch;
#pragma unroll 2
        for (int pass = 0; pass < merge_batch; ++pass) {
            const int from = own - place + pass;
            if (place < batches.sizes[from])
                merge.fails |=
                    !task.write(batches.first_entries[from] + place, batches.columns[from][place],
                                batches.values[from][place]);
        }
        wave_barrier();
    }
    if (merge.fails || entries.size() != 0) task.gate.open();
}

inline bool suits_sorted_product(const Device& device, const TermPatterns& patterns, int64_t rows) {
    const SpgemmTuning& tuning = spgemm_tuning.on(device);
    const TermPattern& term = patterns.terms[0];
    return patterns.count == 1 && term.has_left() && term.mean_left() <= merged_rows &&
           term.mean_right() <= static_cast<float>(tuning.mean_right_row) &&
           rows >= tuning.merged_rows * device.processors;
}

template <class T>
void launch_sorted_product(const Context& context, const SortedTask<T>& task) {
    const int longest = spgemm_tuning.on(context.device).longest_right_row;
    const int64_t blocks = ceil_div(task.rows, merge_threads);
    if (task.counts != nullptr) {
        // Counting needs no values, so one type's kernel serves all.
        const SortedTask<float> counting{
            {task.patterns, {}, task.gate, task.rows, task.offsets, task.columns, nullptr},
            task.counts,
            false,
            false};
        return launch(context, count_merged_kernel<float>, {blocks, merge_threads}, counting,
                      longest);
    }
    with_wavefront(context, [&]<int Lanes>() {
        launch(context, write_merged_kernel<T, Lanes>,
               {blocks, merge_threads, sizeof(MergeBatches<T>)}, task, longest);
    });
}

}  // namespace waveblas
