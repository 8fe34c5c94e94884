// The matrix cores: D = A B + C, where C and D are M x M and A has K columns.
//
// The layouts are those of AMD's Matrix Instruction Calculator, and owe nothing to the library's
// tables, which they check. The calculator lacks gfx950, whose longer K is taken to follow the same
// rule. Terms are added in the order of K, each with one rounding. The chips round otherwise.
#include <algorithm>
#include <cmath>

#include "core/fault.hpp"
#include "core/program.hpp"
#include "core/table.hpp"

namespace waveblas::emulator {
namespace {

/// The lanes form groups of M. Lane `i` of each group holds items of row `i` of A, and of column
/// `i` of B, C and D. That row or column is dealt out among the groups, `run` items at a time.
struct Layout {
    int groups;
    int run;

    [[nodiscard]] constexpr int place(int group, int item) const {
        return (item / run * groups + group) * run + item % run;
    }
};

/// Takes `is_signed` only for bytes.
template <class Sum, class Element>
Sum item_in_lane(const Register* registers, int item, int lane, bool is_signed) {
    if constexpr (sizeof(Element) == 8) {
        return from_bits<f64>(join(registers[2 * item][lane], registers[2 * item + 1][lane]));
    } else {
        constexpr int per_word = 4 / sizeof(Element);
        const u32 bits = registers[item / per_word][lane] >> item % per_word * 8 * sizeof(Element);
        if constexpr (sizeof(Element) == 1) {
            const u32 sign = is_signed ? 0x80 : 0;
            return ((bits & 0xff) ^ sign) - sign;
        } else {
            return static_cast<Sum>(from_bits<Element>(bits));
        }
    }
}

/// `Length` lines of M elements: the columns of A, or the rows of B or C.
template <class Sum, int Length, int M>
using Tile = std::array<std::array<Sum, M>, Length>;

template <class Element, class Sum, int Length, int M>
Tile<Sum, Length, M> read_tile(const Wavefront& wave, const Operand& operand, Layout layout,
                               bool is_signed = false) {
    Tile<Sum, Length, M> tile;
    if (!operand.is_vector()) {
        for (auto& line : tile) line.fill(scalar_value<Sum>(wave, operand));
        return tile;
    }
    for (int group = 0; group < layout.groups; ++group) {
        for (int item = 0; item < Length / layout.groups; ++item) {
            auto& line = tile[layout.place(group, item)];
            for (int i = 0; i < M; ++i)
                line[i] = item_in_lane<Sum, Element>(&wave.v[operand.index], item, group * M + i,
                                                     is_signed);
        }
    }
    return tile;
}

template <class Sum, int M>
void write_tile(Wavefront& wave, const Operand& operand, Layout layout,
                const Tile<Sum, M, M>& tile) {
    constexpr int words = sizeof(Sum) / 4;
    for (int group = 0; group < layout.groups; ++group) {
        for (int item = 0; item < M / layout.groups; ++item) {
            const auto& line = tile[layout.place(group, item)];
            for (int word = 0; word < words; ++word) {
                Register& to = wave.v[operand.index + item * words + word];
                for (int i = 0; i < M; ++i) to[group * M + i] = to_bits(line[i]) >> 32 * word;
            }
        }
    }
}

/// The variant's two bits tell whether the bytes of A, and those of B, are signed.
template <class Element, class Sum, int M, int K>
void multiply_add(Wavefront& wave, const Instruction& instruction, Layout inputs, Layout sums) {
    const auto& sources = instruction.sources;
    const auto a = read_tile<Element, Sum, K, M>(wave, sources[0], inputs, instruction.variant & 1);
    const auto b = read_tile<Element, Sum, K, M>(wave, sources[1], inputs, instruction.variant & 2);
    auto d = read_tile<Sum, Sum, M, M>(wave, sources[2], sums);
    for (int k = 0; k < K; ++k) {
        for (int i = 0; i < M; ++i) {
            for (int j = 0; j < M; ++j) {
                if constexpr (std::is_integral_v<Sum>) {
                    d[i][j] += a[k][i] * b[k][j];
                } else {
                    d[i][j] = std::fma(a[k][i], b[k][j], d[i][j]);
                }
            }
        }
    }
    write_tile<Sum, M>(wave, instruction.result, sums, d);
}

template <class Element>
using SumOf = std::conditional_t<sizeof(Element) == 1, u32,
                                 std::conditional_t<sizeof(Element) == 8, f64, f32>>;

/// CDNA's instructions use all 64 lanes, whatever EXEC holds.
template <class Element, int M, int K>
Definition mfma() {
    using Sum = SumOf<Element>;
    const Step step = [](Wavefront& wave, const Instruction& instruction) {
        constexpr int groups = 64 / M;
        constexpr Layout inputs{groups, K / groups};
        constexpr Layout sums{groups, sizeof(Sum) == 8 ? 1 : 4};
        multiply_add<Element, Sum, M, K>(wave, instruction, inputs, sums);
    };
    return {step, signature_of<Sum, u32, u32, Sum>(), bind_operands, 0b11};
}

/// On gfx11 each half of the wavefront must hold all of A and B.
void expect_equal_halves(const Wavefront& wave, const Operand& operand) {
    for (int index = operand.index; index < operand.index + operand.count; ++index) {
        const u32* const words = wave.v[index].data();
        if (!std::equal(words, words + 16, words + 16))
            throw Fault("the halves of the wavefront hold different matrices");
    }
}

template <class Element>
void step_wmma(Wavefront& wave, const Instruction& instruction) {
    if (wave.exec() == 0) return;
    if (wave.exec() != ones(wave.lanes)) throw Fault("WMMA needs every lane to be enabled");
    Layout inputs{.groups = 2, .run = 8 / sizeof(Element)};
    Layout sums{.groups = 2, .run = 8};
    if (wave.program->chip().generation == 11) {
        expect_equal_halves(wave, instruction.sources[0]);
        expect_equal_halves(wave, instruction.sources[1]);
        inputs.groups = 1;
        sums.run = 1;
    }
    multiply_add<Element, SumOf<Element>, 16, 16>(wave, instruction, inputs, sums);
}

void bind_signed_bytes(Statement& statement, const Signature& signature, const Chip& chip,
                       Instruction& instruction) {
    instruction.variant = statement.take_bits("neg_lo");
    bind_operands(statement, signature, chip, instruction);
}

template <class Element>
Definition wmma() {
    using Sum = SumOf<Element>;
    return {step_wmma<Element>, signature_of<Sum, u32, u32, Sum>(),
            sizeof(Element) == 1 ? bind_signed_bytes : bind_operands};
}

}  // namespace

// Where there are two names, gfx90a has the first.
void add_matrix(Table& table) {
    table.set_suffix("v_mfma");
    table.add("*_f64_16x16x4f64 *_f64_16x16x4_f64", mfma<f64, 16, 4>());
    table.add("*_f32_16x16x4f32 *_f32_16x16x4_f32", mfma<f32, 16, 4>());
    table.add("*_f32_32x32x2f32 *_f32_32x32x2_f32", mfma<f32, 32, 2>());
    table.add("*_f32_16x16x16f16 *_f32_16x16x16_f16", mfma<f16, 16, 16>());
    table.add("*_f32_32x32x8f16 *_f32_32x32x8_f16", mfma<f16, 32, 8>());
    table.add("*_f32_16x16x32_f16", mfma<f16, 16, 32>());
    table.add("*_f32_32x32x16_f16", mfma<f16, 32, 16>());
    table.add("*_f32_16x16x16bf16_1k *_f32_16x16x16_bf16", mfma<bf16, 16, 16>());
    table.add("*_f32_32x32x8bf16_1k *_f32_32x32x8_bf16", mfma<bf16, 32, 8>());
    table.add("*_f32_16x16x32_bf16", mfma<bf16, 16, 32>());
    table.add("*_f32_32x32x16_bf16", mfma<bf16, 32, 16>());
    table.add("*_i32_16x16x16i8", mfma<u8, 16, 16>());
    table.add("*_i32_32x32x8i8", mfma<u8, 32, 8>());
    table.add("*_i32_16x16x32_i8", mfma<u8, 16, 32>());
    table.add("*_i32_32x32x16_i8", mfma<u8, 32, 16>());
    table.add("*_i32_16x16x64_i8", mfma<u8, 16, 64>());
    table.add("*_i32_32x32x32_i8", mfma<u8, 32, 32>());

    table.add("v_wmma_f32_16x16x16_f16", wmma<f16>());
    table.add("v_wmma_f32_16x16x16_bf16", wmma<bf16>());
    table.add("v_wmma_i32_16x16x16_iu8", wmma<u8>());
}

}  // namespace waveblas::emulator
