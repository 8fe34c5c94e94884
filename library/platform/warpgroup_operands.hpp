// How Hopper's copy engine (TMA) and warpgroup instructions (wgmma) see matrices, after NVIDIA's
// PTX manual. A warpgroup is four neighbouring wavefronts.
//
// Both work on *slabs* in shared memory: 64 lines of 128 bytes, in which the 16-byte chunks of line
// `i` are swizzled by `i % 8`. A line runs along the terms or, for 16-bit types, across them.
#pragma once

#include <cstdint>

#include "platform/matrix_instructions.hpp"

namespace waveblas {

constexpr int warpgroup_threads = 128;

struct Slab {
    static constexpr int lines = 64;
    static constexpr int line_bytes = 128;
    static constexpr int swizzled_lines = 8;
    static constexpr int alignment = swizzled_lines * line_bytes;
    /// Of a row's terms, those that one instruction takes.
    static constexpr int instruction_bytes = 32;

    /// Where a byte goes that would otherwise be at `offset`.
    static constexpr uint32_t swizzled(uint32_t offset) {
        return offset ^ (offset / line_bytes % swizzled_lines * 16);
    }

    unsigned char bytes[lines * line_bytes];
};

/// A batch of matrices that slabs are cut from. For the copy engine all bytes are multiples of 16,
/// and so is `data`.
struct SlabSource {
    const void* data;
    int64_t line_length, lines, members;
    int64_t line_stride_bytes, member_stride_bytes;
};

/// wgmma's descriptor of the `step`th few terms of neighbouring slabs, at a shared-memory address.
constexpr uint64_t describe_slabs(uint32_t address, bool along_terms, int step) {
    constexpr int narrow_terms = Slab::instruction_bytes / 2;
    constexpr uint64_t swizzled_by_128_bytes = uint64_t{1} << 62;
    const auto field = [](uint64_t bytes) { return (bytes & 0x3ffff) >> 4; };
    const int start =
        step * (along_terms ? Slab::instruction_bytes : narrow_terms * Slab::line_bytes);
    return field(address + start) | field(along_terms ? 16 : sizeof(Slab)) << 16 |
           field(Slab::swizzled_lines * Slab::line_bytes) << 32 | swizzled_by_128_bytes;
}

/// A wavefront's 16 rows of the 64 by `N` sums of a warpgroup.
template <class Sum, int N>
using WarpgroupSums =
    layout::Fragment<Sum, layout::Lanes<layout::Cols<4, 2>, layout::Rows<8>>,
                     layout::Items<layout::Cols<2>, layout::Rows<2, 8>, layout::Cols<N / 8, 8>>>;

}  // namespace waveblas
