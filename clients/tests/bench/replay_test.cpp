// Each line of the library's bench log must replay as the call that it describes.
#include <gtest/gtest.h>

#include <cstdlib>
#include <memory>
#include <string>

#include "bench_fixture.hpp"
#include "harness/generators.hpp"
#include "routines/axpy/case.hpp"
#include "routines/axpyi/case.hpp"
#include "routines/copy/case.hpp"
#include "routines/count_nonzeros/case.hpp"
#include "routines/dense_to_sparse/case.hpp"
#include "routines/dgmm/case.hpp"
#include "routines/gather/case.hpp"
#include "routines/geam/case.hpp"
#include "routines/gemmi/case.hpp"
#include "routines/gemv/case.hpp"
#include "routines/ger/case.hpp"
#include "routines/index_vectors/case.hpp"
#include "routines/reduction/case.hpp"
#include "routines/scal/case.hpp"
#include "routines/scatter/case.hpp"
#include "routines/sparse_convert/case.hpp"
#include "routines/sparse_dot/case.hpp"
#include "routines/sparse_sort/case.hpp"
#include "routines/sparse_to_dense/case.hpp"
#include "routines/spmm/case.hpp"
#include "routines/spmv/case.hpp"

namespace waveblas::clients::replay_test {
namespace {

constexpr Batching strided{.kind = WAVEBLAS_BATCH_STRIDED, .stride = 100};
constexpr Batching pointers{.kind = WAVEBLAS_BATCH_POINTERS, .offset = 3};
constexpr MatrixStorage row_major{.order = Order::row_major, .padding = 2};
constexpr ScalarParameters on_device{.value = {0.1, -2}, .kind = WAVEBLAS_SCALAR_DEVICE};

std::shared_ptr<const SparseMatrix> matrix(std::int64_t rows, std::int64_t cols,
                                           std::int64_t entries) {
    return std::make_shared<SparseMatrix>(uniform_matrix(rows, cols, entries));
}

class Replay : public Bench {
protected:
    /// The replay verifies, and logs the very line that started it, which holds `part`.
    void expect_replay(Case&& subject, const std::string& part = "") const {
        const std::string line = logged_line(subject);
        ASSERT_TRUE(line.starts_with("waveblas-bench -f ")) << line;
        EXPECT_TRUE(contains(line, part));

        const Outcome outcome =
            shell("rm -f replay.log; WAVEBLAS_LOG=bench WAVEBLAS_LOG_FILE=replay.log " + line +
                  " -v 1 -i 0");

        EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.err;
        EXPECT_EQ(folder.read("replay.log"), line + '\n');
    }

private:
    std::string logged_line(Case& subject) const {
        const std::string name = "call" + std::to_string(calls_++) + ".log";
        setenv("WAVEBLAS_LOG", "bench", 1);
        setenv("WAVEBLAS_LOG_FILE", (folder.path() / name).c_str(), 1);
        {
            const Handle handle;
            unsetenv("WAVEBLAS_LOG");
            unsetenv("WAVEBLAS_LOG_FILE");
            check_status(subject.enqueue(handle), handle);
        }
        return split(folder.read(name), '\n').at(0);
    }

