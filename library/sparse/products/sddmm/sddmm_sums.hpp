// The sums of sddmm's entries, if their terms are neighbours in both factors. Terms move in packs
// of `Width`.
#pragma once

#include "device/pack.hpp"
#include "device/teams.hpp"
#include "sparse/products/sddmm/sddmm_operands.hpp"

namespace waveblas {

/// Wider packs would leave too many lanes of a shared team without terms.
template <class T>
constexpr int shared_pack_width = at_most(2, pack_width<T>);
constexpr int own_run_bytes = 32;

template <int Width, class T>
__device__ Pack<T, Width> load_terms(const T* first) {
    if constexpr (Width == 1) {
        return single(*first);
    } else if constexpr (Width < pack_width<T>) {
        return __builtin_bit_cast(Pack<T, Width>, platform::load_whole<uint64_t>(first));
    } else {
        return load_aligned(first);
    }
}

/// A lane's share of `Step` terms of one line of a factor: a pack in each *run* of its team.
template <class T, int Width, int Step>
struct LineTerms {
    static constexpr int team = Width == 1 && Step > 32 ? 16 : 8;
    static constexpr int run = team * Width;
    static constexpr int runs = Step / run;
    /// Entries whose terms the registers hold at once.
    static constexpr int abreast = runs * Width * sizeof(T) <= 32 ? 4 : 2;

    Pack<T, Width> packs[runs] = {};

    /// With zeros past the `left` that there are from `first` on.
    __device__ void load(const T& first, int left) {
#pragma unroll
        for (int i = 0; i < runs; ++i) {
            if (i * run < left) packs[i] = load_terms<Width>(&first + i * run);
        }
    }

    [[nodiscard]] __device__ T times(bool conjugates, const LineTerms& other) const {
        T sum{};
#pragma unroll
        for (int i = 0; i < runs * Width; ++i)
            sum = multiply_add(conjugate_if(conjugates, packs[i / Width][i % Width]),
                               other.packs[i / Width][i % Width], sum);
        return sum;
    }
};

template <int Width, int Step, class T>
__device__ T sum_in_steps(const Sampling<T>& sampling, int row, int column) {
    using Terms = LineTerms<T, Width, Step>;
    constexpr int abreast = Terms::abreast;
    // Else the set-up of every kind of step would stay in registers, from one call to the next.
    const auto thread = static_cast<int>(platform::settled(thread_index()));
    const int rank = thread & (Terms::team - 1), terms = static_cast<int>(sampling.terms);
    // a * conj(b) = conj(conj(a) * b)
    const bool conjugates = sampling.a.conjugates != sampling.b.conjugates;
    T total{};
#pragma unroll 1
    for (int first = 0; first < terms; first += Step) {
        const int term = first + rank * Width;
        const Strided<const T, int> a(sampling.a.data + term, sampling.a.line_stride),
            b(sampling.b.data + term, sampling.b.line_stride);
        Terms left;
        int left_row = -1;
#pragma unroll 1
        for (int done = 0; done < Terms::team; done += abreast) {
            const int owner = thread - rank + done;
            Terms right[abreast];
            int rows[abreast];
#pragma unroll
            for (int i = 0; i < abreast; ++i) {
                right[i].load(b[wave_shuffle(column, owner + i)], terms - term);
                rows[i] = wave_shuffle(row, owner + i);
            }
            T sums[abreast];
#pragma unroll
            for (int i = 0; i < abreast; ++i) {
                if (rows[i] != left_row) left.load(a[rows[i]], terms - term);
                left_row = rows[i];
                sums[i] = left.times(conjugates, right[i]);
            }
            const T sum = team_sums<Terms::team>(sums);
            if ((rank & -abreast) == done) total = total + sum;
        }
    }
    return conjugate_if(sampling.b.conjugates, total);
}

/// Gives each lane the sum for its `row` and `column`. A team shares the sums of its lanes, and so
/// reads whole sectors. Each step waits for memory, so one is made as long as the sum if it can be.
template <int Width, class T>
__device__ T sum_in_shared_team(const Sampling<T>& sampling, int row, int column) {
    if (sampling.terms <= 16) return sum_in_steps<Width, 16>(sampling, row, column);
    if (sampling.terms <= 32) return sum_in_steps<Width, 32>(sampling, row, column);
    if (sampling.terms <= 48) return sum_in_steps<Width, 48>(sampling, row, column);
    return sum_in_steps<Width, 64>(sampling, row, column);
}

/// The same if each entry has a `team` of lanes to itself: a few lanes for a short sum, or many
/// if the entries are too few to fill the device. A lane takes runs of neighbouring terms.
template <int Width, class T>
__device__ T sum_in_own_team(const Sampling<T>& sampling, int row, int column, int team) {
    constexpr int run = own_run_bytes / sizeof(T), loads = run / Width;
    const int first = (thread_index() & (team - 1)) * run;
    const T* a = &Strided<const T, int>(sampling.a.data + first, sampling.a.line_stride)[row];
    const T* b = &Strided<const T, int>(sampling.b.data + first, sampling.b.line_stride)[column];
    const bool conjugates = sampling.a.conjugates != sampling.b.conjugates;
    T sum{};
#pragma unroll 1
    for (int left = static_cast<int>(sampling.terms) - first; left > 0; left -= team * run) {
        Pack<T, Width> of_a[loads] = {}, of_b[loads] = {};
#pragma unroll
        for (int i = 0; i < loads; ++i) {
            if (i > 0 && i * Width >= left) continue;
            of_a[i] = load_terms<Width>(a + i * Width);
            of_b[i] = load_terms<Width>(b + i * Width);
        }
#pragma unroll
        for (int i = 0; i < run; ++i)
            sum = multiply_add(conjugate_if(conjugates, of_a[i / Width][i % Width]),
                               of_b[i / Width][i % Width], sum);
        a = platform::opaque_pointer(a + team * run);
        b = platform::opaque_pointer(b + team * run);
    }
    return conjugate_if(sampling.b.conjugates, team_sum(sum, team));
}

}  // namespace waveblas
