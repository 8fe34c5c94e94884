// `y = alpha * a * x + beta * y` with `a` in CSR, in one launch and with every sum in a fixed
// order.
//
// A wavefront owns a share, and needs no other until it meets a cut line. It works in *steps*:
// its lanes multiply interleaved entries, so that their loads coalesce; each then adds up a *run*
// of consecutive products, starting again after every line; and a lane for each line writes its
// sum.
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
};

/// A wavefront's shared memory.
template <class Sum, int Lanes>
struct RowStep {
    static constexpr int run =
        sizeof(Sum) <= 8 ? 7 : 3;  ///< Odd, so that runs start in different banks.
    static constexpr int entries = run * Lanes;

    Sum terms[entries];         ///< Products, and then the sums of their lines so far.
    unsigned line_ends[Lanes];  ///< For each run, a bit for each entry that is a line's last.
};

template <class Input, class Y, int Lanes>
class RowShare {
    using Sum = Compute<Y>;
    using Step = RowStep<Sum, Lanes>;
    using X = typename Input::Element;

    /// From the lane's first on. `x` takes indices as they are stored.
    struct Entries {
        Strided<uint32_t> indices;
        const typename Input::Value* values;
        Strided<X> x;
    };

public:
    __device__ RowShare(const RowProduct<Input, Y>& product, int64_t number, int64_t column)
        : product_(product),
          number_(number),
          column_(column),
          step_(shared_memory<Step>()[thread_index() / Lanes]) {}

    __device__ void run() const {
        const LinearCombination<Sum> combine = product_.output.combination();
        const Share share = product_.path.template find<Lanes>(number_);
        if (!combine.has_first() && combine.beta.equals(1)) return;
        const ShareLines<Lanes> lines(product_.path, share);
        const Input& input = product_.input;
        const int64_t origin = share.begin.entry + lane();
        const Entries entries{
            input.positions.low_words(origin),
            platform::settled(input.values + origin),
            {input.column_of_x(column_) - input.positions.base() * input.increment,
             static_cast<int>(input.increment)}};
        Y* const y = platform::settled(product_.output.at(share.begin.line, column_));

        Sum open{};
        for (int first = 0, line = 0; first < lines.entries || line < lines.count;
             first += Step::entries) {
            const int end = at_most(lines.entries, first + Step::entries);
            lines.prefetch(line + 8 * lane());
            step_.line_ends[lane()] = 0;
            if (input.is_narrow) {
                multiply(entries, first, end - lane());
            } else {
                multiply_far_apart(origin + first, end - lane() - first);
            }
            wave_barrier();
            lines.for_each_until(end, line, [&](int /*line*/, int stop) {
                const auto last = static_cast<uint16_t>(stop - 1 - first);
                if (stop > first)
                    atomicOr(&step_.line_ends[last / Step::run], 1U << last % Step::run);
            });
            wave_barrier();
            open = add_runs(open);
            wave_barrier();
            line = lines.for_each_until(end, line, [&](int ended, int stop) {
                const Sum sum = stop == lines.start(ended) ? Sum{} : step_.terms[stop - 1 - first];
                if (ended == 0 && share.begin.cuts) {
                    of_share(product_.cut.heads, number_) = sum;
                } else {
                    SpmvOutput<Y>::store(combine, sum, y + ended * product_.output.increment);
                }
            });
            wave_barrier();
        }

        if (share.end.cuts && lane() == 0) of_share(product_.cut.tails, number_) = open;
        if (share.begin.cuts && lines.count > 0) join(share.begin.line, combine);
        if (share.end.cuts) join(share.begin.line + lines.count, combine);
    }

private:
    __device__ static int lane() { return lane_index<Lanes>(); }

    template <class T>
    [[nodiscard]] __device__ T& of_share(T* array, int64_t number) const {
        return platform::in_device_memory(array)[column_ * product_.path.shares + number];
    }

