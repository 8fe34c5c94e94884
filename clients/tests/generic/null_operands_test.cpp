// Null data whose need only device memory can show.
#include "tests/support/fixture.hpp"

namespace waveblas::clients::null_operands_test {
namespace {

using Call = std::function<waveblas_status()>;

class NullOperands : public DeviceTest {
protected:
    /// Each leaves the four elements of `output` as they are if `scalar` is zero.
    [[nodiscard]] std::vector<Call> calls(waveblas_type type, waveblas_scalar scalar,
                                          const Array& input, const Array& output) const {
        const waveblas_handle h = handle();
        const waveblas_vector x = input, y = output;
        const auto c = output.matrix(2, 2);
        const auto pair = waveblas_dense_vector(type, input.data(), 2, 1);
        const auto column = input.matrix(4, 1), square = input.matrix(2, 2);
        const auto null = [=](int size) { return waveblas_dense_vector(type, nullptr, size, 1); };
        const auto null_matrix = [=](int n) { return waveblas_row_major(type, nullptr, n, n, n); };
        return {
            [=] { return waveblas_axpy(h, scalar, null(4), y); },
            [=] { return waveblas_ger(h, scalar, null(2), pair, c); },
            [=] { return waveblas_ger(h, scalar, pair, null(2), waveblas_transposed(c)); },
            [=] { return waveblas_gemv(h, scalar, null_matrix(4), x, one, y); },
            [=] { return waveblas_gemv(h, scalar, column, null(1), one, y); },
            [=] { return waveblas_geam(h, scalar, null_matrix(2), one, c, c); },
            [=] { return waveblas_geam(h, one, c, scalar, null_matrix(2), c); },
            [=] { return waveblas_gemm(h, scalar, null_matrix(2), square, one, c, c); },
            [=] { return waveblas_gemm(h, scalar, square, null_matrix(2), one, c, c); },
        };
    }

