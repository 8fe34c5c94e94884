// How scalars are evaluated and how results are rounded, in every routine that multiplies.
#include "tests/support/fixture.hpp"

namespace waveblas::clients::scalars_test {
namespace {

/// The ways of multiplying one element by a scalar.
enum class Route : std::uint8_t { scal, geam_alpha, geam_beta, gemmi_alpha, gemmi_beta };

void PrintTo(Route route, std::ostream* out) {
    constexpr std::array names{"scal", "geam_alpha", "geam_beta", "gemmi_alpha", "gemmi_beta"};
    *out << names.at(static_cast<int>(route));
}

class Scalars : public DeviceTest, public testing::WithParamInterface<Route> {
protected:
    [[nodiscard]] Array product(waveblas_scalar scalar, waveblas_type type, Value value) const {
        const Array input(type, {value});
        Array output(type, {value});
        const auto a = input.matrix(1, 1);
        const auto c = output.matrix(1, 1);
        const SparseArrays b(WAVEBLAS_CSC, type, 1, 1, {0, 1}, {0}, {1});
        const auto call = [&] {
            switch (GetParam()) {
                case Route::scal: return waveblas_scal(handle(), scalar, output);
                case Route::geam_alpha: return waveblas_geam(handle(), scalar, a, zero, a, c);
                case Route::geam_beta: return waveblas_geam(handle(), zero, a, scalar, a, c);
                case Route::gemmi_alpha: return waveblas_gemmi(handle(), scalar, a, b, zero, c);
                default: return waveblas_gemmi(handle(), zero, a, b, scalar, c);
            }
        };
        EXPECT_TRUE(succeeds(call()));
        check_hip(hipDeviceSynchronize(), "waiting for the device");
        return output;
    }

