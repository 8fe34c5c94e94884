// A wavefront's sums, and the product that adds a pair of panels to them.
#pragma once

#include "dense/level3/gemm/gemm_panels.hpp"

namespace waveblas {

/// By its sign bit: an f64 negation would take a turn in the unit that is busy with the products.
template <class R>
__device__ R negated_if(bool negates, R number) {
    using Word = Unsigned<sizeof(R)>;
    return __builtin_bit_cast(
        R, __builtin_bit_cast(Word, number) ^ Word{negates} << (8 * sizeof(R) - 1));
}

template <class Instruction, bool IsComplex, int Rows, int Cols>
class WaveTile {
    using A = typename Instruction::A;
    using B = typename Instruction::B;
    using C = typename Instruction::C;
    using Part = typename A::Element;

    static constexpr int m = Instruction::m, n = Instruction::n, k = Instruction::k;
    static constexpr int down = Rows / m, across = Cols / n;
    static constexpr int parts = IsComplex ? 2 : 1;

    /// The real part, and any imaginary one.
    template <class Fragment>
    struct Operand {
        Fragment part[parts];
    };

public:
    /// What the instruction multiplies.
    using Element = std::conditional_t<IsComplex, Complex<Part>, Part>;

    template <class Layout>
    using ReaderOfA = PanelReader<Layout, A, false>;
    template <class Layout>
    using ReaderOfB = PanelReader<Layout, B, true>;

    /// The instructions that a row of a panel lasts for.
    template <class Stored>
    static constexpr int steps = panel_row_bytes / sizeof(Stored) / Instruction::k;

    /// Reads the operands as it goes, which takes the fewest registers.
    template <class Left, class Right>
    __device__ void add_product(const Left& a, const Right& b) {
        // Plain arithmetic is long enough without unrolling. On gfx11, where a lane holds whole
        // rows, the operands of all steps would not fit in the registers.
        [[maybe_unused]] constexpr int unrolled = C::size > 1 && A::size < k ? steps<Element> : 1;
#pragma unroll unrolled
        for (int term = 0; term < steps<Element> * k; term += k) {
            Operand<B> right[across];
#pragma unroll
            for (int j = 0; j < across; ++j) right[j] = operand<B>(b, j * n, term);
#pragma unroll
            for (int i = 0; i < down; ++i) {
                const Operand<A> left = operand<A>(a, i * m, term);
#pragma unroll
                for (int j = 0; j < across; ++j) add(i, j, left, right[j]);
            }
        }
    }

    /// The operands of one step, read ahead of their use.
    struct Step {
        Operand<A> left[down];
        Operand<B> right[across];

        template <class Left, class Right>
        __device__ void read(const Left& a, const Right& b, int step) {
#pragma unroll
            for (int j = 0; j < across; ++j) right[j] = operand<B>(b, j * n, step * k);
#pragma unroll
            for (int i = 0; i < down; ++i) left[i] = operand<A>(a, i * m, step * k);
        }
    };

    /// Also calls `chore(0)` to `chore(Chores - 1)`, while the matrix cores are busy.
    template <int Chores, class Chore>
    __device__ void add_step(const Step& step, Chore chore) {
        constexpr int share = ceil_div(Chores, down * across);
#pragma unroll
        for (int product = 0; product < down * across; ++product) {
            const int i = product / across, j = product % across;
            add(i, j, step.left[i], step.right[j]);
#pragma unroll
            for (int extra = 0; extra < share; ++extra) {
                if (const int number = product * share + extra; number < Chores) chore(number);
            }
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
                    const TilePosition at = C::position(lane_index<C::lanes>(), item);
                    const auto part = [&](int which) {
                        return static_cast<Real<Sum>>(sums_[which][i][j].items[item]);
                    };
                    body(from_parts<Sum>(part(0), part(parts - 1)), i * m + at.row, j * n + at.col);
                }
            }
            // Else clang would merge these branches, and index the sums through memory.
            platform::opaque_integer(j);
        }
    }

private:
    template <class Fragment, class Reader>
    __device__ static Operand<Fragment> operand(const Reader& reader, int row, int term) {
        const auto elements = reader.read(row, term);
        if constexpr (std::is_same_v<typename Reader::Element, Part>) {
            return __builtin_bit_cast(Operand<Fragment>, elements);
        } else {
            Operand<Fragment> result;
#pragma unroll
            for (int i = 0; i < Fragment::size; ++i) {
                result.part[0].items[i] = real_part(elements.items[i]);
                if constexpr (IsComplex)
                    result.part[1].items[i] = negated_if(reader.conjugates, elements.items[i].imag);
            }
            return result;
        }
    }

    __device__ void add(int i, int j, const Operand<A>& a, const Operand<B>& b) {
        wave_multiply_add<Instruction>(a.part[0], b.part[0], sums_[0][i][j]);
        if constexpr (IsComplex) {
            B negated = b.part[1];
#pragma unroll
            for (Part& item : negated.items) item = -item;
            wave_multiply_add<Instruction>(a.part[0], b.part[1], sums_[1][i][j]);
            wave_multiply_add<Instruction>(a.part[1], negated, sums_[0][i][j]);
            wave_multiply_add<Instruction>(a.part[1], b.part[0], sums_[1][i][j]);
        }
    }

    C sums_[parts][down][across] = {};
};

}  // namespace waveblas