    mutable int calls_ = 0;
};

TEST_F(Replay, Scal) {
    const ScalarParameters half{.value = 0.1, .kind = WAVEBLAS_SCALAR_HOST, .type = WAVEBLAS_F16};
    const ScalarParameters real{.value = -1e-5, .type = WAVEBLAS_F64};

    expect_replay(ScalCase({.n = 0}));
    expect_replay(ScalCase({.type = WAVEBLAS_BF16, .n = 9, .x = {.increment = 3}}));
    expect_replay(ScalCase({.type = WAVEBLAS_F16, .n = 9, .alpha = half}));
    expect_replay(ScalCase(
        {.type = WAVEBLAS_C64, .n = 9, .alpha = real, .x = {.batch = pointers}, .batch_count = 2}));
    expect_replay(ScalCase({.type = WAVEBLAS_C32,
                            .n = 9,
                            .alpha = on_device,
                            .x = {.batch = strided},
                            .batch_count = 3}));
}

TEST_F(Replay, AxpyCopyAndSwap) {
    expect_replay(AxpyCase({.type = WAVEBLAS_F16, .n = 9, .x = {0}, .y = {-3}}));
    expect_replay(AxpyCase({.type = WAVEBLAS_C32,
                            .n = 9,
                            .alpha = on_device,
                            .y = {.batch = strided},
                            .batch_count = 3}));
    expect_replay(CopyCase({.type = WAVEBLAS_I64, .n = 9, .x = {-2}}));
    expect_replay(CopyCase({.n = 9,
                            .swaps = true,
                            .x = {.batch = pointers},
                            .y = {.batch = pointers},
                            .batch_count = 2}));
}

TEST_F(Replay, Reductions) {
    using enum Reduction;
    expect_replay(ReductionCase(
        {.n = 9, .y = {.batch = strided}, .batch_count = 2, .result_type = WAVEBLAS_F64}));
    expect_replay(ReductionCase({.type = WAVEBLAS_C64, .n = 9, .op_x = Op::conjugate, .y = {-1}}));
    expect_replay(ReductionCase({.reduction = nrm2, .type = WAVEBLAS_C32, .n = 0}));
    expect_replay(ReductionCase({.reduction = asum,
                                 .type = WAVEBLAS_BF16,
                                 .n = 9,
                                 .x = {.batch = pointers},
                                 .batch_count = 2}));
    expect_replay(ReductionCase({.reduction = iamax, .n = 9, .result_kind = WAVEBLAS_RESULT_HOST}));
    expect_replay(
        ReductionCase({.reduction = iamin, .n = 9, .x = {-2}, .result_type = WAVEBLAS_I32}));
}

TEST_F(Replay, Gemv) {
    expect_replay(GemvCase({.m = 5, .n = 0}));
    expect_replay(GemvCase({.m = 1, .n = 7, .op_a = Op::transpose}));
    expect_replay(GemvCase({.type = WAVEBLAS_C32,
                            .m = 5,
                            .n = 7,
                            .op_a = Op::conjugate,
                            .beta = on_device,
                            .a = row_major,
                            .x = {-2}}));
    expect_replay(GemvCase({.type = WAVEBLAS_F16,
                            .m = 5,
                            .n = 7,
                            .x = {.batch = strided},
                            .y = {.batch = strided},
                            .y_type = WAVEBLAS_F32,
                            .batch_count = 3}));
}

TEST_F(Replay, GerAndDgmm) {
    expect_replay(GerCase({.m = 5, .n = 7, .x = {-2}, .a = row_major}));
    expect_replay(GerCase({.type = WAVEBLAS_C64,
                           .m = 5,
                           .n = 7,
                           .op_y = Op::conjugate,
                           .a = {.batch = strided},
                           .batch_count = 2}));
    expect_replay(DgmmCase({.m = 5, .n = 7, .side = Side::right, .x = {-2}}));
    expect_replay(DgmmCase(
        {.m = 7, .n = 5, .op_a = Op::transpose, .c = {.batch = pointers}, .batch_count = 2}));
}

TEST_F(Replay, Geam) {
    expect_replay(GeamCase({.m = 0, .n = 7}));
    expect_replay(GeamCase({.m = 1, .n = 7, .op_a = Op::transpose}));
    expect_replay(GeamCase({.m = 5, .n = 1, .a = row_major, .c = row_major}));
    expect_replay(GeamCase({.type = WAVEBLAS_C32,
                            .m = 5,
                            .n = 7,
                            .op_a = Op::conjugate,
                            .op_b = Op::conjugate_transpose,
                            .c = row_major}));
    expect_replay(GeamCase({.type = WAVEBLAS_F16,
                            .m = 5,
                            .n = 7,
                            .op_a = Op::transpose,
                            .beta = {.value = 0},
                            .null_if_hidden = true}));
    expect_replay(GeamCase({.m = 5,
                            .n = 7,
                            .alpha = on_device,
                            .beta = on_device,
                            .a = {.batch = strided},
                            .c = {.batch = strided},
                            .batch_count = 3}));
    expect_replay(GeamCase({.m = 5,
                            .n = 7,
                            .a = {.batch = pointers},
                            .b = {.batch = pointers},
                            .c = {.batch = pointers},
                            .batch_count = 3}));
    for (const InPlace in_place : {InPlace::a, InPlace::b, InPlace::both}) {
        expect_replay(GeamCase({.m = 5, .n = 7, .c = {.padding = 1}, .in_place = in_place}));
    }
}

TEST_F(Replay, Scatter) {
    expect_replay(
        ScatterCase({.type = WAVEBLAS_I8, .size = 50, .entries = 20, .y = {.increment = 2}}));
    expect_replay(ScatterCase({.size = 5,
                               .entries = 20,
                               .pattern = IndexPattern::repeating,
                               .index_type = WAVEBLAS_I64,
                               .base = 1}));
}

TEST_F(Replay, SparseVectors) {
    constexpr IndexedParameters plain{.size = 50, .entries = 20};
    constexpr IndexedParameters wide{.type = WAVEBLAS_C64,
                                     .size = 9,
                                     .entries = 4,
                                     .index_type = WAVEBLAS_I64,
                                     .base = 1,
                                     .y = {-2}};
    constexpr IndexedParameters repeating{.type = WAVEBLAS_I8,
                                          .size = 5,
                                          .entries = 20,
                                          .pattern = IndexPattern::repeating,
                                          .y = {0}};
    expect_replay(GatherCase({.vectors = repeating}));
    expect_replay(GatherCase({.vectors = wide, .zeroes = true}));
    expect_replay(AxpyiCase({.vectors = plain}));
    expect_replay(AxpyiCase({.vectors = wide, .alpha = on_device, .beta = on_device}));
    expect_replay(SparseDotCase({.vectors = repeating, .result_type = WAVEBLAS_F32}));
    expect_replay(SparseDotCase({.vectors = wide, .op_x = Op::conjugate}));
}

TEST_F(Replay, Spmv) {
    expect_replay(SpmvCase({.matrix = matrix(7, 0, 0), .beta = {.value = 2}}));
    expect_replay(SpmvCase({.matrix = matrix(7, 9, 20), .op_a = Op::transpose, .planned = true}));
    expect_replay(SpmvCase({.type = WAVEBLAS_I8,
                            .y_type = WAVEBLAS_I32,
                            .matrix = matrix(7, 9, 20),
                            .alpha = {.value = 2'000'000'000},
                            .beta = {.value = 16'777'217},
                            .a = {WAVEBLAS_COO, WAVEBLAS_I64, WAVEBLAS_I64, 1},
                            .x = {0},
                            .y = {-2}}));
    expect_replay(SpmvCase({.type = WAVEBLAS_C64,
                            .a_type = WAVEBLAS_C32,
                            .matrix = matrix(9, 9, 20),
                            .op_a = Op::conjugate,
                            .symmetry = Symmetry::hermitian,
                            .alpha = on_device,
                            .beta = on_device}));
}

TEST_F(Replay, Spmm) {
    expect_replay(SpmmCase({.matrix = matrix(7, 9, 20), .n = 1, .b = row_major}));
    expect_replay(SpmmCase({.type = WAVEBLAS_I8,
                            .c_type = WAVEBLAS_F32,
                            .matrix = matrix(7, 9, 20),
                            .n = 5,
                            .a = {.format = WAVEBLAS_COO},
                            .c = row_major}));
    expect_replay(SpmmCase({.type = WAVEBLAS_C32,
                            .matrix = matrix(7, 9, 20),
                            .n = 5,
                            .op_a = Op::conjugate_transpose,
                            .op_b = Op::conjugate_transpose,
                            .c = {.batch = strided},
                            .batch_count = 2}));
    for (const SparseBatching& batch : {SparseBatching{.index_stride = 25, .value_stride = 25},
                                        {.offset_stride = 0, .index_stride = 0, .value_stride = 25},
                                        {.index_stride = 25, .value_stride = 0}}) {
        expect_replay(SpmmCase({.matrix = matrix(7, 9, 20),
                                .n = 5,
                                .a = {.batch = batch},
                                .b = {.batch = strided},
                                .c = {.batch = strided},
                                .batch_count = 3}));
    }
}

TEST_F(Replay, Gemmi) {
    expect_replay(GemmiCase({.m = 5, .matrix = matrix(7, 9, 20), .b = {.format = WAVEBLAS_COO}}));
    expect_replay(GemmiCase({.m = 5, .matrix = matrix(7, 9, 20)}));
    expect_replay(GemmiCase({.m = 5, .matrix = matrix(7, 0, 0), .beta = {.value = 2}}));
    expect_replay(GemmiCase({.m = 1, .matrix = matrix(7, 9, 20), .c = row_major}));
    expect_replay(GemmiCase({.type = WAVEBLAS_C64,
                             .m = 5,
                             .matrix = matrix(7, 9, 20),
                             .op_a = Op::conjugate_transpose,
                             .op_b = Op::conjugate,
                             .alpha = on_device,
                             .beta = on_device,
                             .b = {.offset_type = WAVEBLAS_I64, .base = 1},
                             .c = row_major}));
    expect_replay(GemmiCase(
        {.m = 5, .matrix = matrix(7, 9, 20), .a = row_major, .b = {.format = WAVEBLAS_CSC}}));
}

TEST_F(Replay, SparseToDense) {
    for (const waveblas_format format : {WAVEBLAS_CSR, WAVEBLAS_CSC, WAVEBLAS_COO}) {
        expect_replay(SparseToDenseCase({.matrix = matrix(7, 9, 20), .a = {.format = format}}));
        expect_replay(SparseToDenseCase({.type = WAVEBLAS_I32,
                                         .matrix = matrix(7, 9, 0),
                                         .a = {format, WAVEBLAS_I64, WAVEBLAS_I64, 1},
                                         .b = row_major}));
    }
}

TEST_F(Replay, Conversions) {
    const auto a = matrix(7, 9, 20);
    expect_replay(CountNonzerosCase({.matrix = a, .by_column = true, .total_type = WAVEBLAS_I64}));
    for (const waveblas_format format : {WAVEBLAS_CSR, WAVEBLAS_CSC, WAVEBLAS_COO}) {
        const SparseStorage wide{format, WAVEBLAS_I64, WAVEBLAS_I64, 1};
        expect_replay(DenseToSparseCase({.matrix = a, .a = row_major, .b = wide}));
        expect_replay(SparseConvertCase({.type = WAVEBLAS_C64, .matrix = a, .b = wide}));
        expect_replay(SparseConvertCase({.matrix = a, .a = wide, .b = {}, .pattern_only = true}));
        expect_replay(SparseSortCase({.type = WAVEBLAS_I64, .matrix = a, .a = wide}));
    }
    expect_replay(SparseSortCase({.matrix = a, .payload = Payload::none}));
    using enum IndexRoutine;
    expect_replay(IndexVectorsCase({.routine = indices_to_offsets, .matrix = matrix(2, 50, 90)}));
    expect_replay(IndexVectorsCase(
        {.routine = offsets_to_indices, .matrix = a, .offset_type = WAVEBLAS_I64, .base = 1}));
    expect_replay(
        IndexVectorsCase({.routine = identity_permutation, .n = 9, .index_type = WAVEBLAS_I64}));
}

TEST_F(Replay, ALineKeepsWhatSetsItsCallApart) {
    constexpr Op conjugate = Op::conjugate;
    constexpr waveblas_type c32 = WAVEBLAS_C32;
    const auto a = matrix(7, 9, 20);
    expect_replay(AxpyCase({.n = 9, .y = {.batch = pointers}, .batch_count = 2}),
                  "--form_x strided --stride_x 0");
    expect_replay(GerCase({.type = c32, .m = 5, .n = 7, .op_y = conjugate, .a = row_major}),
                  "--conjugate_x 1");
    expect_replay(SparseToDenseCase({.matrix = a, .unknown_entries = true}), "--sizennz 20");
    expect_replay(SpmmCase({.matrix = a,
                            .n = 5,
                            .a = {.batch = SparseBatching{11, 30, 25}},
                            .c = {.batch = strided},
                            .batch_count = 3}),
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

    const Outcome outcome = bench("-i 0 --yaml p.yaml");

    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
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

    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_EQ(split(folder.read("first.yaml"), '\n').size(), 11U);
    EXPECT_EQ(folder.read("second.yaml"), folder.read("first.yaml"));
}

}  // namespace
}  // namespace waveblas::clients::replay_test
