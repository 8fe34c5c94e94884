// EXEC, and the ways in which values move between lanes.
#include "machine.hpp"

namespace waveblas::emulator {
namespace {

TEST(Lanes, DisabledOnesKeepTheirValuesAndCompareFalse) {
    Machine machine("gfx942");
    machine.run(
        {"s_and_saveexec_b64 s[2:3], 6", "v_mov_b32_e32 v1, 9", "v_cmp_eq_u32_e32 vcc, v0, v0"});
    EXPECT_EQ(machine.lanes(1, 4), Values({0, 9, 9, 0}));
    EXPECT_EQ(machine.wave->mask(sgpr::vcc), 6);
    EXPECT_EQ(machine.wave->mask(2), ones(64));
}

TEST(Lanes, CmpxNarrowsExec) {
    Machine cdna("gfx942");
    cdna.run({"v_cmpx_lt_u32_e32 vcc, 61, v0"});
    EXPECT_EQ(cdna.wave->exec(), u64{3} << 62);
    EXPECT_EQ(cdna.wave->mask(sgpr::vcc), cdna.wave->exec());

    Machine rdna("gfx1100");
    rdna.run({"v_cmpx_gt_u32_e32 2, v0"});
    EXPECT_EQ(rdna.wave->exec(), 3);
    EXPECT_EQ(rdna.wave->mask(sgpr::vcc), 0);
}

TEST(Lanes, AWave32MaskLeavesTheNextRegisterAlone) {
    Machine machine("gfx1100");
    machine.run({"s_mov_b32 s3, 7", "v_cmp_eq_u32_e64 s2, 1, v0"});
    EXPECT_EQ(join(machine.wave->s[2], machine.wave->s[3]), join(2, 7));
}

TEST(Lanes, OneWithoutADppSourceKeepsItsValueUnlessBound) {
    Machine machine("gfx942");
    machine.run({"v_mov_b32_e32 v1, -1", "v_mov_b32_e32 v2, -1",
                 "v_mov_b32_dpp v1, v0 row_shr:2 row_mask:0x3 bank_mask:0xd",
                 "v_mov_b32_dpp v2, v0 row_shr:2 row_mask:0xf bank_mask:0xf bound_ctrl:1"});
    EXPECT_EQ(machine.lanes(1, 9), Values({~0U, ~0U, 0, 1, ~0U, ~0U, ~0U, ~0U, 6}));
    EXPECT_EQ(machine.wave->v[1][18], 16);
    EXPECT_EQ(machine.wave->v[1][34], ~0U);
    EXPECT_EQ(machine.wave->v[2][17], 0);
}

TEST(Lanes, EachPatternReadsItsLane) {
    const std::pair<std::string, u32> sources_of_lane_37[] = {
        {"quad_perm:[3,2,1,0]", 38}, {"row_shl:3", 40},       {"row_ror:7", 46},
        {"row_mirror", 42},          {"row_half_mirror", 34}, {"row_bcast:15", 31},
        {"row_bcast:31", 31},        {"wave_shr:1", 36},      {"row_newbcast:1", 33}};
    for (const auto& [pattern, source] : sources_of_lane_37) {
        Machine machine("gfx942");
        machine.run({"v_mov_b32_dpp v1, v0 " + pattern + " row_mask:0xf bank_mask:0xf"});
        EXPECT_EQ(machine.wave->v[1][37], source) << pattern;
    }
}

TEST(Lanes, BpermuteGetsZeroFromADisabledLane) {
    Machine machine("gfx942");
    machine.run({"v_lshlrev_b32_e32 v1, 2, v0", "s_mov_b64 exec, 7",
                 "ds_bpermute_b32 v1, v1, v0 offset:4"});
    EXPECT_EQ(machine.lanes(1, 4), Values({1, 2, 0, 12}));
}

TEST(Lanes, PermlanexReadsTheOtherRow) {
    Machine machine("gfx1100");
    machine.run({"v_permlanex16_b32 v1, v0, 0x321, 0"});
    EXPECT_EQ(machine.lanes(1, 4), Values({17, 18, 19, 16}));
    EXPECT_EQ(machine.wave->v[1][17], 2);
}

TEST(Lanes, MbcntCountsTheEarlierOnes) {
    Machine machine("gfx942");
    machine.run({"v_mbcnt_lo_u32_b32 v1, -1, 0", "v_mbcnt_hi_u32_b32 v1, -1, v1"});
    EXPECT_EQ(machine.lanes(1, 64), machine.lanes(0, 64));
}

}  // namespace
}  // namespace waveblas::emulator
