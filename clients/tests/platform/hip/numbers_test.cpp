// The complex and half types, which need no device.
#include <gtest/gtest.h>
#include <hip/hip_bf16.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>

#include <cmath>
#include <limits>
#include <type_traits>

namespace {

static_assert(sizeof(hipFloatComplex) == 8 && alignof(hipFloatComplex) == 8);
static_assert(sizeof(hipDoubleComplex) == 16 && alignof(hipDoubleComplex) == 16);
static_assert(std::is_trivial_v<hipComplex> && std::is_standard_layout_v<hipComplex>);
static_assert(sizeof(__half) == 2 && std::is_trivially_copyable_v<half>);

unsigned bits_of(__half value) {
    return static_cast<__half_raw>(value).x;
}

__half from_bits(unsigned bits) {
    return __half_raw{static_cast<unsigned short>(bits)};
}

TEST(Bfloat16, RoundsToNearestEvenAndKeepsNan) {
    EXPECT_EQ(hip_bfloat16(257), 256);
    EXPECT_EQ(hip_bfloat16(259), 260);
    EXPECT_EQ(hip_bfloat16(259, hip_bfloat16::truncate), 258);
    EXPECT_EQ((hip_bfloat16(3) / -hip_bfloat16(2)).data, 0xbfc0);
    EXPECT_TRUE(std::isnan(hip_bfloat16(std::numeric_limits<float>::signaling_NaN())));

    __hip_bfloat16 sum = __float2bfloat16(256);
    sum += 3;
    EXPECT_EQ(__bfloat162float(sum), 260);
    EXPECT_EQ(static_cast<__hip_bfloat16_raw>(sum).x, 0x4382);
}

TEST(Complex, SinglePrecisionFunctions) {
    const hipFloatComplex a = make_hipFloatComplex(3, 4), b = make_hipComplex(1, -2);
    EXPECT_EQ(hipCrealf(a), 3);
    EXPECT_EQ(hipCimagf(a), 4);
    EXPECT_EQ(hipCabsf(a), 5);
    EXPECT_EQ(hipConjf(a), hipFloatComplex(3, -4));
    EXPECT_EQ(hipCaddf(a, b), hipFloatComplex(4, 2));
    EXPECT_EQ(hipCsubf(a, b), hipFloatComplex(2, 6));
    EXPECT_EQ(hipCmulf(a, b), hipFloatComplex(11, -2));
    EXPECT_EQ(hipCdivf(a, b), hipFloatComplex(-1, 2));
    EXPECT_EQ(hipCfmaf(a, b, a), hipFloatComplex(14, 2));
    EXPECT_EQ(hipComplexFloatToDouble(a), hipDoubleComplex(3, 4));
}

TEST(Complex, DoublePrecisionFunctions) {
    const hipDoubleComplex a = make_hipDoubleComplex(3, 4), b = make_double2(1, -2);
    EXPECT_EQ(hipCreal(a), 3);
    EXPECT_EQ(hipCimag(a), 4);
    EXPECT_EQ(hipCabs(a), 5);
    EXPECT_EQ(hipConj(a), hipDoubleComplex(3, -4));
    EXPECT_EQ(hipCadd(a, b), hipDoubleComplex(4, 2));
    EXPECT_EQ(hipCsub(a, b), hipDoubleComplex(2, 6));
    EXPECT_EQ(hipCmul(a, b), hipDoubleComplex(11, -2));
    EXPECT_EQ(hipCdiv(a, b), hipDoubleComplex(-1, 2));
    EXPECT_EQ(hipCfma(a, b, a), hipDoubleComplex(14, 2));
    EXPECT_EQ(hipComplexDoubleToFloat(a), hipFloatComplex(3, 4));
}

TEST(Complex, Operators) {
    hipFloatComplex z{1, 2};
    EXPECT_EQ(2 * z - z / 2 + -z, hipFloatComplex(0.5, 1));
    z += hipFloatComplex(1);  // As on AMD, one number fills both parts.
    z *= 3;
    EXPECT_EQ(z, hipFloatComplex(6, 9));
    EXPECT_NE(z, hipFloatComplex(6, 0));
}

TEST(Half, EveryFiniteValueSurvivesFloat) {
    for (unsigned bits = 0; bits <= 0xffff; ++bits) {
        if ((bits & 0x7c00) == 0x7c00) continue;
        ASSERT_EQ(bits_of(__float2half(__half2float(from_bits(bits)))), bits);
    }
    EXPECT_EQ(__half2float(from_bits(0xc100)), -2.5F);
    EXPECT_EQ(__half2float(from_bits(1)), 0x1p-24F);
}

TEST(Half, RoundsOnceToNearestEven) {
    EXPECT_EQ(bits_of(__float2half(1 + 0x1p-11F)), 0x3c00U);
    EXPECT_EQ(bits_of(__float2half(1 + 0x3p-11F)), 0x3c02U);
    EXPECT_EQ(bits_of(__double2half(1 + 0x1p-11 + 0x1p-40)), 0x3c01U);
    EXPECT_EQ(bits_of(__double2half(1 + 0x3p-11 - 0x1p-40)), 0x3c01U);
    EXPECT_EQ(bits_of(__float2half(65520)), 0x7c00U);
    EXPECT_EQ(bits_of(__double2half(-1e300)), 0xfc00U);
    EXPECT_EQ(bits_of(__double2half(1e-300)), 0U);
    EXPECT_TRUE(std::isnan(__half2float(__float2half(NAN))));
}

TEST(Half, Arithmetic) {
    const half a = 1.5F, b = 0.25;
    static_assert(std::is_same_v<decltype(a * b), half>);
    EXPECT_EQ(static_cast<float>((a + b) * a - a / b), -3.375F);
    EXPECT_EQ(static_cast<float>(__hadd(half(2048), half(1))), 2048);
    EXPECT_TRUE(-a < b);
}

}  // namespace
