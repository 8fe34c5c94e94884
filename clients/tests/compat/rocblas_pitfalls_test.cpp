// Inputs that GPU BLAS libraries have got wrong, through rocBLAS.
#include <functional>

#include "tests/compat/rocblas_support.hpp"
#include "tests/support/huge.hpp"

namespace waveblas::clients::blas::pitfalls {
namespace {

using BlasPitfalls = NeedsDevice;

constexpr float two = 2;

TEST_F(BlasPitfalls, ScalMultipliesByZero) {
    const Scalar zero(WAVEBLAS_F32, 0);
    for (const bool device : {false, true}) {
        const Buffer x(WAVEBLAS_F32, {nan, inf, -1});
        EXPECT_TRUE(gives(rocblas_sscal(BlasHandle(device), 3, zero.in(device), x, 1), x,
                          {nan, nan, -0.0}));
    }
}

TEST_F(BlasPitfalls, GeamNeverLooksAtAnOperandWithAZeroScalar) {
    const Buffer a(WAVEBLAS_F32, {1, 2, 3, 4});
    const Buffer poison(WAVEBLAS_F32, {nan, nan, nan, nan});
    const Buffer c(WAVEBLAS_F32, Values(4, nan));
    const Members members(c, {0, 2});
    const Scalar two_scalar(WAVEBLAS_F32, 2), zero_scalar(WAVEBLAS_F32, -0.0);
    for (const bool device : {false, true}) {
        const BlasHandle h(device);
        const Pointer s = two_scalar.in(device), zero = zero_scalar.in(device);
        for (const Pointer unread : {Pointer(nullptr), Pointer(poison)}) {
            expect_output(rocblas_sgeam(h, T, N, 2, 2, s, a, 2, zero, unread, 2, c, 2), c,
                          {2, 6, 4, 8});
            expect_output(rocblas_sgeam(h, T, N, 2, 2, zero, unread, 2, s, a, 2, c, 2), c,
                          {2, 4, 6, 8});
        }
        const Pointer junk = device ? Pointer(nullptr) : Pointer(poison);
        expect_output(rocblas_sgeam_strided_batched_64(h, N, N, 1, 2, s, a, 1, 2, zero, junk,
                                                       INT64_MAX, INT64_MIN, c, 1, 2, 2),
                      c, {2, 4, 6, 8});
        expect_output(rocblas_sgeam_batched(h, T, N, 1, 2, zero, nullptr, 2, zero, nullptr, 1,
                                            members.data(), 1, 2),
                      c, Values(4));
        expect_output(rocblas_sgeam(h, N, N, 2, 2, zero, c, 2, zero, c, 2, c, 2), c, Values(4));
    }
}

TEST_F(BlasPitfalls, AZeroScalarLeavesItsOperandUnreadInAxpyGerAndGemv) {
    const Buffer poison(WAVEBLAS_F32, {nan});
    const Scalar zero(WAVEBLAS_F32, 0);
    for (const bool device : {false, true}) {
        const BlasHandle h(device);
        const Buffer y(WAVEBLAS_F32, {5});
        const Pointer s = zero.in(device), x = poison;
        ASSERT_EQ(rocblas_saxpy(h, 1, s, x, 1, y, 1), success);
        EXPECT_TRUE(gives(rocblas_sger(h, 1, 1, s, x, 1, x, 1, y, 1), y, {5}));
        y.assign({nan});
        EXPECT_TRUE(gives(rocblas_sgemv(h, N, 1, 1, s, x, 1, x, 1, s, y, 1), y, {0}));
    }
}

TEST_F(BlasPitfalls, ANullInputThatADeviceScalarNeedsIsAnErrorOrInAGraphNan) {
    const Buffer scalars(WAVEBLAS_F32, {2, 0}), x(WAVEBLAS_F32, {1, 1}), y(WAVEBLAS_F32, {5, 6});
    const Pointer alpha = scalars, beta = scalars + 1;
    const Stream stream;
    const BlasHandle h(true);
    ASSERT_EQ(rocblas_set_stream(h, stream), success);
    const std::function<rocblas_status()> calls[] = {
        [&] { return rocblas_saxpy(h, 2, alpha, nullptr, 1, y, 1); },
        [&] { return rocblas_sger(h, 2, 1, alpha, x, 1, nullptr, 1, y, 2); },
        [&] { return rocblas_sgemv(h, N, 2, 1, alpha, nullptr, 2, x, 1, beta, y, 1); },
        [&] { return rocblas_sgemv(h, N, 2, 1, alpha, x, 2, nullptr, 1, beta, y, 1); },
        [&] { return rocblas_sgeam(h, N, N, 2, 1, alpha, nullptr, 2, beta, x, 2, y, 2); }};
    for (const auto& call : calls) {
        SCOPED_TRACE(&call - calls);
        y.assign({5, 6});
        EXPECT_EQ(call(), invalid_pointer);
        EXPECT_TRUE(y.holds({5, 6}));
        const Graph graph(stream, [&] { EXPECT_EQ(call(), success); });
        graph.launch();
        EXPECT_TRUE(y.holds({nan, nan}));
    }
}

TEST_F(BlasPitfalls, IcamaxDoesNotOverflow) {
    const Buffer x(WAVEBLAS_C32, {Value(2e38, 2e38), Value(3e38, 3e38)});
    rocblas_int position = 0;
    ASSERT_EQ(rocblas_icamax(BlasHandle(), 2, x, 1, &position), success);
    EXPECT_EQ(position, 2);
}

TEST_F(BlasPitfalls, ARealAlphaScalesEachPartAlone) {
    const Scalar alpha(WAVEBLAS_F32, 2);
    for (const bool device : {false, true}) {
        const Buffer x(WAVEBLAS_C32, {Value(inf, 1)});
        EXPECT_TRUE(gives(rocblas_csscal(BlasHandle(device), 1, alpha.in(device), x, 1), x,
                          {Value(inf, 2)}));
    }
}

TEST_F(BlasPitfalls, AFloatAlphaOnNarrowDataRoundsOnceToEven) {
    const auto bits_after = [](float alpha, rocblas_datatype type, double value) {
        const Buffer x(type == f16 ? WAVEBLAS_F16 : WAVEBLAS_BF16, {value});
        EXPECT_EQ(rocblas_scal_ex(BlasHandle(), 1, &alpha, f32, x, type, 1, f32), success);
        return x.bits()[0].real;
    };
    EXPECT_EQ(bits_after(0.1F, f16, 3), 0x34cd);
    EXPECT_EQ(bits_after(1e5F, f16, 0x1p-10), 0x561a);  // 97.625
    EXPECT_EQ(bits_after(1.01171875F, bf16, 1), 0x3f82);
}

TEST_F(BlasPitfalls, Nrm2NeitherOverflowsNorVanishes) {
    for (const float scale : {1e30F, 1e-30F}) {
        const Buffer x(WAVEBLAS_F32, {3 * scale, 4 * scale});
        float norm = 0;
        ASSERT_EQ(rocblas_snrm2(BlasHandle(), 2, x, 1, &norm), success);
        EXPECT_FLOAT_EQ(norm, 5 * scale);
    }
}

TEST_F(BlasPitfalls, HalvesMayStartOneElementIntoABuffer) {
    const Buffer x(WAVEBLAS_F16, {pad, 1, 2, 3, 4, 5, 6, 7, 8, 9, pad});
    EXPECT_TRUE(gives(rocblas_scal_ex(BlasHandle(), 9, &two, f32, x + 1, f16, 1, f32), x,
                      {pad, 2, 4, 6, 8, 10, 12, 14, 16, 18, pad}));
}

TEST_F(BlasPitfalls, ComplexDataNeedsOnlyTheAlignmentOfItsParts) {
    const rocblas_float_complex i(0, 1);
    const Buffer x(WAVEBLAS_F32, {pad, 1, 2, pad});
    EXPECT_TRUE(gives(rocblas_cscal(BlasHandle(), 1, &i, x + 1, 1), x, {pad, -2, 1, pad}));
}

TEST_F(BlasPitfalls, MoreMembersOrColumnsThanAGridAxisHolds) {
    constexpr int members = 70'000;
    constexpr int n = 1 << 21;
    const BlasHandle h;
    const HugeArray x(WAVEBLAS_F32, members, {1, 2, 3}), a(WAVEBLAS_F32, n, {1, 2, 3}),
        c(WAVEBLAS_F32, n);
    const Pointer in_x = x, in_a = a;
    ASSERT_EQ(rocblas_sscal_strided_batched(h, 1, &two, in_x, 1, 1, members), success);
    ASSERT_EQ(rocblas_sgeam_strided_batched(h, T, N, 1, 1, &two, in_a, 1, 1, &two, in_x, 1, 1, in_x,
                                            1, 1, members),
              success);
    EXPECT_TRUE(x.repeats({6, 12, 18}));
    ASSERT_EQ(rocblas_sgeam(h, T, N, 1, n, &two, in_a, n, &two, in_a, 1, Pointer(c.data()), 1),
              success);
    EXPECT_TRUE(c.repeats({4, 8, 12}));
}

TEST_F(BlasPitfalls, CallsCanBeCapturedWithDeviceScalars) {
    const Buffer alpha(WAVEBLAS_F32, {2});
    const Buffer x(WAVEBLAS_F32, {1, 2});
    const Stream stream;
    const BlasHandle h(true);
    const Graph graph(stream, [&] {
        EXPECT_EQ(rocblas_set_stream(h, stream), success);
        EXPECT_EQ(rocblas_sscal(h, 2, alpha, x, 1), success);
        EXPECT_EQ(rocblas_sgeam(h, N, N, 2, 1, alpha, x, 2, alpha, x, 2, x, 2), success);
    });
    EXPECT_TRUE(x.holds({1, 2}));
    alpha.assign({3});
    graph.launch();
    EXPECT_TRUE(x.holds({18, 36}));
}

TEST_F(BlasPitfalls, DeviceResultsCanBeCapturedEvenWhenEmpty) {
    const Buffer x(WAVEBLAS_F32, {1, 1});
    const Buffer results(WAVEBLAS_F32, {pad, pad});
    const Stream stream;
    const BlasHandle h(true);
    ASSERT_EQ(rocblas_set_stream(h, stream), success);
    const Graph graph(stream, [&] {
        EXPECT_EQ(rocblas_snrm2(h, 2, x, 1, results), success);
        EXPECT_EQ(rocblas_sasum(h, 0, x, 1, results + 1), success);
    });
    x.assign({3, 4});
    graph.launch();
    EXPECT_TRUE(results.holds({5, 0}));
}

TEST_F(BlasPitfalls, AHostResultIsRefusedWithoutBreakingACapture) {
    const Buffer x(WAVEBLAS_F32, {1});
    float sum = pad;
    const Stream stream;
    const BlasHandle h;
    ASSERT_EQ(rocblas_set_stream(h, stream), success);
    const Graph graph(stream, [&] {
        EXPECT_EQ(rocblas_sasum(h, 1, x, 1, &sum), invalid_value);
        EXPECT_EQ(rocblas_sscal(h, 1, &two, x, 1), success);
    });
    graph.launch();
    EXPECT_TRUE(x.holds({2}));
    EXPECT_EQ(sum, pad);
}

}  // namespace
}  // namespace waveblas::clients::blas::pitfalls
