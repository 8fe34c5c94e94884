// Single instructions on spelled-out values, most of them at an edge of the instruction's meaning.
#include "machine.hpp"

namespace waveblas::emulator {
namespace {

/// The values are those of registers 1, 2, 3 and so on, both scalar and vector.
struct Example {
    const char* chip;
    const char* text;
    Values before;
    Values after;       ///< Of the instruction's own unit, from register 1 on.
    bool flag = false;  ///< SCC, or lane 0 of VCC. Both start clear.
};

constexpr u32 f32_one = 0x3f800000;
constexpr u32 f32_two = 0x40000000;
constexpr u32 f32_three = 0x40400000;
constexpr u32 f32_nan = 0x7fc00000;
constexpr u32 sign = 0x80000000;
constexpr u32 f16_one_and_two = 0x40003c00;

const Example examples[] = {
    // Constants
    {"gfx942", "s_mov_b64 s[1:2], -1", {}, {~0U, ~0U}},
    {"gfx942", "s_mov_b64 s[1:2], 0x80000000", {}, {sign, 0}},
    {"gfx942", "s_movk_i32 s1, 0xfffe", {}, {~1U}},
    {"gfx942", "v_add_f64 v[1:2], 1.0, 0.5", {}, {0, 0x3ff80000}},
    {"gfx1100", "v_add_f64 v[1:2], 0x40590000, 0", {}, {0, 0x40590000}},
    {"gfx1100", "v_add_co_u32 v1, null, null, v2", {0, 7}, {7}},

    // The scalar unit
    {"gfx942", "s_add_u32 s1, s1, s2", {~0U, 2}, {1}, true},
    {"gfx1201", "s_add_co_i32 s1, s1, s2", {~sign, 1}, {sign}, true},
    {"gfx942", "s_addk_i32 s1, 0xffff", {5}, {4}},
    {"gfx1100", "s_and_not1_b32 s1, s1, s2", {0b1100, 0b0110}, {0b1000}, true},
    {"gfx942", "s_bfe_i32 s1, s1, 0x40004", {0x80}, {~7U}, true},
    {"gfx942", "s_lshl_b64 s[1:2], s[1:2], 33", {3}, {0, 6}, true},
    {"gfx942", "s_cmpk_lt_i32 s1, 0xffff", {~1U}, {}, true},
    {"gfx942", "s_cmpk_lt_u32 s1, 0xffff", {~1U}, {}, false},
    {"gfx942", "s_flbit_i32_b64 s1, s[1:2]", {0, 0}, {~0U}},
    {"gfx1201", "s_fmac_f32 s1, s2, s2", {to_bits(-1.F), f32_two}, {f32_three}},

    // Integers
    {"gfx942", "v_sub_co_u32_e32 v1, vcc, v1, v2", {1, 2}, {~0U}, true},
    {"gfx942", "v_sub_u32_e64 v1, v1, v2 clamp", {1, 2}, {0}},
    {"gfx942", "v_mad_u64_u32 v[1:2], vcc, v3, v3, v[1:2]", {0, 2, ~0U}, {1, 0}, true},
    {"gfx942", "v_mul_i32_i24_e32 v1, v1, v2", {0x7fffffff, 3}, {~2U}},
    {"gfx942", "v_bfe_i32 v1, v1, 28, 8", {sign}, {~7U}},
    {"gfx942", "v_alignbit_b32 v1, v1, v2, 8", {0x11223344, 0x55667788}, {0x44556677}},
    {"gfx942", "v_perm_b32 v1, v1, v2, v3", {0x11223344, 0x8788, 0x0d0c0804}, {0xff00ff44}},
    {"gfx950", "v_bitop3_b32 v1, v1, v2, v3 bitop3:0xca", {0xf0, 0xcc, 0xaa}, {0xca}},
    {"gfx942", "v_dot4c_i32_i8_e32 v1, v2, v3", {10, 0x02ff, 0x0303}, {13}},
    {"gfx1100", "v_dot4_i32_iu8 v1, v2, v3, v1 neg_lo:[0,1,0]", {0, 0xff, 0xff}, {~254U}},

    // Floating point
    {"gfx942", "v_fma_f32 v1, -v1, |v2|, v3", {f32_one, f32_two | sign, f32_three}, {f32_one}},
    {"gfx942", "v_fmac_f32_e32 v1, v2, v2", {0xbf800002, 0x3f800001}, {0x28800000}},
    {"gfx942", "v_min_f32_e32 v1, v1, v2", {0, sign}, {sign}},
    {"gfx1201", "v_max_num_f32_e32 v1, v1, v2", {f32_nan, f32_two}, {f32_two}},
    {"gfx942", "v_cvt_i32_f32_e32 v1, v1", {0x7f800000}, {~sign}},
    {"gfx942", "v_cvt_u32_f32_e32 v1, v1", {f32_nan}, {0}},
    {"gfx950", "v_cvt_pk_bf16_f32 v1, v1, v2", {0x3f808000, 0x3f818000}, {0x3f823f80}},
    {"gfx1100", "v_dot2_f32_f16 v1, v1, v1, -2.0", {f16_one_and_two}, {f32_three}},
    {"gfx942", "v_cmp_nlt_f32_e32 vcc, v1, v2", {f32_nan, f32_one}, {}, true},
    {"gfx942", "v_cmp_ge_f32_e32 vcc, v1, v2", {f32_nan, f32_one}, {}, false},
    {"gfx942", "v_cmp_class_f32_e64 vcc, v1, 16", {sign | 1}, {}, true},
    {"gfx942", "v_cmp_class_f32_e64 vcc, v1, 16", {1}, {}, false},

    // Bytes and halves
    {"gfx942", "v_cvt_f16_f32_e32 v1, v2", {~0U, f32_one}, {0x3c00}},
    {"gfx1030", "v_cvt_f16_f32_e32 v1, v2", {~0U, f32_one}, {0xffff3c00}},
    {"gfx1100", "v_add_f16_e32 v1.h, v1.l, v1.h", {f16_one_and_two}, {0x42003c00}},
    {"gfx942", "v_mad_u16 v1, v1, 2, 1 op_sel:[1,0,0,1]", {0x00030005}, {0x00070005}},
    {"gfx942",
     "v_fma_mix_f32 v1, v1, 2.0, -v2 op_sel:[1,0,0] op_sel_hi:[1,0,0]",
     {f16_one_and_two, f32_one},
     {f32_three}},
    {"gfx942",
     "v_add_u32_sdwa v1, sext(v1), v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:BYTE_1 "
     "src1_sel:BYTE_0",
     {0xff05},
     {0x00040000}},

    // Two results, both from the old values
    {"gfx1100", "v_dual_mov_b32 v1, v2 :: v_dual_mov_b32 v2, v1", {1, 2}, {2, 1}},
    {"gfx1100", "v_dual_cndmask_b32 v1, v2, v3 :: v_dual_add_nc_u32 v2, 4, v1", {1, 2, 3}, {2, 5}},
    {"gfx942", "v_pk_mov_b32 v[1:2], v[1:2], v[1:2] op_sel:[1,0]", {1, 2}, {2, 1}},
    {"gfx942",
     "v_pk_add_f32 v[1:2], v[1:2], 1.0 op_sel_hi:[0,0] neg_hi:[0,1]",
     {f32_two, f32_nan},
     {f32_three, f32_one}},
    {"gfx942",
     "v_pk_mul_f16 v1, v1, 2.0 op_sel:[1,0] op_sel_hi:[0,0]",
     {f16_one_and_two},
     {0x40004400}},
};

TEST(Arithmetic, GivesTheSpelledOutValues) {
    for (const auto& [chip, text, before, after, flag] : examples) {
        Machine machine(chip);
        Wavefront& wave = *machine.wave;
        for (size_t item = 0; item < before.size(); ++item) {
            wave.s[1 + item] = before[item];
            wave.v[1 + item].fill(before[item]);
        }
        machine.run({text});

        const bool is_scalar = text[0] == 's';
        for (size_t item = 0; item < after.size(); ++item) {
            EXPECT_EQ(is_scalar ? wave.s[1 + item] : wave.v[1 + item][wave.lanes - 1], after[item])
                << text;
        }
        EXPECT_EQ(wave.s[is_scalar ? sgpr::scc : sgpr::vcc] & 1, flag) << text;
    }
}

TEST(Arithmetic, CarriesPassFromWordToWordInEachLane) {
    Machine machine("gfx1100");
    machine.run({"v_add_co_u32 v1, s4, v0, -2", "v_add_co_ci_u32_e64 v2, null, 5, 0, s4"});
    EXPECT_EQ(machine.lanes(2, 4), Values({5, 5, 6, 6}));
}

}  // namespace
}  // namespace waveblas::emulator
