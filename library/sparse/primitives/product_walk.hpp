// The skeleton of kernels that visit the products of a long row.
//
// A wavefront loads a left entry for each lane, and numbers the products of all of them with a
// scan. It then takes those a lane each, so that no lane idles, however uneven the rows are.
#pragma once

#include "device/teams.hpp"
#include "sparse/primitives/term_pattern.hpp"

namespace waveblas {

/// Lives in a wavefront's shared memory. An `Int` holds any column.
template <int Lanes, class Int>
class ProductWalk {
public:
    /// With 64 lanes, the masks of more products would spill AMD's scalar registers.
    using Round = Products<Int, int64_t, 128 / Lanes>;

    /// Calls `body(Round)` with all lanes, in the order of the entries. `narrowed(range)`
    /// may leave out right entries. This is number `wave` of the `waves` that share the row.
    template <class Narrow, class Body>
    __device__ void for_each(const TermPattern& term, int64_t row, int wave, int waves,
                             Narrow narrowed, Body body) {
        const int lane = lane_index<Lanes>();
        const EntryRange left = term.left_of(row);
        // They share out the left entries if there are enough, and else the products of each.
        const bool splits_left = left.size() >= waves * Lanes;
        const int left_wave = splits_left ? wave : 0, left_waves = splits_left ? waves : 1;
        const int right_wave = wave - left_wave, right_waves = waves + 1 - left_waves;
        for (int64_t first = left.begin + left_wave * Lanes; first < left.end;
             first += left_waves * Lanes) {
            const EntryRange range =
                first + lane < left.end ? narrowed(term.right_of(first + lane)) : EntryRange{};
            const int64_t stop = wave_inclusive_sum<Lanes>(range.size());
            for (int64_t earlier = 0; wave_any(earlier < stop); earlier += most_numbers) {
                wave_barrier();
                stops_[lane] = at_most(most_numbers, at_least(0, stop - earlier));
                shifts_[lane] = range.end - stop + earlier;
                wave_barrier();
                const int total = stops_[Lanes - 1];
                for (int done = right_wave * round; done < total; done += right_waves * round)
                    body(products_from(term, first, done + lane, total));
            }
        }
    }

private:
    static constexpr int count = Round::count, round = count * Lanes;
    /// Products are numbered this many at a time, in 32 bits.
    static constexpr int most_numbers = 1 << 30;

    [[nodiscard]] __device__ Round products_from(const TermPattern& term, int64_t first_left,
                                                 int first_number, int total) const {
        Round products{first_left, {}, {}, {}};
#pragma unroll
        for (int leap = Lanes / 2; leap > 0; leap /= 2) {
#pragma unroll
            for (int i = 0; i < count; ++i)
                products.lefts[i] +=
                    stops_[products.lefts[i] + leap - 1] <= first_number + i * Lanes ? leap : 0;
        }
#pragma unroll
        for (int i = 0; i < count; ++i) {
            const int number = first_number + i * Lanes;
            const int64_t right = shifts_[products.lefts[i]] + number;
            products.rights[i] = number < total ? right : -1;
        }
        term.load_columns(products.rights, products.columns);
        return products;
    }

    // For each lane's left entry.
    int stops_[Lanes];       ///< The number of the first product after its own.
    int64_t shifts_[Lanes];  ///< From the number of a product to its right entry.
};

}  // namespace waveblas
