// The conversions' bad arguments, checking mode, graph capture and logs.
#include "routines/count_nonzeros/case.hpp"
#include "routines/dense_to_sparse/case.hpp"
#include "routines/index_vectors/case.hpp"
#include "routines/sparse_convert/case.hpp"
#include "routines/sparse_sort/case.hpp"
#include "routines/sparse_validate/case.hpp"
#include "tests/support/array.hpp"
#include "tests/support/conversions.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients::conversion_calls_test {
namespace {

constexpr std::int64_t past_i32 = std::int64_t{1} << 32;

class ConversionCalls : public ConversionTest {
protected:
    /// Spoils the arguments of a case, and expects a refusal that writes nothing.
    template <class Routine, class Spoil>
    void expect_refusal(const Routine& routine, waveblas_status status, const char* cause,
                        Spoil spoil) const {
        auto arguments = routine.arguments();
        spoil(arguments);
        EXPECT_TRUE(refuses(arguments.call(handle()), status, cause)) << cause;
        EXPECT_TRUE(is_untouched(routine)) << cause;
    }

    const std::shared_ptr<const SparseMatrix> matrix = share(uniform_matrix(3, 4, 6));
};

TEST_F(ConversionCalls, BadArgumentsOfCountNonzeros) {
    const CountNonzerosCase count({.matrix = matrix});
    expect_refusal(count, WAVEBLAS_INVALID_POINTER, "a.data is null",
                   [](auto& call) { call.a.data = nullptr; });
    expect_refusal(count, WAVEBLAS_INVALID_POINTER, "total.data is null",
                   [](auto& call) { call.total.data = nullptr; });
    expect_refusal(count, WAVEBLAS_INVALID_SIZE, "counts has 4 elements, expected 3",
                   [](auto& call) { call.counts.size = 4; });
    expect_refusal(count, WAVEBLAS_INVALID_SIZE, "counts.increment is 2, expected 1",
                   [](auto& call) { call.counts.increment = 2; });
    expect_refusal(count, WAVEBLAS_INVALID_SIZE, "counts must hold up to 4294967296",
                   [](auto& call) { call.a.cols = past_i32; });
    expect_refusal(count, WAVEBLAS_UNSUPPORTED_TYPES, "counts has type f32, expected i32 or i64",
                   [](auto& call) { call.counts.type = WAVEBLAS_F32; });
    expect_refusal(count, WAVEBLAS_UNSUPPORTED_TYPES, "is (f32, f32)",
                   [](auto& call) { call.total.type = WAVEBLAS_F32; });
    expect_refusal(count, WAVEBLAS_INVALID_VALUE, "a cannot be batched",
                   [](auto& call) { call.a.batch = waveblas_strided(1, 0); });
}

TEST_F(ConversionCalls, BadArgumentsOfDenseToSparse) {
    const DenseToSparseCase compact({.matrix = matrix});
    expect_refusal(compact, WAVEBLAS_INVALID_POINTER, "b.offsets is null",
                   [](auto& call) { call.b.offsets = nullptr; });
    expect_refusal(compact, WAVEBLAS_INVALID_POINTER, "b.values is null",
                   [](auto& call) { call.b.values = nullptr; });
    expect_refusal(compact, WAVEBLAS_INVALID_SIZE, "b has 5 columns, expected 4",
                   [](auto& call) { call.b.cols = 5; });
    expect_refusal(compact, WAVEBLAS_INVALID_SIZE, "counts has 3 elements, expected 4",
                   [](auto& call) { call.b.format = WAVEBLAS_CSC; });
    expect_refusal(compact, WAVEBLAS_INVALID_SIZE, "b.col_indices must hold up to 4294967295",
                   [](auto& call) { call.a.cols = call.b.cols = past_i32; });
    expect_refusal(compact, WAVEBLAS_UNSUPPORTED_TYPES, "b has type f64, expected f32",
                   [](auto& call) { call.b.type = WAVEBLAS_F64; });
    expect_refusal(compact, WAVEBLAS_INVALID_VALUE, "a cannot be conjugated",
                   [](auto& call) { call.a = waveblas_conjugated(call.a); });
}

TEST_F(ConversionCalls, BadArgumentsOfSparseConvert) {
    const SparseConvertCase convert({.matrix = matrix});
    expect_refusal(convert, WAVEBLAS_INVALID_POINTER, "a.values is null",
                   [](auto& call) { call.a.values = nullptr; });
    expect_refusal(convert, WAVEBLAS_INVALID_POINTER, "b.row_indices is null",
                   [](auto& call) { call.b.row_indices = nullptr; });
    expect_refusal(convert, WAVEBLAS_INVALID_SIZE, "b has 5 entries, expected 6",
                   [](auto& call) { call.b.entries = 5; });
    expect_refusal(convert, WAVEBLAS_INVALID_SIZE, "a has 6 entries, expected 0",
                   [](auto& call) { call.a.rows = call.b.rows = 0; });
    expect_refusal(convert, WAVEBLAS_INVALID_SIZE, "a.entries is unknown",
                   [](auto& call) { call.a.entries = WAVEBLAS_UNKNOWN_ENTRIES; });
    expect_refusal(convert, WAVEBLAS_INVALID_SIZE, "b.row_indices must hold",
                   [](auto& call) { call.a.rows = call.b.rows = past_i32; });
    expect_refusal(convert, WAVEBLAS_UNSUPPORTED_TYPES, "is (f32, i32, i64)",
                   [](auto& call) { call.a.indexing.index_type = WAVEBLAS_I64; });
    expect_refusal(convert, WAVEBLAS_INVALID_VALUE, "a is symmetric",
                   [](auto& call) { call.a = waveblas_sparse_symmetric(call.a); });
}

TEST_F(ConversionCalls, BadArgumentsOfTheRest) {
    const IndexVectorsCase compress({.matrix = matrix});
    expect_refusal(compress, WAVEBLAS_INVALID_VALUE, "base is 2",
                   [](auto& call) { call.base = 2; });
    expect_refusal(compress, WAVEBLAS_INVALID_SIZE, "offsets is empty",
                   [](auto& call) { call.output.size = 0; });
    expect_refusal(compress, WAVEBLAS_INVALID_SIZE, "indices has 6 elements, expected 0",
                   [](auto& call) { call.output.size = 1; });
    expect_refusal(compress, WAVEBLAS_INVALID_SIZE, "offsets must hold",
                   [](auto& call) { call.input.size = past_i32; });
    const IndexVectorsCase expand({.routine = IndexRoutine::offsets_to_indices, .matrix = matrix});
    expect_refusal(expand, WAVEBLAS_INVALID_POINTER, "offsets.data is null",
                   [](auto& call) { call.input.data = nullptr; });
    const IndexVectorsCase identity({.routine = IndexRoutine::identity_permutation, .n = 3});
    expect_refusal(identity, WAVEBLAS_INVALID_SIZE, "p must hold",
                   [](auto& call) { call.output.size = past_i32; });

    const SparseValidateCase validate({.matrix = matrix});
    expect_refusal(validate, WAVEBLAS_INVALID_VALUE, "wanted has unknown bits",
                   [](auto& call) { call.wanted = 1U << 31; });
    expect_refusal(validate, WAVEBLAS_INVALID_POINTER, "found is null",
                   [](auto& call) { call.found = nullptr; });
    expect_refusal(validate, WAVEBLAS_INVALID_POINTER, "a.values is null",
                   [](auto& call) { call.a.values = nullptr; });

    waveblas_sparse_matrix a = validate.arguments().a;
    a.values = nullptr;
    std::uint32_t found = 1;
    EXPECT_TRUE(succeeds(waveblas_sparse_validate(handle(), a, WAVEBLAS_FOUND_REPEAT, &found)));
    EXPECT_EQ(found, 0);
    a.col_indices = nullptr;
    EXPECT_TRUE(refuses(waveblas_sparse_sort(handle(), a), WAVEBLAS_INVALID_POINTER,
                        "a.col_indices is null"));
}

TEST_F(ConversionCalls, CheckingModeNamesWhatIsWrong) {
    ASSERT_TRUE(succeeds(waveblas_set_checking(handle(), 1)));
    const Array indices(WAVEBLAS_I32, {0, 2, 1, 4, 0, 0});
    const Array offsets(WAVEBLAS_I32, {0, 4, 3, 6});

    const auto full = share(uniform_matrix(3, 4, 12));
    const Array counts(WAVEBLAS_I32, {4, 3, 4});
    EXPECT_TRUE(verifies(DenseToSparseCase({.matrix = full})));
    expect_refusal(DenseToSparseCase({.matrix = full}), WAVEBLAS_INVALID_INDEX,
                   "counts[1] is 3, expected 4",
                   [&](auto& call) { call.counts = counts.vector(); });
    expect_refusal(DenseToSparseCase({.matrix = full}), WAVEBLAS_INVALID_SIZE,
                   "b has 11 entries, expected 12", [](auto& call) { call.b.entries = 11; });

    EXPECT_TRUE(verifies(SparseConvertCase({.matrix = matrix})));
    expect_refusal(SparseConvertCase({.matrix = matrix}), WAVEBLAS_INVALID_INDEX,
                   "a.col_indices[3] is 4, expected 0 to 3",
                   [&](auto& call) { call.a.col_indices = indices.data(); });

    for (const auto& [routine, bad, cause] :
         {std::tuple{IndexRoutine::indices_to_offsets, &indices,
                     "indices[2] is 1, expected 2 to 2"},
          {IndexRoutine::offsets_to_indices, &offsets, "offsets[2] is 3, expected 4 to 6"}}) {
        const IndexVectorsParameters parameters{.routine = routine, .matrix = matrix};
        EXPECT_TRUE(verifies(IndexVectorsCase(parameters)));
        expect_refusal(IndexVectorsCase(parameters), WAVEBLAS_INVALID_INDEX, cause,
                       [input = bad->vector()](auto& call) { call.input = input; });
    }

    EXPECT_TRUE(verifies(SparseSortCase({.matrix = matrix})));
    const auto a = waveblas_csr(WAVEBLAS_F32, 3, 5, 6, offsets.data(), indices.data(), nullptr,
                                waveblas_indexing32(0));
    EXPECT_TRUE(
        refuses(waveblas_sparse_sort(handle(), a), WAVEBLAS_INVALID_INDEX, "a.offsets[2] is 3"));
    EXPECT_TRUE(indices.holds({0, 2, 1, 4, 0, 0}));
}

TEST_F(ConversionCalls, ReplayFromAGraph) {
    ASSERT_TRUE(succeeds(waveblas_set_checking(handle(), 1)));
    const auto long_rows = share(uniform_matrix(2, 9000, 2500));
    const auto expect_replays = [&](Case&& routine) { EXPECT_TRUE(replays(routine)); };
    expect_replays(CountNonzerosCase({.matrix = long_rows}));
    expect_replays(DenseToSparseCase({.matrix = long_rows, .counts = Counts::counted_first}));
    expect_replays(SparseConvertCase({.matrix = long_rows}));
    expect_replays(IndexVectorsCase({.matrix = matrix}));
    expect_replays(
        IndexVectorsCase({.routine = IndexRoutine::offsets_to_indices, .matrix = matrix}));
    expect_replays(IndexVectorsCase({.routine = IndexRoutine::identity_permutation, .n = 9}));

    const Stream stream;
    ASSERT_TRUE(succeeds(waveblas_set_stream(handle(), stream)));
    for (const auto format : {WAVEBLAS_CSR, WAVEBLAS_COO}) {
        SparseSortCase sort({.matrix = long_rows, .a = {.format = format, .shuffled = true}});
        const Graph graph(stream, [&] { EXPECT_TRUE(succeeds(sort.enqueue(handle()))); });
        EXPECT_FALSE(is_right(sort));
        sort.reset();
        graph.launch();
        EXPECT_TRUE(is_right(sort));
    }
    EXPECT_TRUE(succeeds(waveblas_set_stream(handle(), nullptr)));
}

TEST_F(ConversionCalls, AnswersForTheHostAreRefusedDuringCapture) {
    CountNonzerosCase count({.matrix = matrix, .total_kind = WAVEBLAS_RESULT_HOST});
    SparseValidateCase validate({.matrix = matrix});
    const Stream stream;
    ASSERT_TRUE(succeeds(waveblas_set_stream(handle(), stream)));
    const Graph graph(stream, [&] {
        EXPECT_TRUE(refuses(count.enqueue(handle()), WAVEBLAS_INVALID_VALUE, "capture"));
        EXPECT_TRUE(refuses(validate.enqueue(handle()), WAVEBLAS_INVALID_VALUE, "capture"));
    });
    EXPECT_TRUE(succeeds(waveblas_set_stream(handle(), nullptr)));
}

TEST_F(ConversionCalls, EachHasItsOwnLineInTheLog) {
    const ScratchFolder folder;
    {
        const ScopedVariable names("WAVEBLAS_LOG", "bench");
        const ScopedVariable file("WAVEBLAS_LOG_FILE", (folder.path() / "log").c_str());
        const Handle logged;
        const auto call = [&](Case&& routine) { EXPECT_EQ(routine.verify(logged), std::nullopt); };
        call(CountNonzerosCase({.matrix = matrix, .by_column = true}));
        call(DenseToSparseCase({.matrix = matrix, .b = {.format = WAVEBLAS_COO, .base = 1}}));
        call(SparseConvertCase({.matrix = matrix}));
        call(SparseConvertCase({.matrix = matrix,
                                .b = {WAVEBLAS_COO, WAVEBLAS_I64, WAVEBLAS_I64, 1},
                                .pattern_only = true}));
        call(IndexVectorsCase({.matrix = matrix}));
        call(IndexVectorsCase({.routine = IndexRoutine::offsets_to_indices, .matrix = matrix}));
        call(SparseSortCase({.matrix = matrix}));
        call(IndexVectorsCase({.routine = IndexRoutine::identity_permutation, .n = 9}));
        call(SparseValidateCase({.matrix = matrix}));
    }
    EXPECT_EQ(folder.read("log"),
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

}  // namespace
}  // namespace waveblas::clients::conversion_calls_test
