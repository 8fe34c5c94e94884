// WAVEBLAS_LOG and WAVEBLAS_LOG_FILE. That bench lines replay is tested with the bench.
#include <algorithm>
#include <sstream>

#include "harness/temporary_folder.hpp"
#include "tests/support/fixture.hpp"

namespace waveblas::clients::logging_test {
namespace {

const Parameters halve{.n = 5, .alpha = {0.5}};
const std::string halve_line =
    "waveblas-bench -f scal_ex --a_type f32_r --b_type f32_r --compute_type f32_r -n 5 --alpha 0.5 "
    "--incx 1\n";

class Logging : public DeviceTest {
protected:
    /// A handle that writes `logs` to this test's file.
    [[nodiscard]] Handle logging(const char* logs) const {
        const ScopedLog scope(logs, folder_.path() / "log");
        return {};
    }

    [[nodiscard]] std::string log() const { return folder_.read("log"); }

    static void call(waveblas_handle logged, const char* routine, const Parameters& parameters) {
        EXPECT_EQ(Case(routine, parameters).verify(logged), std::nullopt);
    }

private:
    TemporaryFolder folder_;
};

TEST_F(Logging, IsOffUnlessAskedFor) {
    call(logging(""), "scal", halve);
    EXPECT_EQ(log(), "");
}

TEST_F(Logging, RangesGoToTheProfilerAndNotToTheFile) {
    call(logging("ranges,bench"), "scal", halve);
    EXPECT_EQ(log(), halve_line);
}

TEST_F(Logging, TraceListsArgumentsAndAddresses) {
    Case scal("scal", {.type = WAVEBLAS_C32,
                       .n = 5,
                       .alpha = {.value = {0.1, -2}},
                       .x = {.increment = 2, .batch = {WAVEBLAS_BATCH_STRIDED, 12}},
                       .batch_count = 3});
    ASSERT_EQ(scal.verify(logging("trace")), std::nullopt);
    std::ostringstream expected;
    expected << "scal_strided_batched_ex a_type=f32_c b_type=f32_c compute_type=f32_c n=5 "
                "alpha=0.1 alphai=-2 x="
             << scal.arguments().vector("x").data << " incx=2 stride_x=12 batch_count=3\n";
    EXPECT_EQ(log(), expected.str());
}

TEST_F(Logging, TraceRecordsARefusal) {
    const Handle logged = logging("trace");
    ASSERT_EQ(waveblas_scal(logged, two, waveblas_dense_vector(WAVEBLAS_F32, nullptr, 1, 1)),
              WAVEBLAS_INVALID_POINTER);
    EXPECT_EQ(log(), "error scal: x.data is null\n");
}

TEST_F(Logging, BenchHasACommandForEachRoutine) {
    const Handle logged = logging("bench");
    const auto matrix = share(uniform_matrix(3, 4, 6));
    call(logged, "scal", halve);
    call(logged, "geam",
         {.m = 2, .n = 3, .op_b = Op::transpose, .alpha = {2}, .beta = {-1}, .c = {.ld = 7}});
    call(logged, "scatter", {.type = WAVEBLAS_F64, .m = 9, .entries = 4, .sparse = {.base = 1}});
    call(logged, "gemmi", {.matrix = matrix, .m = 2, .alpha = {3}, .beta = {0}});
    call(logged, "sparse_to_dense", {.matrix = matrix, .sparse = {.format = WAVEBLAS_CSC}});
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
    call(logged, "spmv",
         {.matrix = matrix, .op_a = Op::transpose, .alpha = {3}, .beta = {0}, .planned = true});
    call(logged, "spmm",
         {.matrix = matrix, .n = 2, .alpha = {3}, .beta = {0}, .b = {Order::row_major}});
    EXPECT_EQ(log(),
              "waveblas-bench -f cscmv -r f32_r --a_type f32_r --x_type f32_r --transposeA N -m 4 "
              "-n 3 --sizennz 6 --kind general --plan 1 --alpha 3 --incx 1 --beta 0 --incy 1 "
              "--indextype s --indexbaseA 0\n"
              "waveblas-bench -f csrmm -r f32_r --a_type f32_r --transposeA N --transposeB N -m 3 "
              "-n 2 -k 4 --sizennz 6 --alpha 3 --ldb 2 --orderB 0 --beta 0 --ldc 3 --orderC 1 "
              "--indextype s --indexbaseA 0\n");
}

TEST_F(Logging, BenchHasACommandForEachRoutineOnSparseVectors) {
    const Handle logged = logging("bench");
    Parameters vectors{.type = WAVEBLAS_C32,
                       .m = 9,
                       .entries = 4,
                       .sparse = {.index_type = WAVEBLAS_I64, .base = 1},
                       .y = {.increment = 2}};
    for (const char* routine :
         {"gather", "sparse_dot", "gather_zero", "sparse_axpy", "sparse_axpby"})
        call(logged, routine, vectors);
    vectors.op_x = Op::conjugate;
    call(logged, "sparse_dot", vectors);

    const auto line = [](const std::string& function, const std::string& rest = "") {
        return "waveblas-bench -f " + function +
               " -r f32_c -m 9 --sizennz 4 --incy 2 --indextype d --indexbaseA 1" + rest + "\n";
    };
    const std::string alpha = " --alpha 2.1 --alphai -0.3";
    EXPECT_EQ(log(), line("gthr") + line("doti", " --c_type f32_c") + line("gthrz") +
                         line("axpyi", alpha) + line("axpby", alpha + " --beta -2.7 --betai 0.6") +
                         line("dotci", " --c_type f32_c"));
}

TEST_F(Logging, BenchHasACommandForEachConversion) {
    const Handle logged = logging("bench");
    const auto matrix = share(uniform_matrix(3, 4, 6));
    const SparseStorage wide_coo{WAVEBLAS_COO, WAVEBLAS_I64, WAVEBLAS_I64, 1};
    call(logged, "count_nonzeros", {.matrix = matrix, .sparse = {WAVEBLAS_CSC}});
    call(logged, "dense_to_sparse",
         {.matrix = matrix, .sparse = {.format = WAVEBLAS_COO, .base = 1}});
    call(logged, "sparse_convert", {.matrix = matrix, .converted = {WAVEBLAS_CSC}});
    call(logged, "sparse_convert", {.matrix = matrix, .converted = wide_coo, .pattern_only = true});
    for (const char* routine :
         {"indices_to_offsets", "offsets_to_indices", "sparse_sort", "sparse_validate"})
        call(logged, routine, {.matrix = matrix});
    call(logged, "identity_permutation", {.n = 9});
    EXPECT_EQ(log(),
              "waveblas-bench -f nnz -r f32_r --c_type i32_r -m 4 -n 3 --order 0 --denseld 3\n"
              "waveblas-bench -f dense2coo -r f32_r -m 3 -n 4 --sizennz 6 --order 1 --denseld 3 "
              "--indextype s --indexbaseA 1\n"
              "waveblas-bench -f csr2csc -r f32_r -m 3 -n 4 --sizennz 6 --action 0 --indextype s "
              "--indexbaseA 0 --indextypeB s --indexbaseB 0\n"
              "waveblas-bench -f csr2coo_matrix -r f32_r -m 3 -n 4 --sizennz 6 --action 1 "
              "--indextype s --indexbaseA 0 --indextypeB d --indexbaseB 1\n"
              "waveblas-bench -f coo2csr -m 3 --sizennz 6 --indextype s --indexbaseA 0\n"
              "waveblas-bench -f csr2coo -m 3 --sizennz 6 --indextype s --indexbaseA 0\n"
              "waveblas-bench -f csrsort -r f32_r -m 3 -n 4 --sizennz 6 --action 0 --indextype s "
              "--indexbaseA 0\n"
              "waveblas-bench -f identity -n 9 --indextype s --indexbaseA 0\n");
}

TEST_F(Logging, ProfileCountsCallsOfOneShapeWhenTheHandleIsDestroyed) {
    {
        const Handle logged = logging("profile");
        call(logged, "scal", halve);
        call(logged, "scal", {.n = 6});
        call(logged, "scal", {.n = 5, .alpha = {3}});
        EXPECT_EQ(log(), "");
    }
    const std::string start =
        "- { function: scal_ex, a_type: f32_r, b_type: f32_r, compute_type: f32_r";
    EXPECT_EQ(log(), start + ", n: 5, incx: 1, call_count: 2 }\n" + start +
                         ", n: 6, incx: 1, call_count: 1 }\n");
}

TEST_F(Logging, AllThreeShareAFile) {
    call(logging("trace,bench,profile"), "scal", halve);
    EXPECT_EQ(std::ranges::count(log(), '\n'), 3);
    EXPECT_TRUE(log().starts_with("scal_ex ")) << log();
    EXPECT_TRUE(contains(log(), halve_line + "- { function: scal_ex"));
}

TEST_F(Logging, HandlesAppendToOneFile) {
    const Handle first = logging("bench");
    call(first, "scal", halve);
    call(logging("bench"), "scal", halve);
    call(first, "scal", halve);
    EXPECT_EQ(log(), halve_line + halve_line + halve_line);
}

TEST_F(Logging, CallsBetweenRoutinesAreNotLogged) {
    call(logging("trace"), "gemmi",
         {.matrix = share(uniform_matrix(3, 4, 0)), .m = 2, .beta = {0}});
    EXPECT_EQ(std::ranges::count(log(), '\n'), 1);
}

TEST_F(Logging, DeviceScalarsAreFetchedExceptDuringCapture) {
    const Handle logged = logging("trace");
    const Stream stream;
    ASSERT_EQ(waveblas_set_stream(logged, stream), WAVEBLAS_SUCCESS);
    Case scal("scal",
              {.type = WAVEBLAS_F16, .n = 5, .alpha = {1.5, WAVEBLAS_SCALAR_DEVICE, WAVEBLAS_F16}});

    const Graph graph(stream, [&] { EXPECT_EQ(scal.enqueue(logged), WAVEBLAS_SUCCESS); });
    EXPECT_TRUE(contains(log(), "pointer_mode=device"));
    EXPECT_FALSE(contains(log(), "alpha="));

    EXPECT_EQ(scal.verify(logged), std::nullopt);
    EXPECT_TRUE(contains(log(), " alpha=1.5 "));
}

TEST_F(Logging, GoesToStandardErrorWithoutAFile) {
    const ScopedLog scope("bench", "");
    testing::internal::CaptureStderr();
    call(Handle(), "scal", halve);
    EXPECT_EQ(testing::internal::GetCapturedStderr(), halve_line);
}

TEST_F(Logging, AFileThatCannotBeOpenedIsAnError) {
    const TemporaryFolder folder;
    const auto path = folder.path() / "missing" / "log";
    const ScopedLog scope("trace", path);
    waveblas_handle refused = nullptr;
    EXPECT_EQ(waveblas_create(&refused), WAVEBLAS_RUNTIME_ERROR);
    EXPECT_TRUE(contains(waveblas_last_error(nullptr), path));
}

}  // namespace
}  // namespace waveblas::clients::logging_test
