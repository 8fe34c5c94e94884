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
        const auto column = input.matrix(4, 1);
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
