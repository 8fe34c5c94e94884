// gemm's tiled kernels. Its schedule chooses among them by estimates that change with any tuning,
// so these tests ask a copy of the schedule for the least product that takes each way.
#include <algorithm>
#include <ostream>

#include "tests/support/gemm_schedules.hpp"

namespace waveblas::clients::gemm_tiles_test {
namespace {

using namespace gemm_calls;
using std::int64_t;

/// A kernel, for one type.
struct Tiling {
    waveblas_type type;
    GemmKernel kernel;

    [[nodiscard]] TileShape shape() const {
        const Format format = format_of(type);
        return tile_shape(kernel, static_cast<int>(format.bytes()), format.is_complex());
    }
    [[nodiscard]] bool has_warpgroups() const { return waveblas::has_warpgroups(kernel); }
    [[nodiscard]] bool has_tf32() const { return has_warpgroups() && type == WAVEBLAS_F32; }

    /// Warpgroups read only factors of 16 bits both ways. They would repack others.
    [[nodiscard]] Layouts layouts() const {
        return has_warpgroups() && format_of(type).bytes() != 2 ? along_terms : Layouts{};
    }
};

void PrintTo(const Tiling& tiling, std::ostream* out) {
    *out << (tiling.has_tf32() ? "tf32" : format_of(tiling.type).name) << '_' << tiling.shape().rows
         << 'x' << tiling.shape().cols
         << (tiling.has_warpgroups()     ? "_warpgroups"
             : is_crowded(tiling.kernel) ? "_crowded"
                                         : "");
}

std::vector<Tiling> tilings() {
    std::vector<Tiling> all;
    for (const waveblas_type type : factor_types) {
        for (int kernel = 0; kernel <= static_cast<int>(GemmKernel::warpgroups_256); ++kernel) {
            const Tiling tiling{type, static_cast<GemmKernel>(kernel)};
            const bool has_type = !tiling.has_warpgroups() || format_of(type).bytes() <= 4;
            if (has_type && tiling.shape().threads > 0) all.push_back(tiling);
        }
    }
    return all;
}

int64_t products(const Parameters& p) {
    return p.m * p.n * p.k * p.batch_count;
}

/// Batches of whole tiles, from the least work to the most. Their terms fill a few panels and part
/// of another.
std::vector<Parameters> candidates(const Device& device, const Tiling& tiling) {
    const TileShape tile = tiling.shape();
    std::vector<Parameters> all;
    for (const auto& [down, across, panels] :
         combinations({1, 2, 4, 8}, {1, 2, 3, 4, 8}, {2, 4, 8, 32})) {
        const int64_t k = (panels * 128 + 32) / format_of(tiling.type).bytes();
        Parameters p =
            of_type(tiling.type, {.m = down * tile.rows, .n = across * tile.cols, .k = k});
        if (tiling.has_tf32()) p.math_mode = WAVEBLAS_MATH_TF32;
        for (const int each : {1, 2, tile.resident, 2 * tile.resident, 4 * tile.resident})
            all.push_back(batched(std::max(1, each * device.processors / (down * across)), p));
        p.k = for_this_device(4 * k);
        for (const int members : {1, 2}) all.push_back(batched(members, p));
    }
    std::ranges::sort(all, {}, products);
    return all;
}

class GemmTiles : public GemmTest, public testing::WithParamInterface<Tiling> {
protected:
    void SetUp() override {
        GemmTest::SetUp();
        if (IsSkipped()) return;
        device_ = Device::current();
        candidates_ = candidates(device_, GetParam());
    }

    /// The least call of this `variant` that takes the kernel with a schedule that `is_wanted`.
    /// A triangle is one that cuts through some tiles and misses others.
    template <class Test>
    [[nodiscard]] std::optional<Parameters> find(const Variant& variant, const Layouts& layouts,
                                                 Test is_wanted,
                                                 int64_t most_products = 1 << 26) const {
        const TileShape tile = GetParam().shape();
        const int64_t affordable = for_this_device(most_products);
        for (const Parameters& shape : candidates_) {
            if (products(shape) > affordable) break;
            if (variant.triangle == Triangle::lower && shape.n <= tile.rows) continue;
            if (variant.triangle == Triangle::upper && shape.m <= tile.cols) continue;
            Parameters call = variant.of(shape, layouts);
            const GemmSchedule schedule = schedule_of(device_, call);
            if (schedule.kernel == GetParam().kernel && is_wanted(schedule)) return call;
        }
        return std::nullopt;
    }

    void expect_variants_verify(int cluster) const {
        bool is_reached = false;
        for (const Variant& variant : variants) {
            const auto call =
                find(variant, GetParam().layouts(), [&](const GemmSchedule& schedule) {
                    return schedule.cluster == cluster && schedule.splits == 1 &&
                           !schedule.repacks_a && !schedule.repacks_b;
                });
            if (!call) continue;
            EXPECT_TRUE(verifies("gemm", *call));
            is_reached = true;
        }
        if (!is_reached) GTEST_SKIP() << not_reached;
    }

