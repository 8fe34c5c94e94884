// Each line of the library's bench log must replay as the call that it describes.

#include "bench_fixture.hpp"

namespace waveblas::clients::replay_test {
namespace {

constexpr Batching strided{.kind = WAVEBLAS_BATCH_STRIDED, .stride = 100};
constexpr Batching pointers{.kind = WAVEBLAS_BATCH_POINTERS, .offset = 3};
constexpr MatrixStorage row_major{.order = Order::row_major, .padding = 2};
constexpr ScalarParameters on_device{.value = {0.1, -2}, .kind = WAVEBLAS_SCALAR_DEVICE};

auto matrix(std::int64_t rows, std::int64_t cols, std::int64_t entries) {
    return share(uniform_matrix(rows, cols, entries));
}

/// Gives a dense routine's call its sizes: 5 x 7.
Parameters small(Parameters call) {
    call.m = 5;
    call.n = 7;
    return call;
}

class Replay : public Bench {
protected:
    /// The replay verifies, and logs the very line that started it, which holds `part`.
    void expect_replay(const char* routine, const Parameters& call,
                       const std::string& part = "") const {
        Case subject(routine, call);
        const std::string line = log_of(subject).at(0);
        ASSERT_TRUE(line.starts_with("waveblas-bench -f ")) << line;
        EXPECT_TRUE(contains(line, part));

        const std::string logging =
            "rm -f replay.log; WAVEBLAS_LOG=bench WAVEBLAS_LOG_FILE=replay.log ";
        EXPECT_TRUE(exits(shell(logging + line + " -v 1 -i 0"), 0));
        EXPECT_EQ(folder.read("replay.log"), line + '\n');
    }

