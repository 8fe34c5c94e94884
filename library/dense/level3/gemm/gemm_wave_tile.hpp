// A wavefront's sums, and the product that adds a pair of panels to them.
#pragma once

#include "dense/level3/gemm/gemm_panels.hpp"
#include "device/matrix_product.hpp"

namespace waveblas {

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
        constexpr int step_bytes = Instruction::k * sizeof(Staged),
                      steps = panel_row_bytes / step_bytes;
        const int lane = lane_index<C::lanes>();
        const TilePosition in_a = A::position(lane, 0), in_b = B::position(lane, 0);
        a += panel_offset(in_a.row) + in_a.col * sizeof(Staged);
        b += panel_offset(in_b.col) + in_b.row * sizeof(Staged);
        // Plain arithmetic is long enough without unrolling.
        [[maybe_unused]] constexpr int unrolled = C::size > 1 ? steps : 1;
#pragma unroll unrolled
        for (int step = 0; step < steps; ++step)
            add_step(a + step * step_bytes, b + step * step_bytes);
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

    /// The neighbouring terms in a lane's fragments, which it reads at once.
    static constexpr int run = [] {
        int length = 1;
        while (length < B::size && B::position(0, length).row == length) ++length;
        return length;
    }();

    /// A fragment, or two with the parts of complex numbers.
    template <class Fragment>
    struct Operand {
        Pack<Staged, run> runs[Fragment::size / run];

        __device__ void load(const char* first) {
#pragma unroll
            for (int i = 0; i < Fragment::size / run; ++i) {
                // B has its terms where A has, and only one column in a lane.
                const auto [row, term] = A::position(0, i * run * (A::size / Fragment::size));
                runs[i] = *reinterpret_cast<const Pack<Staged, run>*>(first + panel_offset(row) +
                                                                      term * sizeof(Staged));
            }
        }

        template <class Select>
        [[nodiscard]] __device__ Fragment part(Select select) const {
            Fragment fragment;
#pragma unroll
            for (int i = 0; i < Fragment::size; ++i)
                fragment.items[i] = select(runs[i / run][i % run]);
            return fragment;
        }
    };

    __device__ void add_step(const char* a, const char* b) {
        Operand<B> right[across];
#pragma unroll
        for (int j = 0; j < across; ++j) right[j].load(b + panel_offset(j * n));
#pragma unroll
        for (int i = 0; i < down; ++i) {
            Operand<A> left;
            left.load(a + panel_offset(i * m));
            const auto add = [&](int part, const A& factor, auto of_b) {
#pragma unroll
                for (int j = 0; j < across; ++j)
                    wave_multiply_add<Instruction>(factor, of_b(right[j]), sums_[part][i][j]);
            };
            if constexpr (IsComplex) {
                const auto real = [](const auto& x) {
                    return x.part([](Staged z) { return z.real; });
                };
                const auto imag = [](const auto& x) {
                    return x.part([](Staged z) { return z.imag; });
                };
                add(0, real(left), real);
                add(1, real(left), imag);
                add(0, left.part([](Staged z) { return -z.imag; }), imag);
                add(1, imag(left), real);
            } else {
                add(0, __builtin_bit_cast(A, left),
                    [](const auto& x) { return __builtin_bit_cast(B, x); });
            }
        }
    }

    C sums_[parts][down][across] = {};
};

}  // namespace waveblas
