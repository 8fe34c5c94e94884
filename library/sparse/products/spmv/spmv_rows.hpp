// `y = alpha * a * x + beta * y` with `a` in CSR, in one launch and with every sum in a fixed
// order.
//
// A wavefront owns a partition, and needs no other until it meets a split line. In each step its
// lanes leave their products in shared memory; each then adds up a *run* of consecutive ones,
// starting again after every line; and a lane for each line writes its sum.
#pragma once

#include "device/partial_sums.hpp"
#include "sparse/products/spmv/merge_path.hpp"
#include "sparse/products/spmv/spmv_operands.hpp"
#include "sparse/products/spmv/spmv_runs.hpp"

namespace waveblas {

/// Where the segments of split lines meet. Each array has an element for each partition and column,
/// and is zero before the launch and after it.
template <class Sum>
struct SplitLines {
    PostedSum<Sum>* heads = nullptr;  ///< Of the split line that ends in the partition.
    PostedSum<Sum>* tails = nullptr;  ///< Of the one that runs past its end.
    unsigned* arrivals = nullptr;     ///< For the one that starts in it.
};

/// A GPU deals the first blocks round its processors. This order gives those that meet on one
/// processor neighbouring lines, whose elements of `x` then share its cache.
class BlockOrder {
public:
    BlockOrder(int64_t blocks, int processors, int resident)
        : processors_(processors), turns_(at_most(resident, blocks / processors)) {}

    [[nodiscard]] __device__ int64_t place_of(int64_t block) const {
        if (block >= turns_ * processors_.divisor()) return block;
        const auto [turn, processor] = processors_.divide(static_cast<int>(block));
        return processor * turns_ + turn;
    }

private:
    Divider32 processors_;
    int turns_;
};

template <class Input, class Y>
struct RowProduct {
    Input input;
    SpmvOutput<Y> output;
    MergePath path;
    Divider columns;
    BlockOrder order;
    SplitLines<Compute<Y>> split;
    int64_t prefetch_step;  ///< The mean entries in a partition, or zero if they are too few.
};

template <class Input, class Y, int Lanes>
class RowPartition {
    using Sum = Compute<Y>;
    using Int = typename Input::Int;
    static constexpr int run = Runs<Sum, Lanes>::length;

public:
    __device__ RowPartition(const RowProduct<Input, Y>& product, int64_t number, int64_t column)
        : product_(product),
          column_(column),
          slot_(column * product.path.partitions + number),
          combine_(product.output.combination()),
          boundary_(product.path.template find_boundaries<Int, Lanes>(number)),
          first_segment_(boundary_.first_segment - static_cast<int>(number)),
          last_segment_(boundary_.last_segment - static_cast<int>(number)),
          partition_(product.path, boundary_),
          y_(product.output.template from<Int>(partition_.first_line, column)) {}

    __device__ void compute() const {
        if (!combine_.has_first() && combine_.beta.equals(1)) return;
        const uint64_t splits = wave_ballot(boundary_.splits());
        const Sum open = sum_lines((splits & 1) != 0);
        if (splits != 0) join_split_lines(open);
    }

private:
    __device__ static int lane() { return lane_index<Lanes>(); }

    /// Returns the sum of the entries after the last line that ends.
    [[nodiscard]] __device__ Sum sum_lines(bool first_is_split) const {
        const Input& input = product_.input;
        const StepReader<Input, run, Lanes> entries(input, partition_.origin, partition_.begin,
                                                    partition_.end);
        const auto x = input.x_from(-input.positions.base(), column_);
        auto& runs = shared_memory<Runs<Sum, Lanes>>()[thread_index() / Lanes];
        runs.line_ends[lane()] = 0;

        Sum open{};
        auto step = entries.load(0);
        auto window = partition_.window(0);
        for (int first = 0;; first += run * Lanes) {
            const auto gathered = entries.gather(step, first, x);
            wave_barrier();  // The line ends are clear, and the last step's sums have been read.
            const int limit = first + run * Lanes;
            const int next_line =
                partition_.for_each_line(window, limit, [&](int /*line*/, int start, int stop) {
                    if (stop > start) runs.mark_end(stop - 1 - first);
                });
            if (next_line == window.first) {
                // No line ends in the step, so its products need not meet in shared memory.
                const Sum own = entries.sum(input, step, gathered);
                step = entries.load(limit);
                open = open + wave_sum<Lanes>(own);
                if (limit >= partition_.end) return open;
                continue;
            }
            const auto next_window = partition_.window(next_line);
#pragma unroll
            for (int i = 0; i < run; ++i)
                runs.terms[i * Lanes + lane()] =
                    input.product(step.values[i], gathered.elements[i]);
            step = entries.load(limit);  // It arrives while this one is added up.

            wave_barrier();
            open = runs.add_up(open);
            wave_barrier();
            partition_.for_each_line(window, limit, [&](int line, int start, int stop) {
                const Sum sum = stop > start ? runs.terms[stop - 1 - first] : Sum{};
                if (line == 0 && first_is_split) {
                    platform::in_device_memory(product_.split.heads)[slot_].post(sum);
                } else {
                    SpmvOutput<Y>::store(combine_, sum, y_[line]);
                }
            });
            if (limit >= partition_.end) return open;
            window = next_window;
        }
    }

