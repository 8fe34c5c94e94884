#include "api/views.hpp"
#include "dense/level1/copy/copy.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

template <class B>
struct Copy {
    __device__ void operator()(const Slot<B>& y, const DenseView<B>& x) const {
        y.store(y.load(x));
    }
};

/// Rounds to odd, so that rounding again to f16 or bf16 gives what rounding once would.
__device__ float with_sticky_bit(double value) {
    const auto nearest = static_cast<float>(value);
    if (!(nearest < value || nearest > value)) return nearest;
    const uint32_t is_away = std::fabs(nearest) > std::fabs(value) ? 1 : 0;
    return __builtin_bit_cast(float, (__builtin_bit_cast(uint32_t, nearest) - is_away) | 1U);
}

template <class Y, class X>
__device__ Y converted(X value) {
    using R = Real<Y>;
    if constexpr (is_complex_v<X>) {
        return {static_cast<R>(value.real), static_cast<R>(value.imag)};
    } else if constexpr (sizeof(Y) == 2 && sizeof(X) == 8) {
        return narrow<Y>(with_sticky_bit(value));
    } else {
        return narrow<Y>(from_parts<Compute<Y>>(static_cast<R>(widen(value)), 0));
    }
}

template <class X, class Y>
struct Convert {
    __device__ void operator()(const Slot<Y>& y, const DenseView<X>& x) const {
        y.store(y.load_as(x, [](X value) { return converted<Y>(value); }));
    }
};

template <class X, class Y>
void launch_copy(Context& context, const CopyCall& call) {
    if constexpr (std::is_same_v<X, Y>) {
        using B = BitsOf<Y>;
        launch_elementwise<B>(context, Copy<B>{}, as_column(call.y), as_column(call.x));
    } else {
        launch_elementwise<Y, X>(context, Convert<X, Y>{}, as_column(call.y), as_column(call.x));
    }
}

}  // namespace

#include "generated/copy_table.inc"

}  // namespace waveblas