    /// The bits of `alpha * value`, which must be the same wherever the f32 `alpha` lives.
    [[nodiscard]] std::uint64_t product_bits(float alpha, waveblas_type type, double value) const {
        const Array on_device(WAVEBLAS_F32, {alpha});
        const std::uint64_t bits = product(waveblas_real(alpha), type, value).bits()[0].real;
        for (const auto scalar : {waveblas_host_scalar(WAVEBLAS_F32, &alpha), on_device.scalar()}) {
            EXPECT_EQ(product(scalar, type, value).bits()[0].real, bits);
        }
        return bits;
    }
};
INSTANTIATE_FOR(Scalars, {Route::scal, Route::geam_alpha, Route::geam_beta, Route::gemmi_alpha,
                          Route::gemmi_beta});

TEST_P(Scalars, AreNotNarrowedToTheDataType) {
    EXPECT_EQ(product_bits(0.1F, WAVEBLAS_F16, 3), 0x34CD);
    EXPECT_TRUE(product(waveblas_real(1e5), WAVEBLAS_F16, 0x1p-10).holds({97.625}));
}

TEST_P(Scalars, ProductsRoundToNearestEven) {
    EXPECT_EQ(product_bits(1.01171875F, WAVEBLAS_BF16, 1), 0x3F82);
    EXPECT_EQ(product_bits(1.00390625F, WAVEBLAS_BF16, 1), 0x3F80);
    EXPECT_EQ(product_bits(1 + 0x3p-11F, WAVEBLAS_F16, 1), 0x3C02);
    EXPECT_EQ(product_bits(1 + 0x1p-11F, WAVEBLAS_F16, 1), 0x3C00);
    EXPECT_EQ(product_bits(1.5F, WAVEBLAS_F16, 0x1p-24), 0x0002);
}

TEST_P(Scalars, ProductsOverflowToInfinity) {
    EXPECT_EQ(product_bits(65519, WAVEBLAS_F16, 1), 0x7BFF);
    EXPECT_EQ(product_bits(65520, WAVEBLAS_F16, -1), 0xFC00);
    EXPECT_EQ(product_bits(std::numeric_limits<float>::max(), WAVEBLAS_BF16, 1), 0x7F80);
}

TEST_P(Scalars, NaNIsNotZero) {
    for (const auto type : {WAVEBLAS_F16, WAVEBLAS_BF16, WAVEBLAS_F32, WAVEBLAS_F64}) {
        EXPECT_TRUE(product(waveblas_real(nan), type, 1).holds({nan}));
    }
}

TEST_P(Scalars, ImaginaryPartCounts) {
    EXPECT_TRUE(product(waveblas_complex(0, 1), WAVEBLAS_C32, {1, 2}).holds({Value(-2, 1)}));
    EXPECT_TRUE(product(waveblas_complex(1, 1), WAVEBLAS_C64, {1, 2}).holds({Value(-1, 3)}));
}

TEST_P(Scalars, RealScalarScalesEachPartSeparately) {
    // The product with B is complex, and has made a NaN before alpha is applied.
    const Value expected(inf, GetParam() == Route::gemmi_alpha ? nan : 2);
    for (const auto type : {WAVEBLAS_C32, WAVEBLAS_C64}) {
        const Array device_two(real_type(type), {2});
        EXPECT_TRUE(product(two, type, {inf, 1}).holds({expected}));
        EXPECT_TRUE(product(device_two.scalar(), type, {inf, 1}).holds({expected}));
    }
}

TEST_P(Scalars, DeviceRatio) {
    for (const auto type : float_types) {
        for (const auto scalar_type : {type, compute_type(type), real_type(type)}) {
            const Array parts(scalar_type, {6, 4});
            const auto ratio = waveblas_device_ratio(scalar_type, -0.5, parts.at(0), parts.at(1));
            const auto scaled = waveblas_device_ratio(scalar_type, -0.5, parts.at(0), nullptr);
            const double imag = format_of(type).is_complex() ? 1 : 0;
            EXPECT_TRUE(product(ratio, type, {8, imag * 4}).holds({Value(-6, 0 - imag * 3)}));
            EXPECT_TRUE(product(scaled, type, {8, imag * 4}).holds({Value(-24, 0 - imag * 12)}));
        }
    }
}

TEST_P(Scalars, ComplexDeviceRatio) {
    for (const auto type : {WAVEBLAS_C32, WAVEBLAS_C64}) {
        const Array parts(type, {Value(2, 6), Value(1, 1), Value(0, 2)});
        const auto ratio = waveblas_device_ratio(type, 3, parts.at(0), parts.at(1));
        EXPECT_TRUE(product(ratio, type, 1).holds({Value(12, 6)}));
        const auto over_imaginary = waveblas_device_ratio(type, 1, parts.at(0), parts.at(2));
        EXPECT_TRUE(product(over_imaginary, type, 1).holds({Value(3, -1)}));
    }
}

TEST_P(Scalars, ComplexRatioOfHugePartsDoesNotOverflow) {
    const Array parts(WAVEBLAS_C32, {Value(0x1p101, 0x3p101), Value(0x1p100, 0x1p100)});
    const auto ratio = waveblas_device_ratio(WAVEBLAS_C32, 1, parts.at(0), parts.at(1));
    EXPECT_TRUE(product(ratio, WAVEBLAS_C32, 1).holds({Value(4, 2)}));
}

TEST_P(Scalars, ARatioLeavesTheRangeOnlyIfItsValueDoes) {
    const auto ratio = [&](waveblas_type type, double factor, Value value, Value divisor) {
        const Array parts(type, {value, divisor});
        return product(waveblas_device_ratio(type, factor, parts.at(0), parts.at(1)), type, 1);
    };
    for (const auto type : {WAVEBLAS_F32, WAVEBLAS_F64, WAVEBLAS_C32, WAVEBLAS_C64}) {
        const bool single = real_type(type) == WAVEBLAS_F32;
        const double huge = single ? 0x1p126 : 0x1p1022;
        const double tiny = single ? 0x1p-149 : 0x1p-1074;
        EXPECT_TRUE(ratio(type, 64, 3 * huge, huge).holds({192}));
        EXPECT_TRUE(ratio(type, 0.125, 3 * tiny, tiny).holds({0.375}));
        if (!format_of(type).is_complex()) continue;
        EXPECT_TRUE(ratio(type, 1, {3 * huge, 3 * huge}, {2 * huge, 2 * huge}).holds({1.5}));
        EXPECT_TRUE(ratio(type, 1, {tiny, 3 * tiny}, {2 * tiny, tiny}).holds({Value(1, 1)}));
    }
}

using Arithmetic = DeviceTest;

TEST_F(Arithmetic, AFactorThatTheComputeTypeCannotHoldIsRefused) {
    const Array value(WAVEBLAS_F32, {1});
    const Array x(WAVEBLAS_F32, {1});
    for (const double factor : {1e50, 1e-50}) {
        const auto ratio = waveblas_device_ratio(WAVEBLAS_F32, factor, value.data(), nullptr);
        EXPECT_EQ(waveblas_scal(handle(), ratio, x), WAVEBLAS_INVALID_VALUE);
    }
    EXPECT_TRUE(x.holds({1}));
}

TEST_F(Arithmetic, DeviceScalarIsReadInStreamOrder) {
    const Array alpha(WAVEBLAS_F32, {2});
    const Array x(WAVEBLAS_F32, {1, 2});
    ASSERT_TRUE(runs(waveblas_scal, waveblas_real(5), alpha));
    EXPECT_TRUE(gives(waveblas_scal(handle(), alpha.scalar(), x), x, {10, 20}));
}

TEST_F(Arithmetic, RealRatioStaysRealOnComplexData) {
    const Array parts(WAVEBLAS_F32, {1, 0});
    const Array x(WAVEBLAS_C32, {Value{1, -1}});
    const waveblas_scalar ratio = waveblas_device_ratio(WAVEBLAS_F32, 1, parts.at(0), parts.at(1));
    EXPECT_TRUE(gives(waveblas_scal(handle(), ratio, x), x, {Value{inf, -inf}}));
}

TEST_F(Arithmetic, UnitBetaOnTheDeviceLeavesAnOutputWithoutAProductAlone) {
    const Array beta(WAVEBLAS_C32, {1});
    const Array c(WAVEBLAS_C32, {Value{inf, 1}});
    const waveblas_matrix a = waveblas_col_major(WAVEBLAS_C32, nullptr, 1, 1, 1);
    const waveblas_sparse_matrix b =
        waveblas_csc(WAVEBLAS_C32, 1, 1, 1, nullptr, nullptr, nullptr, waveblas_indexing32(0));
    ASSERT_TRUE(runs(waveblas_gemmi, zero, a, b, beta.scalar(), c.matrix(1, 1)));
    EXPECT_TRUE(c.holds({Value{inf, 1}}));
}

TEST_F(Arithmetic, ConjugateTransposeFlipsTheImaginaryPart) {
    const Array a(WAVEBLAS_C32, {Value(1, 2)});
    const Array c(WAVEBLAS_C32, {nan});
    const auto adjoint = waveblas_conjugated(waveblas_transposed(a.matrix(1, 1)));
    ASSERT_TRUE(runs(waveblas_geam, one, adjoint, zero, adjoint, c.matrix(1, 1)));
    EXPECT_TRUE(c.holds({Value(1, -2)}));
}

// Each term is beyond the range of f16; only their sum fits.
TEST_F(Arithmetic, GeamAddsHalvesInSinglePrecision) {
    const Array a(WAVEBLAS_F16, {1024});
    const Array c(WAVEBLAS_F16, {nan});
    ASSERT_TRUE(runs(waveblas_geam, waveblas_real(1025), a.matrix(1, 1), waveblas_real(-1024),
                     a.matrix(1, 1), c.matrix(1, 1)));
    EXPECT_TRUE(c.holds({1024}));
}

// A sum of ones that is kept in f16 stops growing at 2048, and in bf16 at 256.
TEST_F(Arithmetic, GemmiAddsHalvesInSinglePrecision) {
    constexpr int k = 8192;
    for (const auto type : {WAVEBLAS_F16, WAVEBLAS_BF16}) {
        const SparseArrays b(WAVEBLAS_CSC, type, 1, 1, {0, k}, Values(k, 0), Values(k, 1));
        const Array c(type, {nan});
        ASSERT_TRUE(runs(waveblas_gemmi, one, b.values.matrix(1, 1), b, zero, c.matrix(1, 1)));
        EXPECT_TRUE(c.holds({k}));
    }
}

}  // namespace
}  // namespace waveblas::clients::scalars_test
