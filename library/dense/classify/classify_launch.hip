#include <limits>

#include "dense/classify/classify.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

constexpr int kinds = 4;  // The bits of waveblas_finding.

template <class R>
constexpr int fraction_bits = std::numeric_limits<R>::digits - 1;
template <>
constexpr int fraction_bits<Half> = 10;
template <>
constexpr int fraction_bits<BFloat16> = 7;

/// From the bits, since a GPU may flush subnormals to zero when it compares.
template <class R>
__device__ unsigned kind_of(R value) {
    using Word = Unsigned<sizeof(R)>;
    constexpr Word all_but_sign = std::numeric_limits<Word>::max() / 2;
    constexpr Word least_normal = Word{1} << fraction_bits<R>;
    constexpr Word infinity = all_but_sign - (least_normal - 1);
    const Word magnitude = __builtin_bit_cast(Word, value) & all_but_sign;
    if (magnitude == 0) return WAVEBLAS_FOUND_ZERO;
    if (magnitude < least_normal) return WAVEBLAS_FOUND_SUBNORMAL;
    if (magnitude < infinity) return 0;
    return magnitude == infinity ? WAVEBLAS_FOUND_INF : WAVEBLAS_FOUND_NAN;
}

template <class R>
__device__ unsigned kind_of(Complex<R> value) {
    const unsigned real = kind_of(value.real);
    const unsigned imag = kind_of(value.imag);
    return (real & imag) | ((real | imag) & ~unsigned{WAVEBLAS_FOUND_ZERO});
}

/// Sets `seen[k]` if it meets a value of kind `1 << k`.
template <class T>
struct Classify {
    unsigned* seen;

    __device__ void operator()(const Slot<T>& a) const {
        const Pack<T> values = a.load_output();
        unsigned found = 0;
#pragma unroll
        for (int i = 0; i < pack_width<T>; ++i) found |= a.holds(i) ? kind_of(values[i]) : 0;
        // Looking first keeps a matrix full of zeros from queueing its stores at one address.
        for (int k = 0; k < kinds; ++k) {
            if ((found >> k & 1) != 0 && seen[k] == 0) seen[k] = 1;
        }
    }
};

template <class T>
void launch_classify(Context& context, const ClassifyCall& call) {
    unsigned seen[kinds];
    Scratch scratch(context);
    auto* const seen_on_device = scratch.take<unsigned>(kinds);
    scratch.clear(seen_on_device, sizeof seen);
    launch_elementwise<T>(context, Classify<T>{seen_on_device}, call.a);
    context.fetch(seen, seen_on_device, sizeof seen);
    *call.found = 0;
    for (int k = 0; k < kinds; ++k) *call.found |= seen[k] << k;
}

}  // namespace

#include "generated/classify_table.inc"

}  // namespace waveblas
