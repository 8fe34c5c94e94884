#include "tests/support/sparse.hpp"

namespace waveblas::clients::spmv_plan_test {
namespace {

class Plans : public SparseTest<"spmv"> {
protected:
    /// Calls the case with this plan in place of its own.
    waveblas_status call_with(Case& spmv, waveblas_plan plan) const {
        Arguments arguments = spmv.arguments();
        arguments.sparse("a").plan = plan;
        return arguments.call(handle());
    }
};

TEST_F(Plans, ServeEveryFormatAndEmptyMatrices) {
    for (const auto& matrix :
         {uneven_matrix(), share(uniform_matrix(0, 0, 0)), share(uniform_matrix(9, 4, 0))}) {
        for (const SparseStorage& storage : indexings()) {
            expect_every_format_verifies(
                {.matrix = matrix, .beta = {0}, .sparse = storage, .planned = true});
        }
    }
}

TEST_F(Plans, ServeTheTranspose) {
    for (const auto format : compressed_formats) {
        Case spmv("spmv", {.matrix = uneven_matrix(), .beta = {0}, .sparse = {.format = format}});
        const Plan plan(waveblas_sparse_transposed(spmv.arguments().sparse("a")));
        ASSERT_TRUE(succeeds(call_with(spmv, plan)));
        EXPECT_TRUE(is_right(spmv));
    }
}

TEST_F(Plans, NeedOnlyTheOffsets) {
    const SparseArrays a(WAVEBLAS_CSR, WAVEBLAS_F32, 2, 2, {0, 2, 3}, {0, 1, 1}, {1, 2, 3});
    const Array x(WAVEBLAS_F32, {1, 10});
    const Array y(WAVEBLAS_F32, {nan, nan});
    waveblas_sparse_matrix only_offsets = a;
    only_offsets.col_indices = only_offsets.values = nullptr;
    const Plan plan(only_offsets);
    const auto planned = waveblas_sparse_planned(a, plan);
    EXPECT_TRUE(gives(waveblas_spmv(handle(), one, planned, x, zero, y), y, {21, 30}));

    a.values.assign({4, 5, 6});
    a.minor.assign({1, 0, 0});
    EXPECT_TRUE(gives(waveblas_spmv(handle(), one, planned, x, zero, y), y, {45, 6}));
}

TEST_F(Plans, ServeTwoHandlesAtOnce) {
    const Parameters parameters{
        .matrix = matrix_of({{3, 9000}, {500, 2}}), .beta = {0}, .planned = true};
    Case first("spmv", parameters);
    Case second("spmv", parameters);
    Arguments shared = second.arguments();
    shared.sparse("a") = first.arguments().sparse("a");

    const Handle other;
    const std::array<Stream, 2> streams;
    ASSERT_TRUE(runs(waveblas_set_stream, streams[0]));
    ASSERT_EQ(waveblas_set_stream(other, streams[1]), WAVEBLAS_SUCCESS);
    for (int round = 0; round < 3; ++round) {
        ASSERT_TRUE(succeeds(first.enqueue(handle())));
        ASSERT_EQ(shared.call(other), WAVEBLAS_SUCCESS);
    }
    EXPECT_TRUE(is_right(first));
    EXPECT_TRUE(is_right(second));
}

TEST_F(Plans, OfAnotherMatrixAreRefused) {
    Case spmv("spmv", {.matrix = matrix_of({{5, 3}, {1, 0}}), .beta = {0}});
    Case twin("spmv", {.matrix = matrix_of({{5, 3}, {1, 0}}), .beta = {0}});
    waveblas_sparse_matrix fewer_rows = spmv.arguments().sparse("a");
    --fewer_rows.rows;
    for (const auto& other : {twin.arguments().sparse("a"), fewer_rows}) {
        EXPECT_TRUE(refuses(call_with(spmv, Plan(other)), WAVEBLAS_INVALID_VALUE, "plan"));
        EXPECT_TRUE(is_untouched(spmv));
    }
}

TEST_F(Plans, AreIgnoredByOtherRoutines) {
    Case spmm("spmm", {.matrix = uneven_matrix(), .n = 5, .beta = {0}});
    Arguments arguments = spmm.arguments();
    const Plan plan(arguments.sparse("a"));
    arguments.sparse("a").plan = plan;
    ASSERT_TRUE(succeeds(arguments.call(handle())));
    EXPECT_TRUE(is_right(spmm));
}

TEST_F(Plans, CannotBeMadeDuringCapture) {
    Case spmv("spmv", {.matrix = uneven_matrix(), .beta = {0}, .planned = true});
    waveblas_plan plan = spmv.arguments().sparse("a").plan;
    EXPECT_TRUE(replays(spmv, [&] {
        const auto a = waveblas_sparse_planned(spmv.arguments().sparse("a"), nullptr);
        EXPECT_EQ(waveblas_create_spmv_plan(handle(), a, &plan), WAVEBLAS_INVALID_VALUE);
        EXPECT_TRUE(contains(waveblas_last_error(handle()), "capture"));
    }));
    EXPECT_EQ(plan, nullptr);
}

TEST_F(Plans, RefuseBadArguments) {
    Case spmv("spmv", {.matrix = uneven_matrix(), .beta = {0}});
    const waveblas_sparse_matrix good = spmv.arguments().sparse("a");
    const Plan stale(good);
    const auto expect_refused = [&](waveblas_handle on, const waveblas_sparse_matrix& a,
                                    waveblas_status status, const char* message) {
        waveblas_plan plan = stale;
        EXPECT_EQ(waveblas_create_spmv_plan(on, a, &plan), status);
        EXPECT_TRUE(contains(waveblas_last_error(on), message));
        EXPECT_EQ(plan, nullptr) << message;
    };
    waveblas_sparse_matrix a = good;
    expect_refused(nullptr, a, WAVEBLAS_INVALID_HANDLE, "handle");
    a.offsets = nullptr;
    expect_refused(handle(), a, WAVEBLAS_INVALID_POINTER, "a.offsets");
    a = good;
    a.entries = WAVEBLAS_UNKNOWN_ENTRIES;
    expect_refused(handle(), a, WAVEBLAS_INVALID_SIZE, "a.entries");
    expect_refused(handle(), waveblas_sparse_batched(good, 2, 0, 0, 0), WAVEBLAS_INVALID_VALUE,
                   "batch");
    EXPECT_EQ(waveblas_create_spmv_plan(handle(), good, nullptr), WAVEBLAS_INVALID_POINTER);
    EXPECT_EQ(waveblas_destroy_plan(nullptr), WAVEBLAS_SUCCESS);
}

}  // namespace
}  // namespace waveblas::clients::spmv_plan_test
