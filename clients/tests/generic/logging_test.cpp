// WAVEBLAS_LOG and WAVEBLAS_LOG_FILE. That bench lines replay is tested with the bench.
#include <algorithm>
#include <sstream>
#include <string>

#include "tests/support/fixture.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients::logging_test {
namespace {

constexpr ScalParameters halve{.n = 5, .alpha = {.value = 0.5}};
const std::string halve_line =
    "waveblas-bench -f scal_ex --a_type f32_r --b_type f32_r --compute_type f32_r -n 5 --alpha 0.5 "
    "--incx 1\n";

class Logging : public DeviceTest {
protected:
    /// A handle that writes `logs` to this test's file.
    [[nodiscard]] Handle logging(const char* logs) const {
        const ScopedVariable names("WAVEBLAS_LOG", logs);
        const ScopedVariable file("WAVEBLAS_LOG_FILE", (folder_.path() / "log").c_str());
        return {};
    }

    [[nodiscard]] std::string log() const { return folder_.read("log"); }

    static void call(waveblas_handle logged, Case&& routine) {
        EXPECT_EQ(routine.verify(logged), std::nullopt);
    }

private:
    ScratchFolder folder_;
};

TEST_F(Logging, IsOffUnlessAskedFor) {
    call(logging(""), ScalCase(halve));
    EXPECT_EQ(log(), "");
}

TEST_F(Logging, RangesGoToTheProfilerAndNotToTheFile) {
    call(logging("ranges,bench"), ScalCase(halve));
    EXPECT_EQ(log(), halve_line);
}

TEST_F(Logging, TraceListsArgumentsAndAddresses) {
    ScalCase scal({.type = WAVEBLAS_C32,
                   .n = 5,
                   .alpha = {.value = {0.1, -2}},
                   .x = {.increment = 2, .batch = {WAVEBLAS_BATCH_STRIDED, 12}},
                   .batch_count = 3});
    ASSERT_EQ(scal.verify(logging("trace")), std::nullopt);
    std::ostringstream expected;
    expected << "scal_strided_batched_ex a_type=f32_c b_type=f32_c compute_type=f32_c n=5 "
                "alpha=0.1 alphai=-2 x="
             << scal.arguments().x.data << " incx=2 stride_x=12 batch_count=3\n";
    EXPECT_EQ(log(), expected.str());
}

TEST_F(Logging, TraceRecordsARefusal) {
    const Handle logged = logging("trace");
    ASSERT_EQ(
        waveblas_scal(logged, waveblas_real(2), waveblas_dense_vector(WAVEBLAS_F32, nullptr, 1, 1)),
        WAVEBLAS_INVALID_POINTER);
    EXPECT_EQ(log(), "error scal: x.data is null\n");
}

TEST_F(Logging, BenchHasACommandForEachRoutine) {
    const Handle logged = logging("bench");
    const auto matrix = share(uniform_matrix(3, 4, 6));
    call(logged, ScalCase(halve));
    call(logged,
         GeamCase(
             {.m = 2, .n = 3, .op_b = Op::transpose, .alpha = {2}, .beta = {-1}, .c = {.ld = 7}}));
    call(logged, ScatterCase({.type = WAVEBLAS_F64, .size = 9, .entries = 4, .base = 1}));
    call(logged, GemmiCase({.m = 2, .matrix = matrix, .alpha = {3}}));
    call(logged, SparseToDenseCase({.matrix = matrix, .a = {.format = WAVEBLAS_CSC}}));
    EXPECT_EQ(log(), halve_line +
                         "waveblas-bench -f geam -r f32_r --transposeA N --transposeB T -m 2 -n 3 "
                         "--alpha 2 --lda 2 --beta -1 --ldb 3 --ldc 7\n"
                         "waveblas-bench -f sctr -r f64_r -m 9 --sizennz 4 --incy 1 --indextype s "
                         "--indexbaseA 1\n"
                         "waveblas-bench -f gemmi -r f32_r --transposeA N --transposeB T -m 2 -n 3 "
                         "-k 4 --sizennz 6 --alpha 3 --lda 2 --beta 0 --ldc 2 --orderC 1 "
                         "--indextype s --indexbaseA 0\n"
                         "waveblas-bench -f sparse_to_dense_csc -r f32_r -m 3 -n 4 --sizennz 6 "
                         "--order 1 --denseld 3 --indextype s --indexbaseA 0\n");
}

TEST_F(Logging, SparseProductsAreLoggedOnceAndAsTheyAreSeen) {
    const Handle logged = logging("bench");
    const auto matrix = share(uniform_matrix(3, 4, 6));
    call(logged,
         SpmvCase({.matrix = matrix, .op_a = Op::transpose, .alpha = {3}, .planned = true}));
    call(logged, SpmmCase({.matrix = matrix, .n = 2, .alpha = {3}, .b = {Order::row_major}}));
    EXPECT_EQ(log(),
              "waveblas-bench -f cscmv -r f32_r --a_type f32_r --x_type f32_r --transposeA N -m 4 "
              "-n 3 --sizennz 6 --kind general --plan 1 --alpha 3 --incx 1 --beta 0 --incy 1 "
              "--indextype s --indexbaseA 0\n"
              "waveblas-bench -f csrmm -r f32_r --a_type f32_r --transposeA N --transposeB N -m 3 "
              "-n 2 -k 4 --sizennz 6 --alpha 3 --ldb 2 --orderB 0 --beta 0 --ldc 3 --orderC 1 "
              "--indextype s --indexbaseA 0\n");
}

TEST_F(Logging, ProfileCountsCallsOfOneShapeWhenTheHandleIsDestroyed) {
    {
        const Handle logged = logging("profile");
        call(logged, ScalCase(halve));
        call(logged, ScalCase({.n = 6}));
        call(logged, ScalCase({.n = 5, .alpha = {.value = 3}}));
        EXPECT_EQ(log(), "");
    }
    const std::string start =
        "- { function: scal_ex, a_type: f32_r, b_type: f32_r, compute_type: f32_r";
    EXPECT_EQ(log(), start + ", n: 5, incx: 1, call_count: 2 }\n" + start +
                         ", n: 6, incx: 1, call_count: 1 }\n");
}

TEST_F(Logging, AllThreeShareAFile) {
    call(logging("trace,bench,profile"), ScalCase(halve));
    EXPECT_EQ(std::ranges::count(log(), '\n'), 3);
    EXPECT_TRUE(log().starts_with("scal_ex ")) << log();
    EXPECT_TRUE(contains(log(), halve_line + "- { function: scal_ex"));
}

TEST_F(Logging, HandlesAppendToOneFile) {
    const Handle first = logging("bench");
    call(first, ScalCase(halve));
    call(logging("bench"), ScalCase(halve));
    call(first, ScalCase(halve));
    EXPECT_EQ(log(), halve_line + halve_line + halve_line);
}

TEST_F(Logging, CallsBetweenRoutinesAreNotLogged) {
    call(logging("trace"), GemmiCase({.m = 2, .matrix = share(uniform_matrix(3, 4, 0))}));
    EXPECT_EQ(std::ranges::count(log(), '\n'), 1);
}

TEST_F(Logging, DeviceScalarsAreFetchedExceptDuringCapture) {
    const Handle logged = logging("trace");
    const Stream stream;
    ASSERT_EQ(waveblas_set_stream(logged, stream), WAVEBLAS_SUCCESS);
    ScalCase scal(
        {.type = WAVEBLAS_F16, .n = 5, .alpha = {1.5, WAVEBLAS_SCALAR_DEVICE, WAVEBLAS_F16}});

    const Graph graph(stream, [&] { EXPECT_EQ(scal.enqueue(logged), WAVEBLAS_SUCCESS); });
    EXPECT_TRUE(contains(log(), "pointer_mode=device"));
    EXPECT_FALSE(contains(log(), "alpha="));

    EXPECT_EQ(scal.verify(logged), std::nullopt);
    EXPECT_TRUE(contains(log(), " alpha=1.5 "));
}

TEST_F(Logging, GoesToStandardErrorWithoutAFile) {
    const ScopedVariable names("WAVEBLAS_LOG", "bench");
    const ScopedVariable file("WAVEBLAS_LOG_FILE", "");
    testing::internal::CaptureStderr();
    call(Handle(), ScalCase(halve));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), halve_line);
}

TEST_F(Logging, AFileThatCannotBeOpenedIsAnError) {
    const ScratchFolder folder;
    const auto path = folder.path() / "missing" / "log";
    const ScopedVariable names("WAVEBLAS_LOG", "trace");
    const ScopedVariable file("WAVEBLAS_LOG_FILE", path.c_str());
    waveblas_handle refused = nullptr;
    EXPECT_EQ(waveblas_create(&refused), WAVEBLAS_RUNTIME_ERROR);
    EXPECT_TRUE(contains(waveblas_last_error(nullptr), path));
}

}  // namespace
}  // namespace waveblas::clients::logging_test
