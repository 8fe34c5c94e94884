#include "dense/level1/nrm2/nrm2.hpp"
#include "device/fold.hpp"

namespace waveblas {
namespace {

/// A sum of squares that keeps its range, by Blue's method: huge and tiny numbers are scaled,
/// exactly, and summed apart. The bounds leave room for 2^46 squares in each sum, and what
/// underflows in one is too small to matter beside the rest.
template <class R>
struct Squares {
    static constexpr bool single = sizeof(R) == sizeof(float);
    static constexpr auto least_medium = static_cast<R>(single ? 0x1p-48 : 0x1p-480);
    static constexpr auto most_medium = static_cast<R>(single ? 0x1p40 : 0x1p480);
    static constexpr auto up = static_cast<R>(single ? 0x1p88 : 0x1p600);
    static constexpr R down = 1 / up;

    R tiny;
    R medium;
    R huge;

    /// The largest of a few numbers decides the sum for all.
    template <int Count>
    __device__ static Squares of(const Pack<R, Count>& numbers) {
        R largest = 0;
#pragma unroll
        for (int i = 0; i < Count; ++i) largest = std::fmax(largest, std::fabs(numbers[i]));
        const bool is_tiny = largest < least_medium;
        const bool is_huge = largest > most_medium;
        const R scale = is_tiny ? R{up} : is_huge ? R{down} : 1;
        R sum = 0;
#pragma unroll
        for (int i = 0; i < Count; ++i)
            sum = multiply_add(scale * numbers[i], scale * numbers[i], sum);
        return {is_tiny ? sum : 0, is_tiny || is_huge ? 0 : sum, is_huge ? sum : 0};
    }

    __device__ Squares operator+(const Squares& other) const {
        return {tiny + other.tiny, medium + other.medium, huge + other.huge};
    }

    [[nodiscard]] __device__ R root() const {
        const R not_huge = medium + tiny * down * down;
        if (huge != 0) return std::sqrt(huge + not_huge * down * down) * up;
        if (medium != 0) return std::sqrt(not_huge);
        return std::sqrt(tiny) * down;
    }
};

template <class T, class Result>
struct Nrm2 {
    using Sum = Squares<Real<T>>;

    [[nodiscard]] __device__ Sum of(const WidePack<T>& x, PackSpan /*span*/) const {
        using Parts = Pack<Real<T>, sizeof x / sizeof(Real<T>)>;
        return Sum::of(__builtin_bit_cast(Parts, x));
    }

    __device__ void finish(const Sum& sum, void* results, int64_t member) const {
        static_cast<Result*>(results)[member] = narrow<Result>(sum.root());
    }
};

template <class T, class Result>
void launch_nrm2(Context& context, const Nrm2Call& call) {
    launch_fold<T>(context, call, Nrm2<T, Result>{});
}

}  // namespace

#include "generated/nrm2_table.inc"

}  // namespace waveblas
