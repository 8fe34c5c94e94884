#include "dense/nrm2/nrm2.hpp"
#include "device/fold.hpp"

namespace waveblas {
namespace {

/// A sum of squares that keeps its range, by Blue's method: huge and tiny numbers are scaled,
/// exactly, and summed apart. The bounds leave room for 2^46 squares in each sum, and keep every
/// square a normal number.
template <class R>
struct Squares {
    static constexpr bool single = sizeof(R) == sizeof(float);
    static constexpr auto least_medium = static_cast<R>(single ? 0x1p-48 : 0x1p-480);
    static constexpr auto most_medium = static_cast<R>(single ? 0x1p40 : 0x1p480);
    static constexpr auto up = static_cast<R>(single ? 0x1p88 : 0x1p600);
    static constexpr R down = 1 / up;

    R tiny;
    R medium;  ///< Takes NaN too.
    R huge;

    [[nodiscard]] __device__ Squares with(R value) const {
        const bool is_tiny = std::fabs(value) < least_medium;
        const bool is_huge = std::fabs(value) > most_medium;
        value = is_tiny ? value * up : is_huge ? value * down : value;
        const auto add_square = [&](R sum) { return std::fma(value, value, sum); };
        return {is_tiny ? add_square(tiny) : tiny, is_tiny || is_huge ? medium : add_square(medium),
                is_huge ? add_square(huge) : huge};
    }

    [[nodiscard]] __device__ Squares with(Complex<R> value) const {
        return with(value.real).with(value.imag);
    }

    __device__ Squares operator+(const Squares& other) const {
        return {tiny + other.tiny, medium + other.medium, huge + other.huge};
    }

    [[nodiscard]] __device__ R root() const {
        if (huge != 0) return std::sqrt(huge + medium * down * down) * up;
        if (medium != 0) return std::sqrt(medium + tiny * down * down);
        return std::sqrt(tiny) * down;
    }
};

template <class T, class Result>
struct Nrm2 {
    using Sum = Squares<Real<T>>;

    [[nodiscard]] __device__ Sum add(const Sum& sum, int64_t /*position*/, Compute<T> x) const {
        return sum.with(x);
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
