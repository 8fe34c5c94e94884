// What the kernels behind launch_union() share. Both gather a row's positions in *words*: a bit for
// each of 32 neighbouring columns.
#pragma once

#include "sparse/primitives/long_rows.hpp"
#include "sparse/primitives/term_pattern.hpp"

namespace waveblas {

constexpr int word_bits_log2 = 5;

template <class Int>
__device__ unsigned bit_of(Int position) {
    return 1U << (position & ((1 << word_bits_log2) - 1));
}

struct UnionTask {
    TermPatterns patterns;
    int64_t rows, cols;
    Gate gate;
    LongRows long_rows;
    int64_t* counts;      ///< To set; or else null, and
    IndexArray offsets;   ///< these say where
    IndexBuffer indices;  ///< to write these.

    /// Writes a word's columns from `entry` on, as far as the row has room.
    __device__ void write_word(int64_t word, unsigned bits, int64_t entry, int64_t end) const {
#pragma unroll 1
        for (; bits != 0 && entry < end; bits &= bits - 1)
            indices.set(entry++, word << word_bits_log2 | lowest_bit(bits));
    }
};

}  // namespace waveblas
