// Each matrix instruction multiplies one element of A by one of B. Their places, and that of the
// product, are what AMD's Matrix Instruction Calculator prints for A[13][k], B[k][6] and D[13][6].
#include <utility>

#include "machine.hpp"

namespace waveblas::emulator {
namespace {

/// The word that holds an element's highest bit, counted from the operand's first register.
struct Place {
    int word;
    int lane;
};

struct Product {
    const char* chip;
    const char* text;
    u32 two;  ///< The word that makes the element 2, or -2 if it is a byte.
    Place a;  ///< B's is in the same word, seven lanes lower.
    Place d;
    u32 four;
};

constexpr u32 f32_four = 0x40800000;

const Product products[] = {
    {"gfx942",
     "v_mfma_f64_16x16x4_f64 v[32:39], v[8:9], v[16:17], 0",
     0x40000000,
     {1, 61},
     {7, 22},
     0x40100000},
    {"gfx942",
     "v_mfma_f32_16x16x4_f32 v[32:35], v8, v16, 0",
     0x40000000,
     {0, 45},
     {1, 54},
     f32_four},
    {"gfx942",
     "v_mfma_f32_32x32x2_f32 v[32:47], v8, v16, 0",
     0x40000000,
     {0, 45},
     {5, 38},
     f32_four},
    {"gfx942",
     "v_mfma_f32_16x16x16_f16 v[32:35], v[8:9], v[16:17], 0",
     0x40000000,
     {0, 45},
     {1, 54},
     f32_four},
    {"gfx90a",
     "v_mfma_f32_32x32x8bf16_1k v[32:47], v[8:9], v[16:17], 0",
     0x4000,
     {1, 45},
     {5, 38},
     f32_four},
    {"gfx90a", "v_mfma_i32_16x16x16i8 v[32:35], v8, v16, 0", 0xfe0000, {0, 61}, {1, 54}, 4},
    {"gfx942", "v_mfma_i32_16x16x32_i8 v[32:35], v[8:9], v[16:17], 0", 0xfe00, {1, 45}, {1, 54}, 4},
    {"gfx942", "v_mfma_i32_32x32x16_i8 v[32:47], v[8:9], v[16:17], 0", 0xfe00, {1, 45}, {5, 38}, 4},
    {"gfx1100",
     "v_wmma_f32_16x16x16_f16 v[32:39], v[8:15], v[16:23], 0",
     0x40000000,
     {5, 13},
     {6, 22},
     f32_four},
    {"gfx1100",
     "v_wmma_i32_16x16x16_iu8 v[32:39], v[8:11], v[16:19], 0 neg_lo:[1,1,0]",
     0xfe000000,
     {2, 13},
     {6, 22},
     4},
    {"gfx1201",
     "v_wmma_f32_16x16x16_bf16 v[32:39], v[8:11], v[16:19], 0",
     0x40000000,
     {2, 29},
     {5, 22},
     f32_four},
    {"gfx1201",
     "v_wmma_i32_16x16x16_iu8 v[32:39], v[8:9], v[16:17], 0",
     0xfe00,
     {1, 29},
     {5, 22},
     254 * 254},
};

TEST(Matrix, ElementsLieWhereAmdSays) {
    for (const auto& [chip, text, two, a, d, four] : products) {
        Machine machine(chip);
        auto& v = machine.wave->v;
        for (int lane = a.lane; lane <= a.lane + (Chip(chip).generation == 11 ? 16 : 0); lane += 16)
            v[8 + a.word][lane] = v[16 + a.word][lane - 7] = two;
        machine.run({text});

        EXPECT_EQ(std::exchange(v[32 + d.word][d.lane], 0), four) << text;
        for (int index = 32; index < 48; ++index)
            EXPECT_EQ(machine.lanes(index, 64), Values(64)) << text;
    }
}

TEST(Matrix, AddsEveryTermToTheAccumulators) {
    constexpr u32 two_ones = 0x3c003c00;
    Machine machine("gfx950");
    for (int index = 0; index < 4; ++index) {
        machine.wave->v[4 + index].fill(two_ones);
        machine.wave->v[vgpr::accumulators + index].fill(to_bits<f32>(index));
    }
    machine.run(
        {"v_mfma_f32_16x16x32_f16 a[0:3], v[4:7], v[4:7], a[0:3]", "v_accvgpr_read_b32 v1, a3"});
    EXPECT_EQ(machine.lanes(1, 64), Values(64, to_bits(35.F)));
}

TEST(Matrix, Gfx11RefusesHalvesThatDiffer) {
    const std::string fault = fault_of(
        [] { Machine("gfx1100").run({"v_wmma_f32_16x16x16_f16 v[32:39], v[0:7], v[8:15], 0"}); });
    EXPECT_TRUE(fault.starts_with("the halves of the wavefront hold different matrices")) << fault;
}

}  // namespace
}  // namespace waveblas::emulator
