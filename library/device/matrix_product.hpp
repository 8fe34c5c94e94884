// Small matrix products on the matrix cores. platform/matrix_instructions.hpp lists the
// instructions.
#pragma once

#include "device/wave.hpp"
#include "matrix_cores.hpp"

namespace waveblas {

/// Whether the chip that this compiler pass serves has the instruction. Only kernels may ask.
template <class Instruction>
constexpr bool targets_instruction = !requires { typename MatrixCore<Instruction>::Absent; };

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
