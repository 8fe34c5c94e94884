// Plane rotations at the edges of the range, and with their numbers in either memory.
#include <cmath>
#include <complex>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::rotations_test {
namespace {

class Rotations : public DeviceTest, public testing::WithParamInterface<waveblas_memory> {
protected:
    /// `call` gets a function that makes views of the `numbers`, which are then returned.
    template <class Call>
    Values after(waveblas_type type, const Values& numbers, Call call) const {
        const Format format = format_of(type);
        const Array device(type, numbers);
        std::vector<std::byte> host(numbers.size() * format.bytes());
        for (std::int64_t i = 0; i < std::ssize(numbers); ++i)
            format.store(host.data(), i, format.encode(numbers[i]));
        const bool on_host = GetParam() == WAVEBLAS_HOST_MEMORY;
        EXPECT_TRUE(succeeds(call([&](std::int64_t first, std::int64_t size = 1) {
            return waveblas_dense_vector(
                type, on_host ? &host[first * format.bytes()] : device.at(first), size, 1);
        })));
        Values results = device.values();
        for (std::int64_t i = 0; on_host && i < std::ssize(numbers); ++i)
            results[i] = format.decode(format.load(host.data(), i));
        return results;
    }

    /// Returns r, z, c and s.
    Values rotg(waveblas_type type, Value a, Value b) const {
        return after(type, {a, b, 0, 0}, [&](auto view) {
            waveblas_vector c = view(2);
            c.type = real_type(type);
            return waveblas_rotg(handle(), GetParam(), view(0), view(1), c, view(3));
        });
    }

