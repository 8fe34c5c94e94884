// Loads, stores and atomics.
#include <tuple>

#include "machine.hpp"

namespace waveblas::emulator {
namespace {

TEST(Memory, OnlyEnabledLanesLoadAndStore) {
    Values words{1, 2, 3, 4, 0, 0, 0, 0, 0};
    Machine machine("gfx942");
    machine.set_pointer(2, &words[1]);
    machine.run({"s_mov_b64 exec, 3", "v_lshlrev_b32_e32 v1, 3, v0",
                 "global_load_dwordx2 a[2:3], v1, s[2:3] offset:-4 sc1",
                 "v_lshl_add_u64 v[4:5], v[1:2], 0, s[2:3]",
                 "global_store_dwordx2 v[4:5], a[2:3], off offset:12"});
    EXPECT_EQ(words, Values({1, 2, 3, 4, 1, 2, 3, 4, 0}));
}

TEST(Memory, AShortLoadFillsItsRegisterOrOneHalf) {
    const u32 word = 0x8081;
    for (const auto& [chip, text, expected] : {
             std::tuple{"gfx1100", "global_load_i8 v1, v2, s[2:3]", 0xffffff81U},
             {"gfx1100", "global_load_d16_hi_b16 v1, v2, s[2:3]", 0x80810007},
             {"gfx942", "global_load_short_d16_hi v1, v2, s[2:3]", 0x80810000},
         }) {
        Machine machine(chip);
        machine.set_pointer(2, &word);
        machine.run({"v_mov_b32_e32 v1, 7", text});
        EXPECT_EQ(machine.wave->v[1][5], expected) << text;
    }
}

TEST(Memory, AScalarLoadAddsBothOffsets) {
    const Values words{1, 2, 3, 4};
    Machine machine("gfx1100");
    machine.set_pointer(2, &words[1]);
    machine.run({"s_mov_b32 s6, 8", "s_load_b64 s[4:5], s[2:3], s6 offset:-0x4",
                 "s_load_b32 s6, s[2:3], null"});
    EXPECT_EQ(Values(&machine.wave->s[4], &machine.wave->s[7]), Values({3, 4, 2}));
}

TEST(Memory, APairCountsItsOffsetsInElementsAndMayOverwriteItsAddress) {
    Machine machine("gfx942");
    machine.run({"v_lshlrev_b32_e32 v1, 2, v0", "ds_write2st64_b32 v1, v0, v1 offset1:1",
                 "ds_read2_b32 v[1:2], v1 offset0:1 offset1:65"});
    EXPECT_EQ(machine.lanes(1, 3), Values({1, 2, 3}));
    EXPECT_EQ(machine.lanes(2, 3), Values({4, 8, 12}));
}

TEST(Memory, AFlatAddressReachesSharedMemory) {
    Machine machine("gfx942");
    machine.run({"v_lshl_add_u64 v[2:3], v[0:1], 2, src_shared_base", "flat_store_dword v[2:3], v0",
                 "ds_read_b32 v4, v1 offset:12"});
    EXPECT_EQ(machine.wave->v[4][0], 3);
}

TEST(Memory, EachLaneHasItsOwnScratch) {
    Machine machine("gfx942");
    machine.run(
        {"scratch_store_dword off, v0, off offset:4", "scratch_load_dword v2, v1, off offset:4"});
    EXPECT_EQ(machine.lanes(2, 64), machine.lanes(0, 64));
}

TEST(Memory, AnAccessPastSharedMemoryFaults) {
    EXPECT_EQ(fault_of([] { Machine("gfx942").run({"ds_read_b64 v[2:3], v1 offset:1020"}); }),
              "an access ends at byte 1028 of 1024 bytes of shared memory, "
              "at 0 `ds_read_b64 v[2:3], v1 offset:1020`");
}

TEST(Memory, AtomicsTakeTurnsAndReturnTheOldValue) {
    u32 sum = 100;
    Machine machine("gfx1201");
    machine.set_pointer(2, &sum);
    machine.run({"global_atomic_add_u32 v2, v1, v0, s[2:3] th:TH_ATOMIC_RETURN scope:SCOPE_DEV"});
    EXPECT_EQ(machine.lanes(2, 4), Values({100, 100, 101, 103}));
    EXPECT_EQ(sum, 100 + 31 * 16);
}

TEST(Memory, CompareAndSwapTakesItsOperandsInEachChipsOrder) {
    for (const auto& [chip, text] :
         {std::pair{"gfx942", "ds_cmpst_rtn_b32 v4, v1, v3, v2"},
          {"gfx1100", "ds_cmpstore_rtn_b32 v4, v1, v2, v3"},
          {"gfx942", "global_atomic_cmpswap v4, v1, v[2:3], s[2:3] sc0"}}) {
        Machine machine(chip);
        machine.set_pointer(2, machine.shared.data());
        machine.run({"v_sub_u32_e32 v2, 9, v0", text});
        EXPECT_EQ(machine.lanes(4, 3), Values({0, 9, 9})) << text;
    }
}

}  // namespace
}  // namespace waveblas::emulator
