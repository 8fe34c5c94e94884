// A wavefront's sums, and the product that adds a pair of panels to them.
#pragma once

#include "dense/level3/gemm/gemm_panels.hpp"
#include "device/matrix_product.hpp"

namespace waveblas {

/// The order of the terms does not matter if both factors agree on it. So each lane takes a stretch
/// of a panel's row, in whole packs, whichever terms the instruction thinks they are.
template <class Instruction, bool IsComplex, int Rows, int Cols>
class WaveTile {
    using A = typename Instruction::A;
    using B = typename Instruction::B;
    using C = typename Instruction::C;
    using Part = typename A::Element;

public:
    using Staged = std::conditional_t<IsComplex, Complex<Part>, Part>;

    /// Adds the product of the wavefront's rows of two panels, which start at `a` and `b`.
    __device__ void add_product(const char* a, const char* b) {
        const int lane = lane_index<C::lanes>();
        const TilePosition in_a = A::position(lane, 0);
        const int stretch = in_a.col / term_step * stretch_bytes;
        a += panel_offset(in_a.row) + stretch;
        b += panel_offset(B::position(lane, 0).col) + stretch;
        if constexpr (stretch_bytes <= 2 * sizeof(Chunk)) {
#pragma unroll
            for (int at = 0; at < stretch_bytes; at += sizeof(Chunk)) add_chunks(a + at, b + at);
        } else {
#pragma unroll 1
            for (int at = 0; at < stretch_bytes; at += sizeof(Chunk)) add_chunks(a + at, b + at);
        }
    }

    /// Calls `body(sum, row, col)` for this lane's sums in the groups of an instruction's columns
    /// for which `wanted(first column)` holds.
    template <class Sum, class Wanted, class Body>
    __device__ void for_each_sum(Wanted wanted, Body body) const {
#pragma unroll
        for (int j = 0; j < across; ++j) {
            if (!wanted(j * n)) continue;
#pragma unroll
            for (int i = 0; i < down; ++i) {
#pragma unroll
                for (int item = 0; item < C::size; ++item) {
                    const auto [row, col] = C::position(lane_index<C::lanes>(), item);
                    const auto part = [&](int which) {
                        return static_cast<Real<Sum>>(sums_[which][i][j].items[item]);
                    };
                    body(from_parts<Sum>(part(0), part(parts - 1)), i * m + row, j * n + col);
                }
            }
        }
    }

private:
    static constexpr int m = Instruction::m, n = Instruction::n;
    static constexpr int down = Rows / m, across = Cols / n;
    static constexpr int parts = IsComplex ? 2 : 1;

    /// The lanes that share the terms of a row, and how far apart those start for the instruction.
    static constexpr int term_lanes = Instruction::k / B::size;
    static constexpr int term_step = term_lanes > 1
                                         ? A::position(A::lanes - 1, 0).col / (term_lanes - 1)
                                         : 1;
    static constexpr int stretch_bytes = panel_row_bytes / term_lanes;

    /// Narrow elements stay together in words. A fragment of A alternates among a lane's rows.
    using Unit = std::conditional_t<sizeof(Part) < sizeof(uint32_t), uint32_t, Part>;
    static constexpr int units = sizeof(B) / sizeof(Unit);
    static constexpr int lane_rows = A::size / B::size;
    static constexpr int row_step = m / lane_rows;

    /// What a lane reads of a row at a time: enough for one instruction, or a few.
    static constexpr int steps = at_least(1, static_cast<int>(pack_bytes / (parts * sizeof(B))));
    using Chunk = Pack<Unit, steps * units * parts>;

    template <class Fragment, int FragmentRows>
    __device__ static Fragment fragment(const Chunk* rows, int step, int part,
                                        bool negated = false) {
        struct {
            Unit items[FragmentRows * units];
        } all;
#pragma unroll
        for (int i = 0; i < FragmentRows * units; ++i) {
            const Unit unit =
                rows[i % FragmentRows][(step * units + i / FragmentRows) * parts + part];
            all.items[i] = negated ? -unit : unit;
        }
        return __builtin_bit_cast(Fragment, all);
    }

    __device__ void add_chunks(const char* a, const char* b) {
        Chunk right[across];
#pragma unroll
        for (int j = 0; j < across; ++j)
            right[j] = *reinterpret_cast<const Chunk*>(b + column_offset(j));
#pragma unroll
        for (int i = 0; i < down; ++i) {
            Chunk left[lane_rows];
#pragma unroll
            for (int row = 0; row < lane_rows; ++row)
                left[row] =
                    *reinterpret_cast<const Chunk*>(a + panel_offset(i * m + row * row_step));
#pragma unroll
            for (int step = 0; step < steps; ++step) {
                const auto add = [&](int a_part, int b_part) {
                    const auto factor =
                        fragment<A, lane_rows>(left, step, a_part, a_part + b_part == 2);
#pragma unroll
                    for (int j = 0; j < across; ++j) {
                        wave_multiply_add<Instruction>(factor,
                                                       fragment<B, 1>(&right[j], step, b_part),
                                                       sums_[a_part ^ b_part][i][j]);
                    }
                };
                add(0, 0);
                if constexpr (IsComplex) add(0, 1), add(1, 1), add(1, 0);
            }
        }
    }

    /// A lane's column is below `n`, so it never carries into the next eight.
    static constexpr int column_offset(int j) { return panel_offset(j * n); }

    C sums_[parts][down][across] = {};
};

}  // namespace waveblas
