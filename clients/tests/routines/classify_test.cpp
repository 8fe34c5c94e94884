#include "tests/support/fixture.hpp"

namespace waveblas::clients::classify_test {
namespace {

class Classify : public TypedTest {
protected:
    [[nodiscard]] std::uint32_t found_in(const waveblas_matrix& a) const {
        std::uint32_t found = ~0U;
        EXPECT_TRUE(runs(waveblas_classify, a, &found));
        return found;
    }

    static double least_normal() {
        switch (type()) {
            case WAVEBLAS_F16: return 0x1p-14;
            case WAVEBLAS_F64:
            case WAVEBLAS_C64: return 0x1p-1022;
            default: return 0x1p-126;
        }
    }
};
INSTANTIATE_FOR(Classify, float_types);

TEST_P(Classify, FindsEachKindAtAnyPlace) {
    const std::pair<double, std::uint32_t> kinds[] = {
        {-65504, 0},
        {least_normal(), 0},
        {-0.0, WAVEBLAS_FOUND_ZERO},
        {-least_normal() / 2, WAVEBLAS_FOUND_SUBNORMAL},
        {-inf, WAVEBLAS_FOUND_INF},
        {nan, WAVEBLAS_FOUND_NAN}};
    for (const auto& [value, expected] : kinds) {
        for (const int place : {1, 9, 2500, 4999}) {
            Values values(5000, 1);
            values[place] = value;
            const Array x(type(), values);
            EXPECT_EQ(found_in(x.block(1, 4999, 1, 4999)), expected) << value << " at " << place;
        }
    }
}

TEST_P(Classify, JoinsTheMembersOfABatchAndSkipsGaps) {
    const Array x(type(), {1, nan, 0, nan, nan, inf, nan, 2});
    const auto batch = waveblas_strided(2, 5);
    for (const auto& a : {x.block(0, 1, 2, 2), waveblas_row_major(type(), x.data(), 2, 1, 2)}) {
        EXPECT_EQ(found_in(a), WAVEBLAS_FOUND_ZERO);
        EXPECT_EQ(found_in(waveblas_batched(a, batch)), WAVEBLAS_FOUND_ZERO | WAVEBLAS_FOUND_INF);
    }
}

TEST_P(Classify, FindsNothingInAnEmptyMatrix) {
    EXPECT_EQ(found_in(waveblas_col_major(type(), nullptr, 0, 3, 1)), 0);
}

using ClassifyComplex = DeviceTest;

TEST_F(ClassifyComplex, IsZeroOnlyIfBothPartsAre) {
    const Array x(WAVEBLAS_C32, {{0, 1}, {inf, 0}, {0, nan}});
    std::uint32_t found = 0;
    ASSERT_TRUE(runs(waveblas_classify, x.matrix(3, 1), &found));
    EXPECT_EQ(found, WAVEBLAS_FOUND_INF | WAVEBLAS_FOUND_NAN);
}

}  // namespace
}  // namespace waveblas::clients::classify_test
