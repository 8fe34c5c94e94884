// gemmi's inner loop: a group of lanes works through consecutive entries, across line ends.
#pragma once

#include "device/wave.hpp"
#include "sparse/products/gemmi/gemmi_operands.hpp"

namespace waveblas {

/// The entries of one batch, in shared memory.
template <class Operands>
struct StagedBatch {
    static constexpr int size = Operands::loads_in_flight;
    Pack<typename Operands::Column, size> columns;
    Pack<Compute<typename Operands::Value>, size> values;
};

struct NoOrigin {
    constexpr int operator*() const { return 0; }
};

/// A group's entries `[begin, end)`, counted from `*origin`. Each lane loads one of them, which
/// coalesces, and passes it to the others through `staging`. Every lane of the wavefront must take
/// part in a sum, which is of `value * a[rows, column]` in stored order.
template <class Operands, class Origin = const int64_t*>
class EntryStream {
    using Sums = typename Operands::Sums;
    using LaneRows = typename Operands::LaneRows;
    using Batch = StagedBatch<Operands>;
    static constexpr int batch_size = Batch::size;
    using Loaded = typename Operands::Rows[batch_size];
    using Values = decltype(Batch::values);

public:
    /// Requests the first entries, so the caller can do something useful while they arrive.
    __device__ EntryStream(const Operands& operands, Origin origin, int begin, int end,
                           int group_size, void* staging)
        : operands_(&operands),
          origin_(origin),
          staged_(static_cast<Batch*>(staging)),
          next_(begin),
          end_(end),
          group_size_(group_size) {
        request();
    }

    __device__ Sums sum(const LaneRows& a_rows) {
        Sums sums{};
        for_each_batch(a_rows, [&](const Loaded& loaded, const Values& values, int entry) {
#pragma unroll
            for (int i = 0; i < batch_size; ++i) {
                if (i < end_ - entry) sums = Operands::accumulate(sums, loaded[i], values[i]);
            }
        });
        return sums;
    }

    /// After the entry before `stop`, hands the sums to `flush` and starts again. `flush` returns
    /// the next stop, or 0 after `end`, which must be the last.
    template <class Flush>
    __device__ void sum_between_stops(const LaneRows& a_rows, int stop, Flush flush) {
        Sums sums{};
        for_each_batch(a_rows, [&](const Loaded& loaded, const Values& values, int entry) {
            int left = stop - entry;
            if (left > batch_size) {
#pragma unroll
                for (int i = 0; i < batch_size; ++i)
                    sums = Operands::accumulate(sums, loaded[i], values[i]);
                return;
            }
#pragma unroll
            for (int i = 0; i < batch_size; ++i) {
                sums = Operands::accumulate(sums, loaded[i], values[i]);
                if (left != i + 1) continue;
                stop = flush(sums, entry + left);
                left = stop - entry;
                sums = {};
            }
        });
    }

private:
    /// Calls `body(columns of a, values, first entry)`.
    template <class Body>
    __device__ void for_each_batch(const LaneRows& a_rows, Body body) {
        Batch& mine = staged_[threadIdx.x / batch_size];
        const Batch* const first = &staged_[(threadIdx.x - lane()) / batch_size];
        while (wave_any(next_ < end_)) {
            mine.columns.set(threadIdx.x % batch_size, column_ - operands_->b.positions.base());
            mine.values.set(threadIdx.x % batch_size,
                            conjugate_if(operands_->conjugate_values, widen(value_)));
            wave_barrier();
            int entry = next_;
            next_ = at_most(end_, next_ + group_size_);
            request();
#pragma unroll 1
            for (const Batch* batch = first; entry < next_; entry += batch_size, ++batch) {
                const auto columns = batch->columns;
                Loaded loaded;
#pragma unroll
                for (int i = 0; i < batch_size; ++i)
                    loaded[i] = operands_->load(a_rows, columns[i]);
#ifdef WAVEBLAS_BEFORE_HOPPER
                body(loaded, batch->values, entry);  // A copy in registers would spill.
#else
                body(loaded, Values(batch->values), entry);
#endif
            }
            wave_barrier();
        }
    }

    [[nodiscard]] __device__ int lane() const { return thread_index() & (group_size_ - 1); }

    /// The last entry pads the last batch. Loading its column again is cheaper than masking.
    __device__ void request() {
        if (next_ >= end_) return;
        const int64_t entry = *origin_ + at_most(end_ - 1, next_ + lane());
        column_ = operands_->b.positions.template stored<typename Operands::Column>(entry);
        value_ = platform::in_device_memory(operands_->b.values)[entry];
    }

    const Operands* operands_;
    Origin origin_;  ///< Points to shared memory: there is no register to spare.
    Batch* staged_;
    int next_;
    int end_;
    int group_size_;
    typename Operands::Column column_ = 0;
    typename Operands::Value value_{};
};

}  // namespace waveblas
