#include <limits>

#include "dense/level1/classify/classify.hpp"
#include "device/elementwise.hpp"
#include "device/findings.hpp"
#include "device/stored_elements.hpp"

namespace waveblas {
namespace {

using ValueFindings = Findings<lowest_bit(WAVEBLAS_FOUND_NAN) + 1>;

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

template <class T>
struct Classify {
    ValueFindings findings;

    __device__ void operator()(const Slot<T>& a) const {
        const Pack<T> values = a.load_output();
        unsigned found = 0;
#pragma unroll
        for (int i = 0; i < pack_width<T>; ++i) found |= a.holds(i) ? kind_of(values[i]) : 0;
        findings.report(found);
    }
};

template <class T>
struct ClassifyStored {
    static constexpr int resident = 4;

    ValueFindings findings;

    template <int Count>
    __device__ void operator()(const StoredElements<T, Count>& a) const {
        const auto values = a.load();
        unsigned found = 0;
#pragma unroll
        for (int i = 0; i < a.count; ++i) found |= a.has(i) ? kind_of(values[i]) : 0;
        findings.report(found);
    }
};

template <class T>
void launch_classify(Context& context, const ClassifyCall& call) {
    Scratch scratch(context);
    const ValueFindings findings(scratch);
    if (!has_any(call.a, structure_flags)) {
        launch_elementwise<T>(context, Classify<T>{findings}, call.a);
    } else if constexpr (has_structured_kernels<T>) {
        launch_on_stored<T>(context, ClassifyStored<T>{findings}, as_stored(call.a));
    }
    *call.found = findings.fetch(context);
}

}  // namespace

#include "generated/classify_table.inc"

}  // namespace waveblas