    /// The last wavefront to finish its segment of a line adds them all up. Lane 0 reports for the
    /// partition's first line, and lane 1 for its last.
    __device__ void join_split_lines(Sum open) const {
        auto* const heads = platform::in_device_memory(product_.split.heads) + slot_;
        auto* const tails = platform::in_device_memory(product_.split.tails) + slot_;
        bool is_last = false;
        if (first_segment_ != last_segment_ &&
            (lane() == 1 || (lane() == 0 && partition_.lines > 0))) {
            if (lane() == 1) tails->post(open);
            unsigned& arrivals =
                platform::in_device_memory(product_.split.arrivals)[slot_ + first_segment_];
            is_last = static_cast<int>(atomicAdd(&arrivals, 1U)) == last_segment_ - first_segment_;
            if (is_last) arrivals = 0;
        }
        const uint64_t last_to_arrive = wave_ballot(is_last);
#pragma unroll 1
        for (int side = 0; side < 2; ++side) {
            if ((last_to_arrive >> side & 1) == 0) continue;
            const int last = wave_shuffle(last_segment_, side);
            Sum sum{};
#pragma unroll 1
            for (int segment = wave_shuffle(first_segment_, side) + lane(); segment <= last;
                 segment += Lanes)
                sum = sum + (segment < last ? tails : heads)[segment].take();
            sum = wave_sum<Lanes>(sum);
            if (lane() == 0) SpmvOutput<Y>::store(combine_, sum, y_[side * partition_.lines]);
        }
    }

    const RowProduct<Input, Y>& product_;
    int64_t column_;
    int64_t slot_;
    LinearCombination<Sum> combine_;
    Boundary boundary_;
    int first_segment_, last_segment_;  ///< The boundary's, counted from this partition.
    Partition<Lanes> partition_;
    Strided<Y, Int> y_;
};

/// Of the largest size. Two only just fit in Hopper's registers, and on other NVIDIA chips some
/// types would spill.
template <class Input, class Y>
constexpr int row_blocks(int sm) {
    const bool would_spill = sm >= 110 || (sm != 90 && is_complex_v<Y>);
    return would_spill ? 1 : resident_blocks<Input> * partition_threads / most_partition_threads;
}

template <class Input, class Y, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    most_partition_threads,
    (row_blocks<Input, Y>(platform::sm))) void spmv_rows_kernel(RowProduct<Input, Y> given) {
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const auto& product = platform::argument_at<0>(given);
    // Neighbouring wavefronts take the columns of one partition, and so find its entries in the
    // cache.
    const int64_t shift = product.order.place_of(block_index()) - block_index();
    const auto [partition, column] =
        product.columns.divide(wave_index<Lanes>() + shift * (blockDim.x / Lanes));

    // Memory would idle while the previous kernel ends, and during the search. Even if this
    // guess misses the partition's start, a neighbour wants those entries.
    const bool has_partition = partition < product.path.partitions;
    if (has_partition && product.prefetch_step > 0)
        product.input.template prefetch<Lanes>(partition * product.prefetch_step);
    await_previous_kernel();
    if (has_partition) RowPartition<Input, Y, Lanes>(product, partition, column).compute();
}

}  // namespace waveblas
