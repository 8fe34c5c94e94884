// Barriers, waits and faults.
#include "core/scheduler.hpp"

#include <cmath>

#include "machine.hpp"

namespace waveblas::emulator {
namespace {

/// One lane of each wavefront is enabled. It has `memory` in s[0:1], its block's number in s2, its
/// own in s3, and 0 in v0.
std::string run_grid(const std::vector<std::string>& lines, Grid grid, Values& memory) {
    grid.shared_bytes = 16;
    grid.prepare = [&](Wavefront& wave, u64 block, int wavefront) {
        set_scalar(wave, Operand::scalar(0), reinterpret_cast<uintptr_t>(memory.data()));
        wave.s[2] = block;
        wave.s[3] = wavefront;
        wave.v[0].fill(0);
        wave.set_mask(sgpr::exec, 1);
    };
    return fault_of([&] { Scheduler().run(assemble("gfx942", lines), grid); });
}

/// Wavefront 0 copies to memory what wavefront 1 has put in shared memory.
u32 hand_over(const char* meeting) {
    Values memory(1);
    EXPECT_EQ(run_grid({"s_cmp_eq_u32 s3, 0", "s_cbranch_scc1 4", "v_mov_b32_e32 v1, 42",
                        "ds_write_b32 v0, v1", meeting, "s_endpgm", meeting, "ds_read_b32 v1, v0",
                        "global_store_dword v0, v1, s[0:1]", "s_endpgm"},
                       {.wavefronts = 2}, memory),
              "");
    return memory[0];
}

TEST(Scheduler, AMissingBarrierShows) {
    EXPECT_EQ(hand_over("s_barrier"), 42);
    EXPECT_EQ(hand_over("s_nop 0"), ~0U);
}

/// Block 0 waits for block 1, which waits for block 2, and so on. Memory counts them down.
std::vector<std::string> chain_of_waits(const char* pause) {
    return {pause,
            "global_load_dword v1, v0, s[0:1]",
            "v_cmp_ne_u32_e32 vcc, s2, v1",
            "s_cbranch_vccnz 65532",
            "v_add_u32_e32 v1, -1, v1",
            "global_store_dword v0, v1, s[0:1]",
            "s_endpgm"};
}

TEST(Scheduler, BlocksWaitForLaterOnesWithOrWithoutSleeping) {
    for (const char* pause : {"s_sleep 1", "s_nop 0"}) {
        Values memory{3};
        EXPECT_EQ(run_grid(chain_of_waits(pause), {.blocks = 4, .resident_blocks = 4}, memory), "");
        EXPECT_EQ(memory[0], ~0U);
    }
}

TEST(Scheduler, AWaitForABlockThatCannotStartIsADeadlock) {
    Values memory{4};
    EXPECT_EQ(run_grid(chain_of_waits("s_sleep 1"), {.blocks = 5, .resident_blocks = 4}, memory),
              "deadlock: wavefront 0 of block 0 waits at 0 `s_sleep 1`, "
              "and no resident block can move, with 1 not yet started");
}

TEST(Scheduler, SpinningOnAHeldLockIsADeadlock) {
    Values memory{1};
    EXPECT_TRUE(run_grid({"v_mov_b32_e32 v1, 1", "global_atomic_swap v2, v0, v1, s[0:1] sc0",
                          "s_sleep 1", "s_branch 65533"},
                         {}, memory)
                    .starts_with("deadlock: wavefront 0 of block 0 waits at 0x8"));
}

TEST(Scheduler, UnwrittenRegistersHoldNaN) {
    Values memory(1);
    EXPECT_EQ(run_grid({"v_cmp_u_f32_e32 vcc, s9, v0", "v_cndmask_b32_e32 v1, 0, v7, vcc",
                        "global_store_dword v0, v1, s[0:1]", "s_endpgm"},
                       {}, memory),
              "");
    EXPECT_TRUE(std::isnan(from_bits<f32>(memory[0])));
}

TEST(Lacks, AreNamedWithTheirPlaceAndTheKernelsOthers) {
    Values none;
    EXPECT_EQ(run_grid({"s_nop 0", "v_cubeid_f32 v1, v0, v0, v0", "v_add_f32_e64 v1, v0, v0 mul:2"},
                       {}, none),
              "the emulator lacks the instruction v_cubeid_f32 (and elsewhere the modifier mul of "
              "v_add_f32_e64), at 0x4 `v_cubeid_f32 v1, v0, v0, v0`");
}

TEST(Lacks, MatterOnlyIfReached) {
    Values none;
    EXPECT_EQ(
        run_grid({"s_branch 1", "s_getreg_b32 s0, hwreg(HW_REG_MODE, 0, 2)", "s_endpgm"}, {}, none),
        "");
}

TEST(Chips, OnlyThoseFromGfx9ToGfx12AreKnown) {
    EXPECT_EQ(Chip("gfx90a").lanes(), 64);
    EXPECT_EQ(Chip("gfx1201").generation, 12);
    EXPECT_EQ(fault_of([] { return Chip("gfx803"); }),
              "'gfx803' is no chip from gfx9 to gfx12, such as gfx942");
}

}  // namespace
}  // namespace waveblas::emulator
