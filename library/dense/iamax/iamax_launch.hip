#include "dense/iamax/iamax.hpp"
#include "device/fold.hpp"

namespace waveblas {
namespace {

/// The best element so far. Zero is the rank of no element.
template <class Rank>
struct Candidate {
    Rank rank;
    int64_t position;

    __device__ Candidate operator+(const Candidate& other) const {
        const bool wins = rank > other.rank || (rank == other.rank && position < other.position);
        return {wins ? rank : other.rank, wins ? position : other.position};
    }
};

template <class T>
struct Iamax {
    using Rank = Unsigned<sizeof(Real<T>)>;
    using Sum = Candidate<Rank>;
    static constexpr Rank middle = Rank{1} << (8 * sizeof(Rank) - 1);

    bool smallest;
    bool wide;
    int base;

    /// A thread meets its positions in rising order, so the first of equals stays.
    [[nodiscard]] __device__ Sum add(Sum best, int64_t position, Compute<T> x) const {
        // The bits of magnitudes order like the magnitudes.
        const Real<T> size = magnitude(x);
        const Rank bits = __builtin_bit_cast(Rank, size);
        const Rank rank = std::isnan(size) ? ~Rank{0} : smallest ? middle - bits : middle + bits;
        if (rank > best.rank) best = {rank, position};
        return best;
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
