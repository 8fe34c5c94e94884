// The C++ forms of the headers' complex, half and bfloat16 types.
#include <sstream>

#include "tests/compat/numbers_kernel.hpp"
#include "tests/compat/support.hpp"

// A program written for the plain structs may have brought its own operators.
struct OwnOperator {};
static OwnOperator operator-(const rocsparse_double_complex&, const rocsparse_double_complex&) {
    return {};
}

namespace waveblas::clients {
namespace {

static_assert(std::is_trivial_v<rocblas_float_complex> && std::is_trivial_v<rocblas_bfloat16>);
static_assert(std::is_trivial_v<rocblas_half> && std::is_aggregate_v<rocblas_half>);
static_assert(!std::is_same_v<rocblas_float_complex, rocsparse_float_complex>);
static_assert(std::is_same_v<rocblas_complex_num<double>::value_type, double>);

template <class Number>
std::string printed(Number number) {
    return (std::ostringstream() << number).str();
}

template <class Complex>
class ComplexNumbers : public testing::Test {};
using ComplexTypes =
    testing::Types<rocblas_float_complex, rocblas_double_complex, rocsparse_float_complex>;
TYPED_TEST_SUITE(ComplexNumbers, ComplexTypes);

TYPED_TEST(ComplexNumbers, Arithmetic) {
    using Z = TypeParam;
    const Z a{3, 4};
    const Z b{1, -2};
    EXPECT_EQ(a + b, Z(4, 2));
    EXPECT_EQ(a - b, Z(2, 6));
    EXPECT_EQ(a * b, Z(11, -2));
    EXPECT_EQ(a / b, Z(-1, 2));
    EXPECT_EQ(a / Z(2, 1), Z(2, 1));
    EXPECT_EQ(-a, Z(-3, -4));
    EXPECT_EQ(1 + a - 2, Z(2, 4));
    EXPECT_EQ(1 - 2 * a * 0.5 / 2, Z(-0.5, -2));
    EXPECT_EQ(5 / b, Z(1, 2));
    Z c = a;
    EXPECT_EQ((((c += b) -= 1) *= b) /= 2, Z(3.5, -2));
    EXPECT_EQ(Z(1e30F, 1e30F) / Z(1e30F, 1e30F), 1);
    EXPECT_EQ(Z(inf, 1) * 2, Z(inf, 2));
}

TYPED_TEST(ComplexNumbers, ComparisonsAndParts) {
    using Z = TypeParam;
    Z z{3, 4};
    EXPECT_TRUE(z != Z(3, 5) && z != 3 && 3 != z && Z(3) == 3 && 3 == Z(3));
    EXPECT_TRUE(Z(0, 1) && !Z(0, 0));
    EXPECT_EQ(std::abs(z), 5);
    EXPECT_EQ(std::norm(z), 25);
    EXPECT_EQ(std::conj(z), Z(3, -4));
    EXPECT_EQ(std::fma(z, z, z), Z(-4, 28));
    z.real(z.imag());
    z.y = 7;
    EXPECT_EQ(Z(std::imag(z), std::real(z)), Z(7, 4));
    EXPECT_EQ(printed(z), "(4,7)");
}

TYPED_TEST(ComplexNumbers, MixWithTheStandardType) {
    using Standard = std::complex<typename TypeParam::value_type>;
    const TypeParam z = Standard(1, 2);
    const Standard back = z * Standard(0, 1);
    EXPECT_EQ(back, Standard(-2, 1));
    EXPECT_EQ(z, Standard(1, 2));
}

TEST(ComplexNumber, ChangesPrecision) {
    EXPECT_EQ(rocsparse_float_complex(rocsparse_double_complex(0.1, 2)),
              rocsparse_float_complex(0.1F, 2));
}

TEST(ComplexNumber, GivesWayToTheProgramsOperator) {
    const rocsparse_double_complex z{};
    const auto difference = z - rocsparse_double_complex{};
    EXPECT_TRUE((std::is_same_v<decltype(difference), const OwnOperator>));
}

/// Compares both conversions with the clients' own, at every value and on either side of every tie.
template <class Narrow>
void expect_exact_conversions(waveblas_type type) {
    const Format format = format_of(type);
    for (uint32_t bits = 0; bits <= 0xffff; ++bits) {
        Narrow number{};
        number.data = bits;
        const float value = number;
        const double expected = format.decode({bits}).real();
        if (std::isnan(expected)) {
            ASSERT_TRUE(std::isnan(value) && std::isnan(float{number = value})) << bits;
            continue;
        }
        ASSERT_EQ(value, expected) << bits;
        const double next = format.decode({bits + 1}).real();
        const double below = format.decode({bits - 1}).real();
        if (std::isnan(next)) continue;
        const auto tie =
            static_cast<float>(value + (std::isinf(next) ? value - below : next - value) / 2);
        for (const float x :
             {value, std::nextafter(tie, 0.0F), tie, std::nextafter(tie, 2 * tie)}) {
            ASSERT_EQ((number = x).data, format.encode(x).real) << x;
        }
    }
}

TEST(NarrowFloats, ConvertExactlyAndRoundToEven) {
    expect_exact_conversions<rocblas_half>(WAVEBLAS_F16);
    expect_exact_conversions<rocblas_bfloat16>(WAVEBLAS_BF16);
}

TEST(NarrowFloats, BFloat16HasThreeRoundings) {
    using B = rocblas_bfloat16;
    const float tie = 1.01171875F;
    EXPECT_EQ(B(tie).data, 0x3f82);
    EXPECT_EQ(B(tie, B::rocblas_round_near_zero).data, 0x3f81);
    EXPECT_EQ(B(1.012F, B::rocblas_round_near_zero).data, 0x3f82);
    EXPECT_EQ(B(1.015F, B::rocblas_truncate_t::rocblas_truncate).data, 0x3f81);
    EXPECT_TRUE(std::isnan(B(std::bit_cast<float>(0x7f800001), B::rocblas_truncate)));
}

TEST(NarrowFloats, BFloat16Operators) {
    using B = rocblas_bfloat16;
    B a(3);
    const B b(2);
    const B result = (a + b) * a / b - -b;
    EXPECT_EQ(result, B(9.5F));
    EXPECT_EQ(B(256) + B(1), B(256));
    EXPECT_EQ(a * 0.1F, 3 * 0.1F);
    EXPECT_EQ(a++, B(3));
    EXPECT_EQ(--(a *= b), B(7));
    EXPECT_TRUE(b < a && a >= b && a != b && b && !B(-0.0F));
    EXPECT_TRUE(std::isinf(B(inf)) && std::iszero(std::sin(B(0))) && std::cos(B(0)) == B(1));
    EXPECT_EQ(printed(result), "9.5");
}

TEST(NarrowFloats, HalfTakesBitsInBracesAndValuesByAssignment) {
    rocblas_half h = {0x3c00};
    EXPECT_EQ(h, 1.0F);
    h = {0x4000};
    const rocblas_half sum = h + h * h;
    EXPECT_EQ(sum, 6.0F);
    h = 0.5;
    EXPECT_EQ(h.data, 0x3800);
    EXPECT_EQ(printed(-h), "-0.5");
}

using NumbersOnDevice = NeedsDevice;

TEST_F(NumbersOnDevice, OperatorsRunInAKernel) {
    Numbers numbers{{3, 4}, {1, 2}, rocblas_bfloat16(3), {0x4000}};
    const auto bytes = std::as_writable_bytes(std::span(&numbers, 1));
    const DeviceBuffer buffer(bytes);
    launch_arithmetic(Pointer(buffer.data()));
    buffer.read(bytes);
    // hypot on a GPU is within 3 ulp.
    EXPECT_FLOAT_EQ(numbers.c.x, 5);
    EXPECT_EQ(numbers.c.y, -25);
    EXPECT_EQ(numbers.z, rocsparse_double_complex(-1, 8));
    EXPECT_EQ(numbers.b, 9.5F);
    EXPECT_EQ(numbers.h, 6.0F);
}

TEST(RocsparseBfloat16, IsMadeFromAnyNumberAndRoundsToEven) {
    static_assert(std::is_trivial_v<rocsparse_bfloat16> && sizeof(rocsparse_bfloat16) == 2);
    const rocsparse_bfloat16 tie_down = 1.00390625F;
    const rocsparse_bfloat16 tie_up = 1.01171875;
    rocsparse_bfloat16 three = 3;
    EXPECT_EQ(tie_down.data, 0x3f80);
    EXPECT_EQ(tie_up.data, 0x3f82);
    EXPECT_EQ(printed(three * three - tie_down), "8");
    three += 0.5F;
    EXPECT_EQ(three * 2.0F, 7.0F);
}

}  // namespace
}  // namespace waveblas::clients
