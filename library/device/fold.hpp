// Reductions of vectors to one number for each member. A *fold* supplies the arithmetic:
//
//     Sum                                zero-initialised and combined with +
//     of(packs..., span)                 the sum of one widened pack of each vector
//     finish(sum, results, member)
#pragma once

#include "api/reduction.hpp"
#include "api/views.hpp"
#include "device/dense_view.hpp"
#include "device/line.hpp"
#include "device/reduce.hpp"

namespace waveblas {

/// The positions of a pack's elements. Zeros follow them.
struct PackSpan {
    int64_t first;
    int count;
};

/// A term is a pack of each vector.
template <class Fold, class T, int Vectors>
struct VectorReduction {
    using Sum = typename Fold::Sum;
    static constexpr int in_flight = 4 / Vectors;

    struct Packs {
        Pack<T> x;
        Pack<T> y;
    };

    /// The first `whole_terms` need no checks.
    struct Reader {
        Fold fold;
        Line<T> x;
        Line<T> y;
        int64_t terms;
        int64_t whole_terms;

        /// Adds a few terms, `step` apart. Unless they are `Whole`, some may lie past the end.
        template <bool Whole>
        [[nodiscard]] __device__ Sum add_round(Sum sum, int64_t first, int64_t step) const {
            Packs loaded[in_flight];
#pragma unroll
            for (int i = 0; i < in_flight; ++i) {
                const int64_t term =
                    Whole ? first + i * step : at_most(terms - 1, first + i * step);
                loaded[i] = {x.template load<Whole>(term),
                             Vectors == 2 ? y.template load<Whole>(term) : Pack<T>{}};
            }
#pragma unroll
            for (int i = 0; i < in_flight; ++i) {
                const int64_t term = first + i * step;
                if (Whole || term < terms) sum = sum + sum_of<Whole>(loaded[i], term);
            }
            return sum;
        }

        template <bool Whole>
        [[nodiscard]] __device__ Sum sum_of(const Packs& packs, int64_t term) const {
            const int64_t first = term * pack_width<T>;
            const PackSpan span{first,
                                Whole ? pack_width<T> : at_most(pack_width<T>, x.length - first)};
            if constexpr (Vectors == 2) {
                return fold.of(widen_pack(packs.x), widen_pack(packs.y), span);
            } else {
                return fold.of(widen_pack(packs.x), span);
            }
        }
    };

    [[nodiscard]] __device__ Reader read(int64_t member) const {
        const auto line = [&](const DenseView<T>& view) {
            return Line<T>{size > 0 ? view.at(member, 0, 0) : nullptr, view.row_stride, size};
        };
        const Line<T> first = line(x);
        const Line<T> second = Vectors == 2 ? line(y) : first;
        return {fold, first, second, ceil_div(size, pack_width<T>),
                at_most(first.whole_packs(), second.whole_packs())};
    }

    [[nodiscard]] __device__ Sum sum(int64_t member, int64_t first, int64_t step) const {
        const Reader reader = read(member);
        Sum total{};
#pragma unroll 1
        for (; first + (in_flight - 1) * step < reader.whole_terms; first += in_flight * step)
            total = reader.template add_round<true>(total, first, step);
#pragma unroll 1
        for (; first < reader.terms; first += in_flight * step)
            total = reader.template add_round<false>(total, first, step);
        return total;
    }

    __device__ void finish(int64_t member, const Sum& sum) const {
        fold.finish(sum, results, member);
    }

    Fold fold;
    DenseView<T> x;
    DenseView<T> y;
    int64_t size;
    void* results;
};

template <class T, int Vectors = 1, class Fold>
void launch_fold(Context& context, const ReductionCall& call, const Fold& fold) {
    const int64_t members = call.batch().count;
    const int64_t size = call.x.size;
    const DenseView<T> x(as_column(call.x));
    const DenseView<T> y(as_column(call.y));
    Scratch scratch(context);
    deliver(context, scratch, call.result, members, [&](void* results) {
        launch_reduction(context, scratch,
                         VectorReduction<Fold, T, Vectors>{fold, x, y, size, results},
                         {members, ceil_div(size, pack_width<T>), pack_bytes, Vectors});
    });
}

}  // namespace waveblas
