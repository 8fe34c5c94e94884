// `y = alpha * a * x + beta * y` with `a` in CSR, in one launch and with every sum in a fixed
// order.
//
// A wavefront owns a share, and needs no other until it meets a cut line. In each step its lanes
// leave their products in shared memory; each then adds up a *run* of consecutive ones, starting
// again after every line; and a lane for each line writes its sum.
#pragma once

#include "sparse/spmv/shares.hpp"
#include "sparse/spmv/spmv_operands.hpp"

namespace waveblas {

/// Where the pieces of cut lines meet. Each array has an element for each share and column.
template <class Sum>
struct CutLines {
    Sum* heads = nullptr;          ///< Of the cut line that ends in the share.
    Sum* tails = nullptr;          ///< Of the one that runs past its end.
    unsigned* arrivals = nullptr;  ///< For the one that starts in it.
};

template <class Input, class Y>
struct RowProduct {
    Input input;
    SpmvOutput<Y> output;
    SharePath path;
    Divider columns;
    CutLines<Compute<Y>> cut;
    int64_t prefetch_step;  ///< The mean entries in a share, or zero if they are too few.
};

/// A wavefront's shared memory.
template <class Sum, int Lanes>
struct Runs {
    /// Odd, so that runs start in different banks.
    static constexpr int length = sizeof(Sum) <= 4 ? 9 : sizeof(Sum) <= 8 ? 7 : 3;

    Sum terms[length * Lanes];  ///< Products. Each line's last is then replaced by its sum.
    unsigned line_ends[Lanes];  ///< For each run, a bit for each entry that is a line's last.

    __device__ void mark_end(uint16_t entry) {
        atomicOr(&line_ends[entry / length], 1U << entry % length);
    }

    /// Takes and returns the sum of the line that is `open` between steps.
    __device__ Sum add_up(Sum open) {
        const int lane = lane_index<Lanes>();
        Sum* const run = terms + lane * length;
        const unsigned ends = line_ends[lane];
        line_ends[lane] = 0;
        Sum sum = lane == 0 ? open : Sum{};
#pragma unroll
        for (int i = 0; i < length; ++i) {
            sum = sum + run[i];
            if ((ends >> i & 1) == 0) continue;
            run[i] = sum;
            sum = {};
        }
        // The run's first line may have begun in earlier ones.
        sum = wave_segmented_sum<Lanes>(sum, ends != 0);
        const Sum earlier = wave_shuffle(sum, lane - 1);
        if (lane > 0 && ends != 0) run[lowest_bit(ends)] = earlier + run[lowest_bit(ends)];
        return wave_shuffle(sum, Lanes - 1);
    }
};

template <class Input, class Y, int Lanes>
class RowShare {
    using Sum = Compute<Y>;
    using Int = typename Input::Int;
    static constexpr int run = Runs<Sum, Lanes>::length;

public:
    __device__ RowShare(const RowProduct<Input, Y>& product, int64_t number, int64_t column)
        : product_(product),
          column_(column),
          slot_(column * product.path.shares + number),
          combine_(product.output.combination()),
          border_(product.path.template find_borders<Int, Lanes>(number)),
          share_(product.path, border_),
          y_(product.output.template from<Int>(share_.first_line, column)) {}

    __device__ void compute() const {
        if (!combine_.has_first() && combine_.beta.equals(1)) return;
        const uint64_t cuts = wave_ballot(border_.cuts());
        const Sum open = sum_lines((cuts & 1) != 0);
        if (cuts != 0) join_cut_lines(open);
    }

private:
    __device__ static int lane() { return lane_index<Lanes>(); }

