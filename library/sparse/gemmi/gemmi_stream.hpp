// gemmi's inner loop: a group of lanes works through consecutive entries, across line ends.
#pragma once

#include "device/wave.hpp"
#include "sparse/gemmi/gemmi_operands.hpp"

namespace waveblas {

/// The entries of one batch, in shared memory.
template <class Operands>
struct StagedBatch {
    static constexpr int size = Operands::loads_in_flight;
    Pack<typename Operands::Column, size> columns;
    Pack<Compute<typename Operands::Value>, size> values;
};

/// A group's entries `[begin, end)`, counted from `origin`. Each lane loads one of them, which
/// coalesces, and passes it to the others through shared memory.
template <class Operands>
class EntryStream {
    using Sums = typename Operands::Sums;
    static constexpr int batch_size = StagedBatch<Operands>::size;

public:
    /// Requests the first entries, so the caller can do something useful while they arrive.
    __device__ EntryStream(const Operands& operands, const int64_t& origin, int begin, int end,
                           int group_size)
        : operands_(operands), origin_(origin), next_(begin), end_(end), group_size_(group_size) {
        request();
    }

    /// Sums `value * a[rows, column]` in stored order. After the entry before `stop`, hands the
    /// sums to `flush` and starts again. `flush` returns the next stop, or 0 after `end`, which
    /// must be the last. Every lane of the wavefront must call this.
    template <class Flush>
    __device__ void sum(int64_t row, StagedBatch<Operands>* staged, int stop, Flush flush) {
        const char* const a_rows = operands_.a_rows(row);
        StagedBatch<Operands>& mine = staged[threadIdx.x / batch_size];
        const StagedBatch<Operands>* const first = &staged[(threadIdx.x - lane()) / batch_size];
        Sums sums{};

        while (wave_any(next_ < end_)) {
            mine.columns.set(threadIdx.x % batch_size, column_ - operands_.b.positions.base());
            mine.values.set(threadIdx.x % batch_size,
                            conjugate_if(operands_.conjugate_values, widen(value_)));
            wave_barrier();
            int entry = next_;
            next_ = at_most(end_, next_ + group_size_);
            request();

#pragma unroll 1
            for (const auto* batch = first; entry < next_; entry += batch_size, ++batch) {
                const auto columns = batch->columns;
                typename Operands::Rows loaded[batch_size];
#pragma unroll
                for (int i = 0; i < batch_size; ++i) loaded[i] = operands_.load(a_rows, columns[i]);
                const auto values = batch->values;
                if (stop - entry > batch_size) {
#pragma unroll
                    for (int i = 0; i < batch_size; ++i)
                        sums = Operands::accumulate(sums, loaded[i], values[i]);
                    continue;
                }
#pragma unroll
                for (int i = 0; i < batch_size; ++i) {
                    sums = Operands::accumulate(sums, loaded[i], values[i]);
                    if (entry + i + 1 != stop) continue;
                    stop = flush(sums, stop);
                    sums = {};
                }
            }
            wave_barrier();
        }
    }

private:
    [[nodiscard]] __device__ int lane() const { return thread_index() & (group_size_ - 1); }

    /// The last entry pads the last batch. What it adds after the last stop is never flushed.
    __device__ void request() {
        if (next_ >= end_) return;
        const int64_t entry = origin_ + at_most(end_ - 1, next_ + lane());
        column_ = operands_.b.positions.template stored<typename Operands::Column>(entry);
        value_ = operands_.b.values[entry];
    }

    const Operands& operands_;
    const int64_t& origin_;  ///< In shared memory: there is no register to spare.
    int next_;
    int end_;
    int group_size_;
    typename Operands::Column column_ = 0;
    typename Operands::Value value_{};
};

}  // namespace waveblas