    /// Returns d1, d2, x, y and h, in which 9 is what was not written.
    Values rotmg(waveblas_type type, double d1, double d2, double x, double y) const {
        return after(type, {d1, d2, x, y, 9, 9, 9, 9, 9}, [&](auto view) {
            return waveblas_rotmg(handle(), GetParam(), view(0), view(1), view(2), view(3),
                                  view(4, 5));
        });
    }
};
INSTANTIATE_TEST_SUITE_P(, Rotations,
                         testing::Values(WAVEBLAS_HOST_MEMORY, WAVEBLAS_DEVICE_MEMORY));

void expect_near(const Values& actual, const Values& expected, double relative = 1e-15) {
    ASSERT_EQ(actual.size(), expected.size());
    for (size_t i = 0; i < actual.size(); ++i) {
        if (actual[i] == expected[i]) continue;
        EXPECT_LE(std::abs(actual[i] - expected[i]), relative * std::abs(expected[i]))
            << i << ": " << actual[i];
    }
}

TEST_P(Rotations, RotgOfRealNumbers) {
    expect_near(rotg(WAVEBLAS_F64, -4, 3), {-5, -0.6, 0.8, -0.6});
    expect_near(rotg(WAVEBLAS_F64, 3, -4), {-5, -1 / 0.6, -0.6, 0.8});
    EXPECT_EQ(rotg(WAVEBLAS_F32, 0, 0), (Values{0, 0, 1, 0}));
    EXPECT_EQ(rotg(WAVEBLAS_F32, 0, -2), (Values{-2, 1, 0, 1}));
    EXPECT_EQ(rotg(WAVEBLAS_F32, -2, 0), (Values{-2, 0, 1, 0}));
}

TEST_P(Rotations, RotgKeepsTheWholeRange) {
    for (const double size : {0x1p1021, 0x1p-1070})
        expect_near(rotg(WAVEBLAS_F64, 4 * size, 3 * size), {5 * size, 0.6, 0.8, 0.6});
    expect_near(rotg(WAVEBLAS_F64, 0x1p1000, 1), {0x1p1000, 0x1p-1000, 1, 0x1p-1000});
    expect_near(rotg(WAVEBLAS_F64, 1.6e308, 1.2e308), {inf, 0.6, 0.8, 0.6});
    expect_near(rotg(WAVEBLAS_F32, 0x1p127, 0x1.8p126), {0x1.4p127, 0.6, 0.8, 0.6}, 1e-7);
}

TEST_P(Rotations, RotgOfComplexNumbers) {
    using namespace std::complex_literals;
    for (const double size : {1.0, 0x1p1021, 0x1p-1070})
        expect_near(rotg(WAVEBLAS_C64, 3i * size, 4 * size), {5i * size, 4 * size, 0.6, 0.8i});
    EXPECT_EQ(rotg(WAVEBLAS_C64, 5.0 + 7i, 0), (Values{5.0 + 7i, 0, 1, 0}));
    EXPECT_EQ(rotg(WAVEBLAS_C32, 0, 2i), (Values{2i, 2i, 0, 1}));
    expect_near(rotg(WAVEBLAS_C64, -0x1p-1074 * 1i, 0x1p1023), {-0x1p1023 * 1i, 0x1p1023, 0, -1i});
}

TEST_P(Rotations, RotmgWritesOnlyWhatItsFlagNeeds) {
    for (const auto type : {WAVEBLAS_F32, WAVEBLAS_F64}) {
        EXPECT_EQ(rotmg(type, 2, 3, 4, 0), (Values{2, 3, 4, 0, -2, 9, 9, 9, 9}));
        EXPECT_EQ(rotmg(type, -1, 3, 4, 0), (Values{0, 0, 0, 0, -1, 0, 0, 0, 0}));
        EXPECT_EQ(rotmg(type, 1, -4, 1, 1), (Values{0, 0, 0, 1, -1, 0, 0, 0, 0}));
        EXPECT_EQ(rotmg(type, 5, 5, 2, 1), (Values{4, 4, 2.5, 1, 0, 9, -0.5, 0.5, 9}));
        EXPECT_EQ(rotmg(type, 5, 5, 1, 2), (Values{4, 4, 2.5, 2, 1, 0.5, 9, 9, 0.5}));
    }
}

TEST_P(Rotations, RotmgRescalesTwice) {
    expect_near(rotmg(WAVEBLAS_F64, 0x1p32, 0x1p30, 4, 2),
                {256 / 1.0625, 64 / 1.0625, 17408, 2, -1, 4096, -2048, 512, 4096});
    expect_near(rotmg(WAVEBLAS_F64, 5 * 0x1p-50, 5 * 0x1p-50, 1, 2),
                {1, 1, 2.5 * 0x1p-24, 2, -1, 0x1p-25, -0x1p-24, 0x1p-24, 0x1p-25});
}

TEST_P(Rotations, RotmgEndsOnAnInfiniteWeight) {
    EXPECT_EQ(rotmg(WAVEBLAS_F32, inf, 1, 1, 1), (Values{inf, 1, 1, 1, 0, 9, -1, 0, 9}));
}

TEST_P(Rotations, RotmReadsOnlyWhatItsFlagNeeds) {
    for (const auto& [h, expected] : {std::pair<Values, Values>{{-1, 2, 3, 4, 5}, {42, 53}},
                                      {{0, nan, 3, 4, nan}, {41, 13}},
                                      {{1, 2, nan, nan, 5}, {12, 49}},
                                      {{-2, nan, nan, nan, nan}, {1, 10}}}) {
        const Array xy(WAVEBLAS_F32, {1, 10});
        after(WAVEBLAS_F32, h, [&](auto view) {
            return waveblas_rotm(handle(), GetParam(), view(0, 5), xy.part(0, 1), xy.part(1, 1));
        });
        EXPECT_TRUE(xy.holds(expected));
    }
}

using Rot = RoutineTest<"rot">;
INSTANTIATE_FOR(Rot, float_types);

TEST_P(Rot, AnyLengthIncrementAndAlignment) {
    for (const auto& [n, increment] : combinations(std::array{0, 1, 7, 300}, std::array{1, -2}))
        EXPECT_TRUE(verifies({.n = n, .x = {.increment = increment}, .y = {.misalignment = 1}}));
}

TEST_P(Rot, ItsScalarsMayLieInItsVectors) {
    const Array x(type(), {2, 1}), y(type(), {3, 4});
    const waveblas_scalar c = waveblas_device_scalar(real_type(type()), x.data());
    ASSERT_TRUE(runs(waveblas_rot, c, y.scalar(), x, y));
    EXPECT_EQ(x.values(), (Values{13, 14}));
    EXPECT_EQ(y.values(), (Values{0, 5}));
}

using RotationsOfBatches = DeviceTest;

TEST_F(RotationsOfBatches, EachMemberHasItsOwn) {
    for (const auto& [type, kind] : combinations(full_precision_types, batch_kinds)) {
        Parameters p{.type = type,
                     .n = 9,
                     .x = {.batch = {kind}},
                     .y = {.batch = {kind}},
                     .batch_count = 70};
        p.numbers.fill(p.x);
        EXPECT_TRUE(verifies("rotg", p));
        if (format_of(type).is_complex()) continue;
        EXPECT_TRUE(verifies("rotm", p));
        EXPECT_TRUE(verifies("rotmg", p));
    }
}

}  // namespace
}  // namespace waveblas::clients::rotations_test