    /// Fills the step with the products of the entries `[first, end)`, and then zeros.
    __device__ void multiply(const Entries& entries, int first, int end) const {
        int indices[Step::run] = {};
        typename Input::Value values[Step::run] = {};
        X elements[Step::run] = {};
        const Strided<uint32_t> step_indices = entries.indices.from(first);
#pragma unroll
        for (int i = 0; i < Step::run; ++i) {
            if (i * Lanes >= end - first) continue;
            indices[i] = static_cast<int>(step_indices[i * Lanes]);
            values[i] = (entries.values + first)[i * Lanes];
        }
#pragma unroll
        for (int i = 0; i < Step::run; ++i) {
            if (i * Lanes < end - first) elements[i] = entries.x[indices[i]];
        }
#pragma unroll
        for (int i = 0; i < Step::run; ++i)
            step_.terms[i * Lanes + lane()] = product_.input.product(values[i], elements[i]);
    }

    /// The same, for an `x` that needs 64-bit offsets.
    __device__ void multiply_far_apart(int64_t origin, int count) const {
        const Input& input = product_.input;
#pragma unroll 1
        for (int i = 0; i < Step::entries; i += Lanes) {
            step_.terms[i + lane()] =
                i < count
                    ? input.product(
                          platform::in_device_memory(input.values)[origin + i],
                          input.column_of_x(column_)[input.positions[origin + i] * input.increment])
                    : Sum{};
        }
    }

    /// Turns each product into the sum of its line so far. Takes and returns that of the line
    /// which is `open` between steps.
    [[nodiscard]] __device__ Sum add_runs(Sum open) const {
        Sum* const run = step_.terms + lane() * Step::run;
        const unsigned ends = step_.line_ends[lane()];
        Sum products[Step::run];
#pragma unroll
        for (int i = 0; i < Step::run; ++i) products[i] = run[i];
        const auto add_run = [&](Sum sum, bool keeps) {
#pragma unroll
            for (int i = 0; i < Step::run; ++i) {
                sum = sum + products[i];
                if ((ends >> i & 1) == 0) continue;
                if (keeps) run[i] = sum;
                sum = {};
            }
            return sum;
        };
        const Sum after =
            wave_segmented_sum<Lanes>(add_run(lane() == 0 ? open : Sum{}, false), ends != 0);
        const Sum before = wave_shuffle(after, at_least(0, lane() - 1));
        add_run(lane() == 0 ? open : before, true);
        return wave_shuffle(after, Lanes - 1);
    }

    /// The last wavefront to finish its piece of a cut line adds them all up.
    __device__ void join(int64_t line, const LinearCombination<Sum>& combine) const {
        const SharePath& path = product_.path;
        const int64_t first = path.share_of(line, path.offsets[line]);
        const int64_t last = path.share_of(line, path.offsets[line + 1] - 1);
        if (!is_last_wave_to_arrive<Lanes>(&of_share(product_.cut.arrivals, first),
                                           last - first + 1))
            return;
        Sum sum = lane() == 0 ? of_share(product_.cut.heads, last) : Sum{};

#pragma unroll 1
        for (int64_t number = first + lane(); number < last; number += Lanes) {
            sum = sum + of_share(product_.cut.tails, number);
        }
        sum = wave_sum<Lanes>(sum);
        if (lane() == 0) SpmvOutput<Y>::store(combine, sum, product_.output.at(line, column_));
    }

    const RowProduct<Input, Y>& product_;
    int64_t number_;
    int64_t column_;
    Step& step_;
};

template <class Input, class Y, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(share_threads,
                                  (sizeof(Y) <= 4 ? 8
                                   : sizeof(Y) <= 8
                                       ? 6
                                       : 4)) void spmv_rows_kernel(RowProduct<Input, Y> given) {
    if constexpr (platform::targets_wavefront(Lanes)) {
        const auto& product = platform::argument_at<0>(given);
        // Neighbouring wavefronts take the columns of one share, and so find its entries in the
        // cache.
        const auto [share, column] = product.columns.divide(wave_index<Lanes>());
        await_previous_kernel();
        if (share < product.path.shares) RowShare<Input, Y, Lanes>(product, share, column).run();
    } else {
        __builtin_trap();
    }
}

}  // namespace waveblas