    /// Returns the sum of the entries after the last line that ends.
    [[nodiscard]] __device__ Sum sum_lines(bool first_is_cut) const {
        const Input& input = product_.input;
        const StepReader<Input, run, Lanes> entries(input, share_.origin, share_.begin, share_.end);
        const auto x = input.x_from(-input.positions.base(), column_);
        auto& runs = shared_memory<Runs<Sum, Lanes>>()[thread_index() / Lanes];
        runs.line_ends[lane()] = 0;

        Sum open{};
        auto step = entries.load(0);
        auto window = share_.window(0);
        for (int first = 0;; first += run * Lanes) {
            typename Input::Element elements[run] = {};
#pragma unroll
            for (int i = 0; i < run; ++i) {
                if (entries.has(first, i)) elements[i] = x[step.positions[i]];
            }
            wave_barrier();  // The line ends are clear, and the last step's sums have been read.
            const int limit = first + run * Lanes;
            const int next_line =
                share_.for_each_line(window, limit, [&](int /*line*/, int start, int stop) {
                    if (stop > start) runs.mark_end(stop - 1 - first);
                });
            const auto next_window = share_.window(next_line);
#pragma unroll
            for (int i = 0; i < run; ++i)
                runs.terms[i * Lanes + lane()] = input.product(step.values[i], elements[i]);
            step = entries.load(limit);  // It arrives while this one is added up.

            wave_barrier();
            open = runs.add_up(open);
            wave_barrier();
            share_.for_each_line(window, limit, [&](int line, int start, int stop) {
                const Sum sum = stop > start ? runs.terms[stop - 1 - first] : Sum{};
                if (line == 0 && first_is_cut) {
                    platform::in_device_memory(product_.cut.heads)[slot_] = sum;
                } else {
                    SpmvOutput<Y>::store(combine_, sum, y_[line]);
                }
            });
            if (limit >= share_.end) return open;
            window = next_window;
        }
    }

    /// The last wavefront to finish its piece of a line adds them all up. Lane 0 reports for the
    /// share's first line, and lane 1 for its last.
    __device__ void join_cut_lines(Sum open) const {
        const int64_t first_slot = column_ * product_.path.shares;
        Sum* const tails = platform::in_device_memory(product_.cut.tails);
        const bool reports = border_.cuts() && (lane() == 1 || (lane() == 0 && share_.lines > 0));
        if (reports && lane() == 1) tails[slot_] = open;
        const uint64_t last_to_arrive = wave_arrives_last(
            reports,
            platform::in_device_memory(product_.cut.arrivals) + first_slot + border_.first_piece,
            border_.last_piece - border_.first_piece + 1);
#pragma unroll 1
        for (int side = 0; side < 2; ++side) {
            if ((last_to_arrive >> side & 1) == 0) continue;
            const int last = wave_shuffle(border_.last_piece, side);
            Sum sum = lane() == 0
                          ? platform::in_device_memory(product_.cut.heads)[first_slot + last]
                          : Sum{};
#pragma unroll 1
            for (int piece = wave_shuffle(border_.first_piece, side) + lane(); piece < last;
                 piece += Lanes) {
                sum = sum + tails[first_slot + piece];
            }
            sum = wave_sum<Lanes>(sum);
            if (lane() == 0) SpmvOutput<Y>::store(combine_, sum, y_[side * share_.lines]);
        }
    }

    const RowProduct<Input, Y>& product_;
    int64_t column_;
    int64_t slot_;
    LinearCombination<Sum> combine_;
    Border border_;
    Share<Lanes> share_;
    Strided<Y, Int> y_;
};

/// The schedule counts on six blocks, which wide positions leave too few registers.
template <class Input>
constexpr int resident_row_blocks = sizeof(typename Input::Int) == sizeof(int) ? 6 : 3;

template <class Input, class Y, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(share_threads, resident_row_blocks<Input>) void spmv_rows_kernel(
    RowProduct<Input, Y> given) {
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const auto& product = platform::argument_at<0>(given);
    // Neighbouring wavefronts take the columns of one share, and so find its entries in the
    // cache.
    const auto [share, column] = product.columns.divide(wave_index<Lanes>());

    // Memory would idle while the previous kernel ends, and during the search. Even if this
    // guess misses the share's start, a neighbour wants those entries.
    const bool has_share = share < product.path.shares;
    if (has_share && product.prefetch_step > 0)
        product.input.template prefetch<Lanes>(share * product.prefetch_step);
    await_previous_kernel();
    if (has_share) RowShare<Input, Y, Lanes>(product, share, column).compute();
}

}  // namespace waveblas
