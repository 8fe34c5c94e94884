/* The `min` and `max` that AMD's compiler gives even to host code. hipcc puts this before every
 * source. No other header includes it, since a program for g++ may have its own. */
#pragma once

#ifdef __cplusplus
#include <type_traits>

namespace waveblas_hip {

template <class A, class B>
using CommonNumber =
    typename std::enable_if<std::is_arithmetic<A>::value && std::is_arithmetic<B>::value,
                            std::common_type<A, B>>::type::type;

}  // namespace waveblas_hip

/* As in a GPU's kernels, a NaN loses to any number. */
template <class A, class B, class Number = waveblas_hip::CommonNumber<A, B>>
constexpr Number min(A a, B b) {
    return a != a || Number(b) < Number(a) ? Number(b) : Number(a);
}

template <class A, class B, class Number = waveblas_hip::CommonNumber<A, B>>
constexpr Number max(A a, B b) {
    return a != a || Number(a) < Number(b) ? Number(b) : Number(a);
}
#endif