    /// What `call` returns while its stream is being captured.
    [[nodiscard]] waveblas_status captured(const Call& call) {
        waveblas_status status = WAVEBLAS_SUCCESS;
        const Graph graph = capture([&] { status = call(); });
        check_status(waveblas_set_stream(handle(), nullptr), handle());
        return status;
    }
};

TEST_F(NullOperands, AreRefusedUnlessTheirDeviceScalarIsZero) {
    const Array scalar(WAVEBLAS_F32, {0});
    const Array input(WAVEBLAS_F32, {1, 1, 1, 1});
    const Array output(WAVEBLAS_F32, {1, 2, 3, 4});
    for (const Call& call : calls(WAVEBLAS_F32, scalar.scalar(), input, output)) {
        scalar.assign({0});
        EXPECT_TRUE(succeeds(call()));
        scalar.assign({2});
        EXPECT_TRUE(refuses(call(), WAVEBLAS_INVALID_POINTER, "its device scalar is not zero"));
        EXPECT_TRUE(output.holds({1, 2, 3, 4}));
    }
}

TEST_F(NullOperands, GiveNanInAReplayThatNeedsThem) {
    for (const waveblas_type type : float_types) {
        const Array scalar(type, {0});
        const Array input(type, {1, 1, 1, 1});
        const Array output(type, {1, 2, 3, 4});
        const Values nans(4, Value(nan, format_of(type).is_complex() ? nan : 0));
        for (const Call& call : calls(type, scalar.scalar(), input, output)) {
            const Graph graph = capture([&] { EXPECT_TRUE(succeeds(call())); });
            for (const double value : {2, 0}) {
                scalar.assign({value});
                output.assign({1, 2, 3, 4});
                check_hip(hipDeviceSynchronize(), "waiting for the device");
                graph.launch();
                EXPECT_TRUE(output.holds(value != 0 ? nans : Values{1, 2, 3, 4}));
            }
        }
    }
}

TEST_F(NullOperands, AnAddendNeedsAZeroThatIsWaitedForOrTestedAtReplay) {
    const Array scalar(WAVEBLAS_F32, {0}), factor(WAVEBLAS_F32, {3}), output(WAVEBLAS_F32, {0});
    const auto a = factor.matrix(1, 1), null = waveblas_col_major(WAVEBLAS_F32, nullptr, 1, 1, 1);
    const Call gemm = [&] {
        return waveblas_gemm(handle(), one, a, a, scalar.scalar(), null, output.matrix(1, 1));
    };
    EXPECT_TRUE(gives(gemm(), output, {9}));
    scalar.assign({2});
    EXPECT_TRUE(refuses(gemm(), WAVEBLAS_INVALID_POINTER, "c.data is null"));
    capture([&] { EXPECT_TRUE(succeeds(gemm())); }).launch();
    EXPECT_TRUE(output.holds({nan}));
}

TEST_F(NullOperands, NoReplayPutsNanOutsideATriangle) {
    const Array scalar(WAVEBLAS_F32, {2}), output(WAVEBLAS_F32, {1, 2, 3, 4});
    const auto d = waveblas_lower(output.matrix(2, 2));
    const auto null = waveblas_col_major(WAVEBLAS_F32, nullptr, 2, 2, 2);
    const Call gemm = [&] {
        return waveblas_gemm(handle(), scalar.scalar(), null, null, one, d, d);
    };
    capture([&] { EXPECT_TRUE(succeeds(gemm())); }).launch();
    EXPECT_TRUE(output.holds({nan, nan, 3, nan}));
}

TEST_F(NullOperands, OfLevel2And3AreRefusedOrGiveNanInAReplay) {
    const Array scalar(WAVEBLAS_F32, {2}), input(WAVEBLAS_F32, {1}), output(WAVEBLAS_F32, {1});
    const waveblas_handle h = handle();
    const waveblas_scalar alpha = scalar.scalar();
    const auto a = input.matrix(1, 1), c = output.matrix(1, 1);
    const auto null = waveblas_col_major(WAVEBLAS_F32, nullptr, 1, 1, 1);
    const auto null_vector = waveblas_dense_vector(WAVEBLAS_F32, nullptr, 1, 1);
    const auto mirrored = [](waveblas_matrix m) { return waveblas_symmetric(waveblas_lower(m)); };
    for (const Call& call : std::vector<Call>{
             [&] { return waveblas_gemv(h, alpha, mirrored(null), input, one, output); },
             [&] { return waveblas_ger(h, alpha, null_vector, input, mirrored(c)); },
             [&] {
                 return waveblas_ger2(h, alpha, input, null_vector, waveblas_packed(mirrored(c)));
             },
             [&] { return waveblas_gemm(h, alpha, mirrored(null), a, one, c, c); },
             [&] { return waveblas_gemm2(h, alpha, a, null, one, c, mirrored(c)); },
             [&] { return waveblas_trmm(h, alpha, waveblas_lower(a), null, c); },
             [&] { return waveblas_trsm(h, alpha, waveblas_lower(null), c, c); },
             [&] {
                 return waveblas_semiring_gemm(h, WAVEBLAS_MIN_PLUS, alpha, null, a, one, c, c);
             }}) {
        output.assign({1});
        EXPECT_TRUE(refuses(call(), WAVEBLAS_INVALID_POINTER, "its device scalar is not zero"));
        EXPECT_TRUE(output.holds({1}));
        capture([&] { EXPECT_TRUE(succeeds(call())); }).launch();
        EXPECT_TRUE(output.holds({nan}));
    }
}

// The host cannot see that they are null, so it goes through every step.
TEST_F(NullOperands, MembersAreNotReadUnderADeviceZero) {
    constexpr int n = 70;
    const std::array<void*, 1> pointers{};
    const DeviceBuffer array(std::as_bytes(std::span(pointers)));
    for (const auto& [type, cols] : combinations(full_precision_types, std::array{1, 9})) {
        const Array scalar(type, {0}), output(type, Values(n * cols));
        const auto members = [&, type = type](int width) {
            return waveblas_batched(waveblas_col_major(type, array.data(), n, width, n),
                                    waveblas_pointers(1, 0));
        };
        const auto a = waveblas_lower(members(n)), b = members(cols), c = output.matrix(n, cols);
        const Values zeros(n * cols, 0);
        for (const auto routine : {waveblas_trmm, waveblas_trsm}) {
            output.assign(Values(n * cols, nan));
            EXPECT_TRUE(gives(routine(handle(), scalar.scalar(), a, b, c), output, zeros));
        }
        for (const auto& factor : {members(n), waveblas_hermitian(a)})
            EXPECT_TRUE(gives(waveblas_gemm(handle(), scalar.scalar(), factor, b, one, c, c),
                              output, zeros));
    }
}

TEST_F(NullOperands, IntegersHaveNoNanAndSoAreRefusedDuringCapture) {
    const Array scalar(WAVEBLAS_I32, {0}), output(WAVEBLAS_I32, {7});
    const auto d = output.matrix(1, 1), null = waveblas_col_major(WAVEBLAS_I8, nullptr, 1, 1, 1);
    const Call gemm = [&] {
        return waveblas_gemm(handle(), scalar.scalar(), null, null, two, d, d);
    };
    EXPECT_TRUE(refuses(captured(gemm), WAVEBLAS_INVALID_POINTER, "a.data is null"));
    EXPECT_TRUE(gives(gemm(), output, {14}));
}

TEST_F(NullOperands, ANullOutputNeedsAZeroThatCanBeWaitedFor) {
    const Array scalar(WAVEBLAS_F32, {0});
    const auto null = waveblas_dense_vector(WAVEBLAS_F32, nullptr, 2, 1);
    const Call axpy = [&] { return waveblas_axpy(handle(), scalar.scalar(), null, null); };
    EXPECT_TRUE(succeeds(axpy()));
    EXPECT_TRUE(refuses(captured(axpy), WAVEBLAS_INVALID_POINTER, "y.data is null"));
    scalar.assign({2});
    EXPECT_EQ(axpy(), WAVEBLAS_INVALID_POINTER);
}

TEST_F(NullOperands, UncountedValuesAreNullOnlyIfThereAreNone) {
    const Array dense(WAVEBLAS_F32, {0, 0, 0, 0, 0, 7});
    const Array offsets(WAVEBLAS_I32, {1, 1, 2});
    auto sparse = waveblas_csr(WAVEBLAS_F32, 2, 3, WAVEBLAS_UNKNOWN_ENTRIES, offsets.data(),
                               nullptr, nullptr, waveblas_indexing32(1));
    const auto a = dense.matrix(2, 3);
    const Call expand = [&] { return waveblas_sparse_to_dense(handle(), sparse, a); };
    const Call compress = [&] { return waveblas_dense_to_sparse(handle(), a, no_counts, sparse); };
    EXPECT_TRUE(refuses(expand(), WAVEBLAS_INVALID_POINTER, "values is null"));
    EXPECT_TRUE(refuses(captured(expand), WAVEBLAS_INVALID_POINTER, "values is null"));
    offsets.assign({9, 9, 9});
    EXPECT_TRUE(succeeds(compress()));  // It writes the offsets alone.
    EXPECT_TRUE(dense.holds({0, 0, 0, 0, 0, 7}));
    EXPECT_TRUE(offsets.holds({1, 1, 2}));

    offsets.assign({1, 1, 1});
    EXPECT_TRUE(succeeds(expand()));
    EXPECT_TRUE(dense.holds(Values(6)));
    for (const std::int64_t entries : {WAVEBLAS_UNKNOWN_ENTRIES, std::int64_t{0}}) {
        sparse.entries = entries;
        offsets.assign({9, 9, 9});
        EXPECT_TRUE(succeeds(compress()));
        EXPECT_TRUE(offsets.holds({1, 1, 1}));
    }
}

}  // namespace
}  // namespace waveblas::clients::null_operands_test