    static constexpr const char* not_reached = "no affordable product goes this way on this device";

private:
    Device device_;
    std::vector<Parameters> candidates_;
};
INSTANTIATE_FOR(GemmTiles, tilings());

TEST_P(GemmTiles, EveryVariant) {
    expect_variants_verify(/*cluster=*/1);
}

TEST_P(GemmTiles, SplitSums) {
    const int64_t most_products =
        GetParam().kernel == GemmKernel::warpgroups_128 ? 1 << 28 : 1 << 26;
    const auto call = find(
        {1, 0, Sums::update, Edges::ragged}, GetParam().layouts(),
        [](const GemmSchedule& schedule) { return schedule.splits > 1; }, most_products);
    if (!call) GTEST_SKIP() << not_reached;
    expect_right_with_and_without_scratch(*call);
}

TEST_P(GemmTiles, RepackedFactors) {
    const auto repacking = [&](const Variant& variant) {
        return find(variant, {}, [](const GemmSchedule& each) { return each.repacks_a; }, 1 << 29);
    };
    // Repacking pays only in large products, so each kernel tries just one layout.
    auto call =
        repacking(GetParam().kernel == GemmKernel::warpgroups_128 ? through_pointers : misaligned);
    if (!call) call = repacking({0, 0, Sums::overwrite, Edges::ragged});
    if (!call) GTEST_SKIP() << not_reached;
    expect_right_with_and_without_scratch(*call);
}

using GemmRepacking = GemmTest;

// Warpgroups take no batch of pointers as it lies.
TEST_F(GemmRepacking, ReadsNoMemberUnderADeviceZero) {
    const Device device = Device::current();
    if (device.architecture != Architecture::hopper) GTEST_SKIP() << "the shape suits warpgroups";
    Parameters p = through_pointers.of(
        of_type(WAVEBLAS_BF16, {.m = 512, .n = 512, .k = 1024, .batch_count = 1}));
    p.alpha = {0, WAVEBLAS_SCALAR_DEVICE};
    ASSERT_TRUE(schedule_of(device, p).repacks_a);
    Case routine("gemm", p);
    Arguments call = routine.arguments();
    const std::array<void*, 1> null_member{};
    const DeviceBuffer pointers(std::as_bytes(std::span(null_member)));
    call.matrix("a").data = pointers.data();
    ASSERT_TRUE(succeeds(call.call(handle())));
    ASSERT_EQ(hipDeviceSynchronize(), hipSuccess);
    EXPECT_TRUE(is_right(routine));
}

using GemmPasses = GemmTest;

// The second pass is the shorter, and ends within a split.
TEST_F(GemmPasses, LongSumsOfNarrowMisalignedElements) {
    const Device device = Device::current();
    if (device.architecture != Architecture::hopper) GTEST_SKIP() << "the shape suits warpgroups";
    int reached = 0;
    for (const auto& [a, sums] : {std::pair{0, Sums::overwrite}, {1, Sums::add}}) {
        for (const auto& [m, n, k] :
             {std::array{94, 94, 2000}, {62, 254, 2000}, {94, 94, 4100}, {62, 94, 8200}}) {
            const Parameters call = Variant{a, 0, sums, Edges::misaligned}.of(
                of_type(WAVEBLAS_BF16, {.m = m, .n = n, .k = for_this_device(k)}));
            if (schedule_of(device, call).pass_splits == 0) continue;
            expect_right_with_and_without_scratch(call);
            ++reached;
            break;
        }
    }
    EXPECT_EQ(reached, 2) << "no product goes this way";
}

std::vector<Tiling> warpgroup_tilings() {
    std::vector<Tiling> chosen = tilings();
    std::erase_if(chosen, [](const Tiling& tiling) { return !tiling.has_warpgroups(); });
    return chosen;
}

using GemmClusters = GemmTiles;
INSTANTIATE_FOR(GemmClusters, warpgroup_tilings());

TEST_P(GemmClusters, EveryVariant) {
    expect_variants_verify(/*cluster=*/2);
}

std::vector<Tiling> word_tilings() {
    std::vector<Tiling> chosen = warpgroup_tilings();
    std::erase_if(chosen, [](const Tiling& tiling) {
        return !takes_words(tiling.shape().rows, static_cast<int>(format_of(tiling.type).bytes()));
    });
    return chosen;
}

using GemmWords = GemmTiles;
INSTANTIATE_FOR(GemmWords, word_tilings());

TEST_P(GemmWords, EitherFactorOrBoth) {
    if (Device::current().architecture != Architecture::hopper) GTEST_SKIP() << not_reached;
    int reached = 0;
    for (const auto& [a, b, sums, edges] : {std::tuple{0, 0, Sums::overwrite, Edges::words},
                                            {1, 1, Sums::update, Edges::words},
                                            {0, 1, Sums::are_not_formed, Edges::words},
                                            {1, 0, Sums::add, Edges::words_of_a},
                                            {0, 1, Sums::overwrite, Edges::words_of_b}}) {
        const auto call = find(
            {a, b, sums, edges}, GetParam().layouts(),
            [](const GemmSchedule& each) { return each.words_of_a || each.words_of_b; }, 1 << 28);
        if (!call) continue;
        EXPECT_TRUE(verifies("gemm", *call));
        ++reached;
    }
    EXPECT_EQ(reached, 5);
}

}  // namespace
}  // namespace waveblas::clients::gemm_tiles_test