    const std::shared_ptr<const SparseMatrix> a = matrix(7, 9, 20);
};

TEST_F(Replay, Scal) {
    const ScalarParameters half{.value = 0.1, .kind = WAVEBLAS_SCALAR_HOST, .type = WAVEBLAS_F16};
    const ScalarParameters real{.value = -1e-5, .type = WAVEBLAS_F64};

    expect_replay("scal", {.n = 0});
    expect_replay("scal", {.type = WAVEBLAS_BF16, .n = 9, .x = {.increment = 3}});
    expect_replay("scal", {.type = WAVEBLAS_F16, .n = 9, .alpha = half});
    expect_replay(
        "scal",
        {.type = WAVEBLAS_C64, .n = 9, .alpha = real, .x = {.batch = pointers}, .batch_count = 2});
    expect_replay("scal", {.type = WAVEBLAS_C32,
                           .n = 9,
                           .alpha = on_device,
                           .x = {.batch = strided},
                           .batch_count = 3});
}

TEST_F(Replay, AxpyCopyAndSwap) {
    expect_replay("axpy", {.type = WAVEBLAS_F16, .n = 9, .x = {0}, .y = {-3}});
    expect_replay("axpy", {.type = WAVEBLAS_C32,
                           .n = 9,
                           .alpha = on_device,
                           .y = {.batch = strided},
                           .batch_count = 3});
    expect_replay("copy", {.type = WAVEBLAS_I64, .n = 9, .x = {-2}});
    expect_replay("swap",
                  {.n = 9, .x = {.batch = pointers}, .y = {.batch = pointers}, .batch_count = 2});
}

TEST_F(Replay, Reductions) {
    expect_replay("dot",
                  {.output_type = WAVEBLAS_F64, .n = 9, .y = {.batch = strided}, .batch_count = 2});
    expect_replay("dot", {.type = WAVEBLAS_C64, .n = 9, .op_x = Op::conjugate, .y = {-1}});
    expect_replay("nrm2", {.type = WAVEBLAS_C32, .n = 0});
    expect_replay("asum",
                  {.type = WAVEBLAS_BF16, .n = 9, .x = {.batch = pointers}, .batch_count = 2});
    expect_replay("iamax", {.n = 9, .result_kind = WAVEBLAS_RESULT_HOST});
    expect_replay("iamin", {.output_type = WAVEBLAS_I32, .n = 9, .x = {-2}});
}

TEST_F(Replay, Gemv) {
    expect_replay("gemv", {.m = 5, .n = 0});
    expect_replay("gemv", {.m = 1, .n = 7, .op_a = Op::transpose});
    expect_replay("gemv", small({.type = WAVEBLAS_C32,
                                 .op_a = Op::conjugate,
                                 .beta = on_device,
                                 .a = row_major,
                                 .x = {-2}}));
    expect_replay("gemv", small({.type = WAVEBLAS_F16,
                                 .output_type = WAVEBLAS_F32,
                                 .x = {.batch = strided},
                                 .y = {.batch = strided},
                                 .batch_count = 3}));
}

TEST_F(Replay, GerAndDgmm) {
    expect_replay("ger", small({.a = row_major, .x = {-2}}));
    expect_replay("ger", small({.type = WAVEBLAS_C64,
                                .op_y = Op::conjugate,
                                .a = {.batch = strided},
                                .batch_count = 2}));
    expect_replay("dgmm", small({.side = Side::right, .x = {-2}}));
    expect_replay(
        "dgmm",
        {.m = 7, .n = 5, .op_a = Op::transpose, .c = {.batch = pointers}, .batch_count = 2});
}

TEST_F(Replay, Geam) {
    expect_replay("geam", {.m = 0, .n = 7});
    expect_replay("geam", {.m = 1, .n = 7, .op_a = Op::transpose});
    expect_replay("geam", {.m = 5, .n = 1, .a = row_major, .c = row_major});
    expect_replay("geam", small({.type = WAVEBLAS_C32,
                                 .op_a = Op::conjugate,
                                 .op_b = Op::conjugate_transpose,
                                 .c = row_major}));
    expect_replay("geam",
                  small({.type = WAVEBLAS_F16, .op_a = Op::transpose, .null_if_unread = true}));
    expect_replay("geam", small({.alpha = on_device,
                                 .beta = on_device,
                                 .a = {.batch = strided},
                                 .c = {.batch = strided},
                                 .batch_count = 3}));
    expect_replay("geam", small({.a = {.batch = pointers},
                                 .b = {.batch = pointers},
                                 .c = {.batch = pointers},
                                 .batch_count = 3}));
    for (const InPlace in_place : {InPlace::a, InPlace::b, InPlace::both}) {
        expect_replay("geam", small({.c = {.padding = 1}, .in_place = in_place}));
    }
}

TEST_F(Replay, Scatter) {
    expect_replay("scatter", {.type = WAVEBLAS_I8, .m = 50, .entries = 20, .y = {.increment = 2}});
    expect_replay("scatter", {.m = 5,
                              .entries = 20,
                              .pattern = IndexPattern::repeating,
                              .sparse = {.index_type = WAVEBLAS_I64, .base = 1}});
}

TEST_F(Replay, SparseVectors) {
    const Parameters wide{.type = WAVEBLAS_C64,
                          .m = 9,
                          .entries = 4,
                          .op_x = Op::conjugate,
                          .alpha = on_device,
                          .beta = on_device,
                          .sparse = {.index_type = WAVEBLAS_I64, .base = 1},
                          .y = {-2}};
    for (const char* routine : {"gather_zero", "sparse_axpby", "sparse_dot"})
        expect_replay(routine, wide);
    Parameters repeating{
        .type = WAVEBLAS_I8, .m = 5, .entries = 20, .pattern = IndexPattern::repeating, .y = {0}};
    expect_replay("gather", repeating);
    repeating.output_type = WAVEBLAS_F32;
    expect_replay("sparse_dot", repeating);
    expect_replay("sparse_axpy", {.m = 50, .entries = 20});
}

TEST_F(Replay, Spmv) {
    expect_replay("spmv", {.matrix = matrix(7, 0, 0), .beta = {2}});
    expect_replay("spmv", {.matrix = a, .op_a = Op::transpose, .planned = true});
    expect_replay("spmv", {.type = WAVEBLAS_I8,
                           .output_type = WAVEBLAS_I32,
                           .matrix = a,
                           .alpha = {2'000'000'000},
                           .beta = {16'777'217},
                           .sparse = {WAVEBLAS_COO, WAVEBLAS_I64, WAVEBLAS_I64, 1},
                           .x = {0},
                           .y = {-2}});
    expect_replay("spmv", {.type = WAVEBLAS_C64,
                           .sparse_type = WAVEBLAS_C32,
                           .matrix = matrix(9, 9, 20),
                           .symmetry = Symmetry::hermitian,
                           .op_a = Op::conjugate,
                           .alpha = on_device,
                           .beta = on_device});
}

TEST_F(Replay, Spmm) {
    expect_replay("spmm", {.matrix = a, .n = 1, .b = row_major});
    expect_replay("spmm", {.type = WAVEBLAS_I8,
                           .output_type = WAVEBLAS_F32,
                           .matrix = a,
                           .n = 5,
                           .sparse = {.format = WAVEBLAS_COO},
                           .c = row_major});
    expect_replay("spmm", {.type = WAVEBLAS_C32,
                           .matrix = a,
                           .n = 5,
                           .op_a = Op::conjugate_transpose,
                           .op_b = Op::conjugate_transpose,
                           .c = {.batch = strided},
                           .batch_count = 2});
    for (const SparseBatching& batch : {SparseBatching{.index_stride = 25, .value_stride = 25},
                                        {.offset_stride = 0, .index_stride = 0, .value_stride = 25},
                                        {.index_stride = 25, .value_stride = 0}}) {
        expect_replay("spmm", {.matrix = a,
                               .n = 5,
                               .sparse = {.batch = batch},
                               .b = {.batch = strided},
                               .c = {.batch = strided},
                               .batch_count = 3});
    }
}

TEST_F(Replay, Gemmi) {
    expect_replay("gemmi", {.matrix = a, .m = 5, .sparse = {.format = WAVEBLAS_COO}});
    expect_replay("gemmi", {.matrix = a, .m = 5});
    expect_replay("gemmi", {.matrix = matrix(7, 0, 0), .m = 5, .beta = {2}});
    expect_replay("gemmi", {.matrix = a, .m = 1, .c = row_major});
    expect_replay("gemmi", {.type = WAVEBLAS_C64,
                            .matrix = a,
                            .m = 5,
                            .op_a = Op::conjugate_transpose,
                            .op_b = Op::conjugate,
                            .alpha = on_device,
                            .beta = on_device,
                            .sparse = {.offset_type = WAVEBLAS_I64, .base = 1},
                            .c = row_major});
    expect_replay("gemmi",
                  {.matrix = a, .m = 5, .sparse = {.format = WAVEBLAS_CSC}, .a = row_major});
}

TEST_F(Replay, SparseToDense) {
    for (const waveblas_format format : {WAVEBLAS_CSR, WAVEBLAS_CSC, WAVEBLAS_COO}) {
        expect_replay("sparse_to_dense", {.matrix = a, .sparse = {.format = format}});
        expect_replay("sparse_to_dense", {.type = WAVEBLAS_I32,
                                          .matrix = matrix(7, 9, 0),
                                          .sparse = {format, WAVEBLAS_I64, WAVEBLAS_I64, 1},
                                          .b = row_major});
    }
}

TEST_F(Replay, Conversions) {
    expect_replay("count_nonzeros",
                  {.output_type = WAVEBLAS_I64, .matrix = a, .sparse = {WAVEBLAS_CSC}});
    for (const waveblas_format format : {WAVEBLAS_CSR, WAVEBLAS_CSC, WAVEBLAS_COO}) {
        const SparseStorage wide{format, WAVEBLAS_I64, WAVEBLAS_I64, 1};
        expect_replay("dense_to_sparse", {.matrix = a, .sparse = wide, .a = row_major});
        expect_replay("sparse_convert", {.type = WAVEBLAS_C64, .matrix = a, .converted = wide});
        expect_replay("sparse_convert",
                      {.matrix = a, .sparse = wide, .converted = {}, .pattern_only = true});
        expect_replay("sparse_sort", {.type = WAVEBLAS_I64, .matrix = a, .sparse = wide});
    }
    expect_replay("sparse_sort", {.matrix = a, .sparse = {.shuffled = true}, .pattern_only = true});

    expect_replay("indices_to_offsets", {.matrix = matrix(2, 50, 90)});
    expect_replay("offsets_to_indices",
                  {.matrix = a, .sparse = {.offset_type = WAVEBLAS_I64, .base = 1}});
    expect_replay("identity_permutation", {.n = 9, .sparse = {.index_type = WAVEBLAS_I64}});
}

TEST_F(Replay, ALineKeepsWhatSetsItsCallApart) {
    constexpr Op conjugate = Op::conjugate;
    constexpr waveblas_type c32 = WAVEBLAS_C32;
    expect_replay("axpy", {.n = 9, .y = {.batch = pointers}, .batch_count = 2},
                  "--form_x strided --stride_x 0");
    expect_replay("ger", small({.type = c32, .op_y = conjugate, .a = row_major}),
                  "--conjugate_x 1");
    expect_replay("sparse_to_dense", {.matrix = a, .unknown_entries = true}, "--sizennz 20");
    expect_replay("spmm",
                  {.matrix = a,
                   .n = 5,
                   .sparse = {.batch = SparseBatching{11, 30, 25}},
                   .c = {.batch = strided},
                   .batch_count = 3},
                  "--stride_indices 30 --stride_offsets 11");
}

TEST_F(Replay, AProfileOfTheFirstReleaseOpens) {
    if (!HAS_YAML) GTEST_SKIP() << "the build found no yaml-cpp";
    folder.write("p.yaml", R"(
- { function: identity, n: 9, indextype: s, indexbaseA: 0, call_count: 1 }
- { function: iamax, r: f32_r, c_type: i32_r, n: 9, incx: 1, call_count: 1 }
- { function: geam_strided_batched, r: f32_r, transposeA: N, transposeB: N, m: 2, n: 3, lda: 4, stride_a: 20, ldb: 2, stride_b: 0, ldc: 4, stride_c: 20, batch_count: 2, in_place: A, pointer_mode: device, call_count: 1 }
- { function: coo2csr, m: 3, sizennz: 6, indextype: m, indexbaseA: 1, call_count: 1 }
- { function: sparse_to_dense_csr, r: f32_r, m: 3, n: 4, order: 1, denseld: 3, indextype: s, indexbaseA: 0, call_count: 1 }
)");

    EXPECT_TRUE(exits(bench("-i 0 --yaml p.yaml"), 0));
}

TEST_F(Replay, AProfileRunsAsASuite) {
    if (!HAS_YAML) GTEST_SKIP() << "the build found no yaml-cpp";
    const Outcome outcome = shell(R"(
        export WAVEBLAS_LOG=profile WAVEBLAS_LOG_FILE=first.yaml
        waveblas-bench -i 0 -f scal_strided_batched_ex -r h -n 9 --batch_count 2
        waveblas-bench -i 0 -f geam -r z -m 3 -n 4 --transposeA R --in_place B --pointer_mode device
        waveblas-bench -i 0 -f iamax -r d -n 9 --incx -2
        waveblas-bench -i 0 -f dgmm -m 3 -n 4 --side R
        waveblas-bench -i 0 -f sctr -m 9 -z 4 --indextype d
        waveblas-bench -i 0 -f gemmi -m 3 -n 4 -k 5 -z 6
        waveblas-bench -i 0 -f coo2dense -m 3 -n 4 -z 5 --order 0
        waveblas-bench -i 0 -f cscmv -m 3 -n 4 -z 5 --plan 1
        waveblas-bench -i 0 -f csrmm -m 3 -n 4 -k 5 -z 6 --orderB 0
        waveblas-bench -i 0 -f dotci -r c -m 9 -z 4
        waveblas-bench -i 0 -f csr2csc -m 3 -n 4 -z 5
        WAVEBLAS_LOG_FILE=second.yaml waveblas-bench -i 0 --yaml first.yaml)");

    EXPECT_TRUE(exits(outcome, 0));
    EXPECT_EQ(split(folder.read("first.yaml"), '\n').size(), 11U);
    EXPECT_EQ(folder.read("second.yaml"), folder.read("first.yaml"));
}

}  // namespace
}  // namespace waveblas::clients::replay_test
