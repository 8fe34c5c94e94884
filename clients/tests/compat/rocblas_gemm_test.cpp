// gemm and gemm_ex: inputs that GPU libraries have got wrong, and the settings that only they obey.
#include <numeric>

#include "tests/compat/rocblas_support.hpp"
#include "tests/support/huge.hpp"

namespace waveblas::clients::blas::gemm {
namespace {

using BlasGemm = NeedsDevice;

constexpr float zero = 0, one = 1, two = 2;

/// The product of a row and a column, with the types of `types_of`.
rocblas_status row_by_column(rocblas_handle h, int k, Pointer row, Pointer column, Pointer result,
                             const Types& types, uint32_t flags = 0) {
    const waveblas_type type = types.execution == i32   ? WAVEBLAS_I32
                               : types.execution == f16 ? WAVEBLAS_F16
                                                        : WAVEBLAS_F32;
    const Scalar alpha(type, 1), beta(type, 0);
    return rocblas_gemm_ex(h, N, N, 1, 1, k, alpha.in(false), row, types.a, 1, column, types.b, k,
                           beta.in(false), nullptr, types.c, 1, result, types.d, 1, types.execution,
                           standard, 0, flags);
}

TEST_F(BlasGemm, WithNoInnerSizeItScalesCAndKeepsThePadding) {
    const Scalar beta(WAVEBLAS_F32, 3);
    for (const bool device : {false, true}) {
        const BlasHandle h(device);
        const Buffer c(WAVEBLAS_F32, {1, 2, pad, 3, 4, pad}), d(WAVEBLAS_F32, Values(4, nan));
        EXPECT_TRUE(gives(
            rocblas_sgemm(h, T, N, 2, 2, 0, nullptr, nullptr, 0, nullptr, 0, beta.in(device), c, 3),
            c, {3, 6, pad, 9, 12, pad}));
        EXPECT_TRUE(gives(
            rocblas_gemm_ex(h, N, T, 2, 2, 0, untouchable(), untouchable(), f32, 2, untouchable(),
                            f32, 2, beta.in(device), c, f32, 3, d, f32, 2, f32, standard, 0, 0),
            d, {9, 18, 27, 36}));
    }
}

TEST_F(BlasGemm, AZeroScalarLeavesItsOperandsUnread) {
    const Buffer a(WAVEBLAS_F32, {1, 2}), b(WAVEBLAS_F32, {3, 4}), five(WAVEBLAS_F32, {5});
    const Buffer poison(WAVEBLAS_F32, {nan, nan}), d(WAVEBLAS_F32, {nan});
    const Scalar nought(WAVEBLAS_F32, -0.0), unit(WAVEBLAS_F32, 1);
    for (const bool device : {false, true}) {
        const BlasHandle h(device);
        const Pointer off = nought.in(device), on = unit.in(device);
        const auto gemm_ex = [&](Pointer alpha, Pointer row, Pointer beta, Pointer c) {
            return rocblas_gemm_ex(h, N, N, 1, 1, 2, alpha, row, f32, 1, b, f32, 2, beta, c, f32, 1,
                                   d, f32, 1, f32, standard, 0, 0);
        };
        expect_output(rocblas_sgemm(h, N, N, 1, 1, 2, on, a, 1, b, 2, off, d, 1), d, {11});
        for (const Pointer unread : {Pointer(nullptr), Pointer(poison)}) {
            expect_output(rocblas_sgemm(h, N, N, 1, 1, 2, off, a, 1, unread, 2, off, d, 1), d, {0});
            expect_output(gemm_ex(on, a, off, unread), d, {11});
            expect_output(gemm_ex(off, unread, on, five), d, {5});
            expect_output(gemm_ex(off, unread, off, unread), d, {0});
        }
        const Pointer junk = device ? Pointer(nullptr) : Pointer(poison);
        const Buffer both(WAVEBLAS_F32, {nan, nan});
        expect_output(
            rocblas_gemm_strided_batched_ex_64(h, N, N, 1, 1, 2, off, junk, f32, INT64_MAX,
                                               INT64_MIN, b, f32, 2, INT64_MAX, off, junk, f32, 1,
                                               INT64_MAX, both, f32, 1, 1, 2, f32, standard, 0, 0),
            both, {0, 0});
    }
}

TEST_F(BlasGemm, ANullInputThatADeviceScalarNeedsIsNanInAGraphAndForIntegersAnError) {
    const Buffer scalars(WAVEBLAS_F32, {0, 1}), x(WAVEBLAS_F32, {5}), d(WAVEBLAS_F32, {pad});
    const Stream stream;
    const BlasHandle h(true);
    ASSERT_EQ(rocblas_set_stream(h, stream), success);
    const auto gemm_ex = [&](rocblas_datatype input, rocblas_datatype output) {
        return rocblas_gemm_ex(h, N, N, 1, 1, 1, scalars, nullptr, input, 1, x, input, 1,
                               scalars + 1, x, output, 1, d, output, 1, output, standard, 0, 0);
    };
    const Graph graph(stream, [&] {
        EXPECT_EQ(gemm_ex(f32, f32), success);
        EXPECT_EQ(gemm_ex(i8, i32), invalid_pointer);
    });
    graph.launch();
    EXPECT_TRUE(d.holds({5}));
    scalars.assign({2, 1});
    graph.launch();
    EXPECT_TRUE(d.holds({nan}));
}

TEST_F(BlasGemm, HalvesAreSummedInFloatWhateverTheComputeType) {
    Values cancelling(8192);
    cancelling[0] = cancelling[1] = 60000;
    cancelling[4096] = cancelling[4097] = -60000;
    cancelling.back() = 1;
    const Buffer ones(WAVEBLAS_F16, Values(8192, 1)), row(WAVEBLAS_F16, cancelling);
    const Buffer sum(WAVEBLAS_F16, {nan});
    const BlasHandle h;
    for (const Types& types : {types_of(f32, f16, f16, f32), types_of(f16, f16, f16, f16)}) {
        expect_output(row_by_column(h, 4096, ones, ones, sum, types), sum, {4096});
        expect_output(row_by_column(h, 8192, row, ones, sum, types), sum, {1});
    }
    const rocblas_half alpha{0x3c00}, beta{0};
    expect_output(rocblas_hgemm(h, N, N, 1, 1, 4096, &alpha, ones, 1, ones, 4096, &beta, sum, 1),
                  sum, {4096});
}

TEST_F(BlasGemm, FloatsKeepEveryBitUnlessTheMathModeAllowsLess) {
    constexpr int n = 128;
    constexpr double value = 1 + 0x1p-20;
    Values identity(n * n);
    for (int i = 0; i < n; ++i) identity[i * (n + 1)] = 1;
    const Buffer a(WAVEBLAS_F32, identity), b(WAVEBLAS_F32, Values(n * n, value));
    const Buffer c(WAVEBLAS_F32, Values(n * n, nan));
    const BlasHandle h;
    const auto product = [&] {
        return rocblas_sgemm(h, N, N, n, n, n, &one, a, n, b, n, &zero, c, n);
    };
    expect_output(product(), c, b.values());
    ASSERT_EQ(rocblas_set_math_mode(h, rocblas_xf32_xdl_math_op), success);
    ASSERT_EQ(product(), success);
    EXPECT_TRUE(c.holds(Values(n * n, 1)) || c.holds(b.values()));
    ASSERT_EQ(rocblas_set_math_mode(h, rocblas_default_math), success);
    expect_output(product(), c, b.values());
}

TEST_F(BlasGemm, AnInfAtTheEdgeOfAnOddOperandMakesNoNan) {
    constexpr int m = 67, n = 35, k = 19;
    Values in_a(m * k, 1), in_b(k * n, 1), expected(m * n, k);
    in_a.back() = in_b.back() = inf;
    for (int j = 0; j < n; ++j) expected[m - 1 + j * m] = inf;
    for (int i = 0; i < m; ++i) expected[i + (n - 1) * m] = inf;
    const Buffer c(WAVEBLAS_F32, Values(m * n, nan));
    for (const auto& [native, type] :
         {std::pair(WAVEBLAS_F32, f32), std::pair(WAVEBLAS_BF16, bf16)}) {
        const Buffer a(native, in_a), b(native, in_b);
        expect_output(rocblas_gemm_ex(BlasHandle(), N, N, m, n, k, &one, a, type, m, b, type, k,
                                      &zero, c, f32, m, c, f32, m, f32, standard, 0, 0),
                      c, expected);
    }
}

TEST_F(BlasGemm, BytesAtOddSizesAndAddresses) {
    const Buffer a(WAVEBLAS_I8, {pad, -128, 127, 1}), b(WAVEBLAS_I8, {pad, -128, -128, 5});
    const Buffer largest(WAVEBLAS_I8, Values(1042, 127)), sum(WAVEBLAS_I32, {pad});
    const Types types = types_of(i32, i8, i32, i32);
    const BlasHandle h;
    EXPECT_TRUE(gives(row_by_column(h, 3, a + 1, b + 1, sum, types), sum, {133}));
    EXPECT_TRUE(gives(row_by_column(h, 1041, largest + 1, largest, sum, types), sum, {16'790'289}));
}

TEST_F(BlasGemm, MoreColumnsOrMembersThanAGridAxisHolds) {
    const bool is_host = waveblas_backend() == std::string("host");
    const int n = is_host ? 70'001 : (1 << 24) + 1, members = is_host ? 70'001 : 500'000;
    const HugeArray b(WAVEBLAS_F32, n, {1, 2, 3}), c(WAVEBLAS_F32, n), d(WAVEBLAS_F32, members);
    const Buffer a(WAVEBLAS_F32, {5});
    const BlasHandle h;
    ASSERT_EQ(rocblas_sgemm(h, N, N, 1, n, 1, &one, a, 1, Pointer(b.data()), 1, &zero,
                            Pointer(c.data()), 1),
              success);
    EXPECT_TRUE(c.repeats({5, 10, 15}));

    std::vector<std::int64_t> offsets(members);
    std::iota(offsets.begin(), offsets.end(), 0);
    const Members in_b(b, offsets), in_d(d, offsets);
    ASSERT_EQ(rocblas_sgemm_batched(h, N, N, 1, 1, 1, &one, in_b.data(), 1, in_b.data(), 1, &zero,
                                    in_d.data(), 1, members),
              success);
    EXPECT_TRUE(d.repeats({1, 4, 9}));
}

TEST_F(BlasGemm, StridesMayBeZeroOrNegative) {
    const Buffer a(WAVEBLAS_F32, {1, 2}), b(WAVEBLAS_F32, {1, 10, 100}), c(WAVEBLAS_F32, Values(6));
    const BlasHandle h;
    expect_output(rocblas_sgemm_strided_batched(h, N, N, 2, 1, 1, &one, a, 2, 0, b + 2, 1, -1,
                                                &zero, c + 4, 2, -2, 3),
                  c, {1, 2, 10, 20, 100, 200}, 0);
    // Members that share their output run in order.
    expect_output(
        rocblas_sgemm_strided_batched(h, N, N, 2, 1, 1, &one, a, 2, 0, b, 1, 1, &two, c, 2, 0, 3),
        c, {124, 248, 0, 0, 0, 0});
    expect_output(
        rocblas_gemm_strided_batched_ex(h, N, N, 2, 1, 1, &one, a, f32, 2, 0, b, f32, 1, 1, &two, a,
                                        f32, 2, 0, c, f32, 2, 2, 3, f32, standard, 0, 0),
        c, {3, 6, 12, 24, 102, 204});
}

TEST_F(BlasGemm, RefusesAnOverlapButTakesOtherBlocksOfTheSameMatrix) {
    const Buffer a(WAVEBLAS_F32, {1, 2, 3, 4});
    const BlasHandle h;
    EXPECT_EQ(rocblas_sgemm(h, N, N, 2, 1, 2, &one, a, 2, a, 2, &one, a + 2, 2), invalid_value);
    EXPECT_TRUE(
        gives(rocblas_sgemm(h, N, N, 1, 2, 1, &one, a, 2, a, 2, &one, a + 1, 2), a, {1, 3, 3, 7}));
}

TEST_F(BlasGemm, InPlaceThroughAnotherArrayOfPointers) {
    constexpr int n = 40, k = 300;
    const Buffer ones(WAVEBLAS_F32, Values(n * k, 1)), c(WAVEBLAS_F32, rising(2 * n * n));
    const Members factors(ones, {0, 0}), in_c(c, {0, n * n}), same(c, {0, n * n});
    EXPECT_TRUE(gives(rocblas_gemm_batched_ex(BlasHandle(), N, N, n, n, k, &one, factors.data(),
                                              f32, n, factors.data(), f32, k, &two, in_c.data(),
                                              f32, n, same.data(), f32, n, 2, f32, standard, 0, 0),
                      c, rising(2 * n * n, k, 2)));
}

TEST_F(BlasGemm, OnlyTheFlagThatAsksForACheckDropsTheWork) {
    const Buffer x(WAVEBLAS_F32, {3}), d(WAVEBLAS_F32, {pad});
    const BlasHandle h;
    constexpr uint32_t check = rocblas_gemm_flags_check_solution_index;
    EXPECT_TRUE(gives(row_by_column(h, 1, x, x, d, types_of(f32), check), d, {pad}));
    EXPECT_TRUE(gives(row_by_column(h, 1, x, x, d, types_of(f32), ~check), d, {9}));
}

TEST_F(BlasGemm, AFitnessQueryHoldsBackGemmAloneUntilItIsCleared) {
    const Buffer x(WAVEBLAS_F32, {3}), c(WAVEBLAS_F32, {1});
    const BlasHandle h;
    const auto sgemm = [&](int m) {
        return rocblas_sgemm(h, N, N, m, 1, 1, &one, x, 1, x, 1, &one, c, 1);
    };
    double fitness = pad;
    ASSERT_EQ(rocblas_set_solution_fitness_query(h, &fitness), success);
    EXPECT_EQ(sgemm(2), invalid_size);
    EXPECT_TRUE(gives(rocblas_sscal(h, 1, &two, c, 1), c, {2}));
    EXPECT_EQ(fitness, -DBL_MAX);
    EXPECT_TRUE(gives(sgemm(1), c, {2}));
    EXPECT_TRUE(gives(row_by_column(h, 1, x, x, c, types_of(f32)), c, {2}));
    EXPECT_EQ(fitness, 0);
    ASSERT_EQ(rocblas_set_solution_fitness_query(h, nullptr), success);
    EXPECT_TRUE(gives(sgemm(1), c, {11}));
}

TEST_F(BlasGemm, RecordsTheCallersEventsRoundItsWork) {
    using Event = Owned<hipEvent_t, hipEventDestroy>;
    const auto create = [](hipEvent_t* event) { return hipEventCreate(event); };
    const Event before(create), start(create), stop(create), after(create);
    const auto in_order = [](hipEvent_t first, hipEvent_t second) {
        float ms = -1;
        check_hip(hipDeviceSynchronize(), "waiting for the events");
        const bool are_recorded = hipEventElapsedTime(&ms, first, second) == hipSuccess;
        static_cast<void>(hipGetLastError());
        return are_recorded && ms >= 0;
    };
    constexpr int n = 64;
    const Buffer a(WAVEBLAS_F32, Values(n * n, 1)), c(WAVEBLAS_F32, Values(n * n));
    const Stream stream;
    const BlasHandle h;
    const auto sgemm = [&] {
        EXPECT_EQ(rocblas_sgemm(h, N, N, n, n, n, &one, a, n, a, n, &one, c, n), success);
    };
    ASSERT_EQ(rocblas_set_stream(h, stream), success);
    ROCBLAS_INVOKE_START_STOP_EVENTS(h, start, stop, rocblas_sscal(h, 1, &two, c, 1));
    EXPECT_FALSE(in_order(start, stop));

    check_hip(hipEventRecord(before, stream), "recording an event");
    ROCBLAS_INVOKE_START_STOP_EVENTS(h, start, stop, sgemm());
    sgemm();
    check_hip(hipEventRecord(after, stream), "recording an event");
    sgemm();
    EXPECT_TRUE(in_order(before, start));
    EXPECT_FALSE(in_order(stop, start));
    EXPECT_TRUE(in_order(start, stop));
    EXPECT_TRUE(in_order(stop, after));
    EXPECT_TRUE(c.holds(Values(n * n, 3 * n)));
}

}  // namespace
}  // namespace waveblas::clients::blas::gemm
