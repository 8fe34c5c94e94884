// Matrix instructions on the CPU: each is one collective, which finds the elements in the lanes
// that hold them on the real chip. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include <array>
#include <cstring>

#include "platform.hpp"
#include "platform/matrix_instructions.hpp"

namespace waveblas {

template <class Sum, class T>
Sum widen_to(T value) {
    if constexpr (std::is_same_v<T, Half>) {
        return portable::widen_f16(value.bits);
    } else if constexpr (std::is_same_v<T, BFloat16>) {
        return portable::widen_bf16(value.bits);
    } else {
        return static_cast<Sum>(value);
    }
}

template <class Instruction>
class EmulatedMatrixCore {
    using A = typename Instruction::A;
    using B = typename Instruction::B;
    using C = typename Instruction::C;
    static constexpr int m = Instruction::m, n = Instruction::n, k = Instruction::k;
    /// Integer sums wrap round.
    using Sum =
        std::conditional_t<std::is_integral_v<typename C::Element>, uint32_t, typename C::Element>;

public:
    static void multiply_add(const A& a, const B& b, C& c) {
        c = hipHostCollective(Lane{a, b, c}, hipHostSite()).c;
    }

private:
    struct Lane {
        A a;
        B b;
        C c;

        static void combine(hipHostWave<Lane> wave) {
            if (std::strcmp(hipHostRunningProfile(), Instruction::host_profile) != 0)
                return hipHostReportFault("a matrix instruction belongs to another profile");
            if (!wave.require_lanes(C::lanes)) return;
            const auto left = gather<m, k>(wave, &Lane::a);
            const auto right = gather<k, n>(wave, &Lane::b);
            auto sums = gather<m, n>(wave, &Lane::c);
            for (int row = 0; row < m; ++row) {
                for (int term = 0; term < k; ++term) {
                    for (int col = 0; col < n; ++col)
                        sums[row * n + col] += left[row * k + term] * right[term * n + col];
                }
            }
            for (int lane = 0; lane < C::lanes; ++lane) {
                for (int item = 0; item < C::size; ++item)
                    wave[lane].c.items[item] = sums[places<C, n>[lane][item]];
            }
        }
    };

    /// Where each lane's items are in a row-major matrix.
    template <class Fragment, int Cols>
    static constexpr auto places = [] {
        std::array<std::array<uint16_t, Fragment::size>, Fragment::lanes> table{};
        for (int lane = 0; lane < Fragment::lanes; ++lane) {
            for (int item = 0; item < Fragment::size; ++item) {
                const TilePosition at = Fragment::position(lane, item);
                table[lane][item] = at.row * Cols + at.col;
            }
        }
        return table;
    }();

    template <int Rows, int Cols, class Fragment>
    static auto gather(hipHostWave<Lane> wave, Fragment Lane::* operand) {
        // Any further lanes hold copies.
        constexpr int holders = Rows * Cols / Fragment::size;
        std::array<Sum, Rows * Cols> matrix;
        for (int lane = 0; lane < holders; ++lane) {
            for (int item = 0; item < Fragment::size; ++item)
                matrix[places<Fragment, Cols>[lane][item]] =
                    widen_to<Sum>((wave[lane].*operand).items[item]);
        }
        for (int lane = holders; lane < Fragment::lanes; ++lane) {
            const void* copy = &(wave[lane].*operand);
            const void* original = &(wave[lane % holders].*operand);
            if (std::memcmp(copy, original, sizeof(Fragment)) != 0)
                hipHostReportFault("lanes hold different copies of a matrix instruction's operand");
        }
        return matrix;
    }
};

template <class Instruction>
    requires requires { Instruction::host_profile; }
struct MatrixCore<Instruction> : EmulatedMatrixCore<Instruction> {};

namespace platform {

/// Whether some device of this platform has mma.sync.
constexpr bool has_mma = true;

template <int Count, bool Transposed>
MatrixWords<Count> load_matrices(const void* row, hipHostSite site = hipHostSite()) {
    struct Lane {
        const void* row;
        uint16_t pairs[Count][2];

        static void combine(hipHostWave<Lane> wave) {
            if (!wave.require_lanes(32)) return;
            for (int line = 0; line < 8 * Count; ++line) {
                struct alignas(16) Row {
                    uint16_t elements[8];
                };
                const auto loaded = load_whole<Row>(wave[line].row);
                for (int i = 0; i < 8; ++i) {
                    const int down = Transposed ? i : line % 8, across = Transposed ? line % 8 : i;
                    wave[down * 4 + across / 2].pairs[line / 8][across % 2] = loaded.elements[i];
                }
            }
        }
    };
    return __builtin_bit_cast(MatrixWords<Count>, hipHostCollective(Lane{row, {}}, site).pairs);
}

/// The profile `hopper` chooses as that chip does. AMD's instructions run in its machine code,
/// under the emulator.
template <class T, class Body>
void with_fastest_instruction(Body body) {
    if (std::strcmp(hipHostRunningProfile(), "hopper") != 0) return body(FmaFor<T>{});
    body(Mma16x8<std::conditional_t<std::is_same_v<T, float>, double, T>>{});
}

}  // namespace platform
}  // namespace waveblas
