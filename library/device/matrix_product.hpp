// Small matrix products on the matrix cores. platform/matrix_instructions.hpp lists the
// instructions.
#pragma once

#include "device/numbers.hpp"
#include "device/wave.hpp"
#include "matrix_cores.hpp"

namespace waveblas {

template <class T>
struct MatrixCore<Fma8x4<T>> : Fma8x4<T> {
    using typename Fma8x4<T>::A;
    using typename Fma8x4<T>::B;
    using typename Fma8x4<T>::C;

    __device__ static void multiply_add(const A& a, const B& b, C& c) {
#pragma unroll
        for (int i = 0; i < A::size; ++i)
            c.items[0] = waveblas::multiply_add(a.items[i], b.items[i], c.items[0]);
    }
};

/// `with_fastest_instruction<T>(body)` calls `body(Instruction{})` with the chip's fastest way to
/// multiply real matrices of `T` at their full precision. Its elements may be wider than `T`.
using platform::with_fastest_instruction;

/// Calls `body(item, row, col)` for each item of this lane's fragment.
template <class Fragment, class Body>
__device__ void for_each_item(Fragment& fragment, Body body) {
#pragma unroll
    for (int item = 0; item < Fragment::size; ++item) {
        const TilePosition at = Fragment::position(lane_index<Fragment::lanes>(), item);
        body(fragment.items[item], at.row, at.col);
    }
}

/// This lane's fragment of the matrix whose elements are `element(row, col)`.
template <class Fragment, class Element>
__device__ Fragment load_fragment(Element element) {
    Fragment fragment;
    for_each_item(fragment, [&](auto& item, int row, int col) { item = element(row, col); });
    return fragment;
}

/// `c += a * b`. Every lane must take part. The order and rounding of the sums are the chip's own.
template <class Instruction>
__device__ void wave_multiply_add(const typename Instruction::A& a,
                                  const typename Instruction::B& b, typename Instruction::C& c) {
    MatrixCore<Instruction>::multiply_add(a, b, c);
}

}  // namespace waveblas
