// gemm's single-stage kernel. These tests try many small products, and run those that it takes.
#include <algorithm>
#include <vector>

#include "tests/support/gemm_schedules.hpp"

namespace waveblas::clients::gemm_single_stage_test {
namespace {

using namespace gemm_calls;

class GemmSingleStage : public GemmTest, public testing::WithParamInterface<waveblas_type> {
protected:
    void SetUp() override {
        GemmTest::SetUp();
        if (IsSkipped()) return;
        if (!has_single_stage(Device::current(), GetParam()))
            GTEST_SKIP() << "this device has no single-stage kernel for the type";
    }

    /// The first of `shapes` whose `variant` takes the kernel with a schedule that `is_wanted`.
    template <class Test>
    [[nodiscard]] std::optional<Parameters> find(const std::vector<Parameters>& shapes,
                                                 const Variant& variant, Test is_wanted) const {
        const Device device = Device::current();
        for (const Parameters& shape : shapes) {
            Parameters call = variant.of(of_type(GetParam(), shape));
            const GemmSchedule schedule = schedule_of(device, call);
            if (schedule.kernel == GemmKernel::single_stage && is_wanted(schedule)) return call;
        }
        return std::nullopt;
    }

    /// Each layout of the factors is tried with whole packs too, which 16-bit types load otherwise.
    template <class Test>
    void expect_variants_verify(const std::vector<Parameters>& shapes, Test is_wanted) const {
        std::vector all(variants.begin(), variants.end());
        all.insert(all.end(), {{0, 1, Sums::add},
                               {1, 1, Sums::overwrite},
                               {1, 0, Sums::add, Edges::paired},
                               {1, 1, Sums::overwrite, Edges::ragged},
                               {0, 1, Sums::add, Edges::ragged}});
        int reached = 0;
        for (const Variant& variant : all) {
            const auto call = find(shapes, variant, is_wanted);
            if (!call) continue;
            EXPECT_TRUE(verifies("gemm", *call));
            ++reached;
        }
        EXPECT_GT(reached, 0) << "no product goes this way";
    }
};
INSTANTIATE_FOR(GemmSingleStage,
                std::array{WAVEBLAS_F16, WAVEBLAS_BF16, WAVEBLAS_F32, WAVEBLAS_F64});

std::vector<Parameters> batches() {
    std::vector<Parameters> all;
    for (const int members : {13, 45, 130}) {
        for (const auto& [m, n, k] : combinations({24, 8, 56}, {18, 26, 60}, {24, 8, 40}))
            all.push_back(batched(for_this_device(members), {.m = m, .n = n, .k = k}));
    }
    return all;
}

/// Tall and wide ones.
std::vector<Parameters> thin_products() {
    std::vector<Parameters> all;
    for (const auto& [length, side, k] :
         combinations({328, 1000, 2600}, {24, 56, 120}, {24, 8, 48})) {
        all.push_back({.m = side, .n = for_this_device(length), .k = k});
        all.push_back({.m = for_this_device(length), .n = side, .k = k});
    }
    return all;
}

TEST_P(GemmSingleStage, SeveralMembersInABlock) {
    expect_variants_verify(batches(),
                           [](const GemmSchedule& schedule) { return schedule.stage.members > 1; });
}

TEST_P(GemmSingleStage, NarrowSquaresOfATile) {
    expect_variants_verify(thin_products(), [](const GemmSchedule& schedule) {
        return schedule.stage.square == narrow_square;
    });
}

TEST_P(GemmSingleStage, WideSquares) {
    std::vector<Parameters> shapes = thin_products();
    std::ranges::copy(batches(), std::back_inserter(shapes));
    expect_variants_verify(
        shapes, [](const GemmSchedule& schedule) { return schedule.stage.square == wide_square; });
}

TEST_P(GemmSingleStage, LinesThatAreShorterThanAPack) {
    std::vector<Parameters> shapes;
    for (const auto& [members, n] : combinations({45, 130}, {40, 90}))
        shapes.push_back(batched(for_this_device(members), {.m = 6, .n = n, .k = 4}));
    expect_variants_verify(shapes, [](const GemmSchedule&) { return true; });
}

// Fewer columns would go to gemv, and never be scheduled.
TEST_P(GemmSingleStage, SplitSums) {
    std::vector<Parameters> shapes;
    for (const auto& [k, m, n] : combinations({300, 1000, 4000}, {20, 44}, {6, 18}))
        shapes.push_back({.m = m, .n = n, .k = for_this_device(k)});
    const auto call = find(shapes, {1, 0, Sums::update, Edges::misaligned},
                           [](const GemmSchedule& schedule) { return schedule.splits > 1; });
    if (!call) GTEST_SKIP() << "no affordable product goes this way on this device";
    expect_right_with_and_without_scratch(*call);
}

}  // namespace
}  // namespace waveblas::clients::gemm_single_stage_test
