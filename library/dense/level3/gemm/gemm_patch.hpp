// The few sums that one thread keeps in the kernels that are bound by memory.
#pragma once

#include "dense/level3/gemm/gemm_epilogue.hpp"
#include "dense/level3/gemm/gemm_schedule.hpp"

namespace waveblas {

/// An element of a factor, ready to be multiplied.
template <class T>
__device__ GemmSum<T> term_of(T element, bool conjugate) {
    return promote<GemmSum<T>>(conjugate_if(conjugate, element));
}

/// An element, or an aligned pack.
template <class Piece, class T>
__device__ Piece load_piece(const T* address) {
    if constexpr (std::is_same_v<Piece, T>) {
        return *address;
    } else {
        return load_aligned(address);
    }
}

template <class Sum, int Rows = patch_side>
struct Patch {
    Pack<Sum, Rows> columns[patch_side] = {};

    __device__ void add_outer_product(const Pack<Sum, Rows>& a, const Pack<Sum, patch_side>& b) {
#pragma unroll
        for (int col = 0; col < patch_side; ++col) {
#pragma unroll
            for (int row = 0; row < Rows; ++row)
                columns[col].set(row, multiply_add(a[row], b[col], columns[col][row]));
        }
    }
};

}  // namespace waveblas
