#include <limits>

#include "dense/level1/iamax/iamax.hpp"
#include "device/fold.hpp"

namespace waveblas {
namespace {

/// The best element so far. Zero is the rank of no element.
template <class Rank>
struct Candidate {
    Rank rank;
    int64_t position;

    friend __device__ Candidate operator+(Candidate best, Candidate other) {
        if (other.rank > best.rank || (other.rank == best.rank && other.position < best.position)) {
            best.rank = other.rank;
            best.position = other.position;
        }
        return best;
    }
};

template <class T>
struct Iamax {
    using Rank = Unsigned<sizeof(Real<T>)>;
    using Sum = Candidate<Rank>;
    /// Above the bits of every finite magnitude, even those that overflow.
    static constexpr Rank infinite = Rank{1} << (8 * sizeof(Rank) - 1);

    bool smallest;
    bool wide;
    int base;

    /// The bits of magnitudes order like the magnitudes. The sum of two huge parts is formed at
    /// half its size, and doubled in the exponent, which has one value to spare.
    [[nodiscard]] __device__ Rank rank_of(Compute<T> value) const {
        const Real<T> size = magnitude(value);
        Rank bits = __builtin_bit_cast(Rank, size);
        if constexpr (is_complex_v<T>) {
            constexpr Rank exponent_unit = Rank{1} << (std::numeric_limits<Real<T>>::digits - 1);
            if (std::isinf(size)) {
                const Real<T> half = magnitude(Real<T>{0.5} * value);
                bits = std::isinf(half) ? infinite : __builtin_bit_cast(Rank, half) + exponent_unit;
            }
        }
        return std::isnan(size) ? ~Rank{0} : smallest ? infinite + 1 - bits : 1 + bits;
    }

    [[nodiscard]] __device__ Sum of(const WidePack<T>& x, PackSpan span) const {
        Rank best = 0;
        int place = 0;
#pragma unroll
        for (int i = 0; i < pack_width<T>; ++i) {
            const Rank rank = i < span.count ? rank_of(x[i]) : 0;
            place = rank > best ? i : place;
            best = rank > best ? rank : best;
        }
        return {best, span.first + place};
    }

    __device__ void finish(const Sum& best, void* results, int64_t member) const {
        const int64_t position = (best.rank != 0 ? best.position : -1) + base;
        if (wide) {
            static_cast<int64_t*>(results)[member] = position;
        } else {
            static_cast<int32_t*>(results)[member] = static_cast<int32_t>(position);
        }
    }
};

template <class T>
void launch_iamax(Context& context, const IamaxCall& call) {
    const auto& [reduction, base, smallest] = call;
    launch_fold<T>(context, reduction,
                   Iamax<T>{smallest, reduction.result.type == WAVEBLAS_I64, base});
}

}  // namespace

#include "generated/iamax_table.inc"

}  // namespace waveblas
