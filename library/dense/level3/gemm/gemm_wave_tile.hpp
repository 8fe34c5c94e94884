// A wavefront's sums, and the product that adds a pair of panels to them.
#pragma once

#include "dense/level3/gemm/gemm_panels.hpp"

namespace waveblas {

/// The part of a product that is within the factors.
struct ProductExtent {
    int rows, cols, terms;
};

template <class Instruction, bool IsComplex, int Rows, int Cols>
class WaveTile {
    using A = typename Instruction::A;
    using B = typename Instruction::B;
    using C = typename Instruction::C;
    using Part = typename A::Element;

public:
    /// What the instruction multiplies.
    using Element = std::conditional_t<IsComplex, Complex<Part>, Part>;

    template <class Layout>
    using ReaderOfA = PanelReader<Layout, A, false>;
    template <class Layout>
    using ReaderOfB = PanelReader<Layout, B, true>;

    /// Instructions that lie wholly outside `extent` are skipped.
    template <class Left, class Right>
    __device__ void add_product(const Left& a, const Right& b, ProductExtent extent) {
        constexpr int steps = panel_row_bytes / sizeof(typename Left::Element) / k;
        // Plain arithmetic is long enough without unrolling.
        [[maybe_unused]] constexpr int unrolled = C::size > 1 ? steps : 1;
#pragma unroll unrolled
        for (int step = 0; step < steps; ++step) {
            if (step * k >= extent.terms) break;
            Operand<B> right[across] = {};
#pragma unroll
            for (int j = 0; j < across; ++j) {
                if (j * n < extent.cols) right[j] = operand<B>(b, j * n, step * k);
            }
#pragma unroll
            for (int i = 0; i < down; ++i) {
                if (i * m < extent.rows)
                    add_row(i, operand<A>(a, i * m, step * k), right, extent.cols);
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
        }
    }

private:
    static constexpr int m = Instruction::m, n = Instruction::n, k = Instruction::k;
    static constexpr int down = Rows / m, across = Cols / n;
    static constexpr int parts = IsComplex ? 2 : 1;

    /// The real part, and any imaginary one.
    template <class Fragment>
    struct Operand {
        Fragment part[parts];
    };

    template <class Fragment, class Reader>
    __device__ static Operand<Fragment> operand(const Reader& reader, int row, int term) {
        const auto elements = reader.read(row, term);
        if constexpr (std::is_same_v<typename Reader::Element, Part>) {
            return __builtin_bit_cast(Operand<Fragment>, elements);
        } else {
            Operand<Fragment> result;
#pragma unroll
            for (int i = 0; i < Fragment::size; ++i) {
                const auto element = conjugate_if(reader.conjugates, elements.items[i]);
                result.part[0].items[i] = real_part(element);
                if constexpr (IsComplex) result.part[1].items[i] = element.imag;
            }
            return result;
        }
    }

    __device__ void add_row(int i, Operand<A> left, const Operand<B> (&right)[across], int cols) {
        const auto add = [&](int a_part, int b_part) {
#pragma unroll
            for (int j = 0; j < across; ++j) {
                if (j * n < cols)
                    wave_multiply_add<Instruction>(left.part[a_part], right[j].part[b_part],
                                                   sums_[a_part ^ b_part][i][j]);
            }
        };
        add(0, 0);
        if constexpr (IsComplex) {
            add(0, 1);
            add(1, 0);
#pragma unroll
            for (Part& item : left.part[1].items) item = -item;
            add(1, 1);
        }
    }

    C sums_[parts][down][across] = {};
};

}  // namespace waveblas
