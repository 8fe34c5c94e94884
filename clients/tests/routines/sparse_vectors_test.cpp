// The results of scatter, gather, gather_zero, axpyi, sparse_axpby and sparse_dot.

#include "tests/support/fixture.hpp"

namespace waveblas::clients::sparse_vectors_test {
namespace {

constexpr std::array patterns{IndexPattern::consecutive, IndexPattern::sorted,
                              IndexPattern::shuffled, IndexPattern::repeating};

class SparseVectors : public TypedTest {
protected:
    /// In each routine that takes these vectors.
    void expect_all_right(Parameters vectors) const {
        vectors.type = type();
        EXPECT_TRUE(verifies("gather", vectors));
        if (type() != WAVEBLAS_I32) {
            EXPECT_TRUE(verifies("sparse_dot", vectors));
        }
        // The rest write to `y`, and only scatter's reference lets entries share an element of it.
        if (vectors.y.increment == 0) return;
        EXPECT_TRUE(verifies("scatter", vectors));
        if (vectors.pattern == IndexPattern::repeating) return;
        EXPECT_TRUE(verifies("gather_zero", vectors));
        if (format_of(type()).is_integer()) return;
        EXPECT_TRUE(verifies("sparse_axpy", vectors));
        EXPECT_TRUE(verifies("sparse_axpby", vectors));
    }
};
INSTANTIATE_FOR(SparseVectors, movable_types);

TEST_P(SparseVectors, EveryPatternIndexTypeAndBase) {
    for (const auto& [pattern, index_type, base] : combinations(patterns, index_types, {0, 1})) {
        for (const auto& [m, entries] : {std::pair{700, 301}, {5000, 2501}}) {
            expect_all_right({.m = m,
                              .entries = entries,
                              .pattern = pattern,
                              .sparse = {.index_type = index_type, .base = base}});
        }
    }
}

TEST_P(SparseVectors, CountsAroundATile) {
    for (const int entries :
         {0, 1, 2, 3, 4, 5, 17, 255, 256, 257, 512, 513, 1023, 1024, 1025, 2047, 2048, 4097}) {
        expect_all_right({.m = entries, .entries = entries, .pattern = IndexPattern::shuffled});
    }
}

// The sparse arrays are null. axpby still scales, and the sum is still written.
TEST_P(SparseVectors, NoEntries) {
    for (const int size : {0, 9}) expect_all_right({.m = size});
}

TEST_P(SparseVectors, Increments) {
    for (const int increment : {3, -1, -2, 0}) {
        expect_all_right(
            {.m = 500, .entries = 299, .sparse = {.base = 1}, .y = {.increment = increment}});
    }
    for (const auto pattern : patterns) {
        expect_all_right({.m = 700,
                          .entries = 699,
                          .pattern = pattern,
                          .sparse = {.base = 1},
                          .y = {.increment = 3}});
    }
}

TEST_P(SparseVectors, MisalignedArrays) {
    for (const auto& [values, indices, y] :
         {std::array{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {3, 2, 1}}) {
        for (const auto pattern : patterns) {
            expect_all_right(
                {.m = 1500,
                 .entries = 1203,
                 .pattern = pattern,
                 .sparse = {.value_misalignment = values, .index_misalignment = indices},
                 .y = {.misalignment = y}});
        }
    }
}

TEST_P(SparseVectors, GatherKeepsTheBitsOfNaNNegativeZeroAndSubnormals) {
    const auto [signalling, negative_zero, subnormal] = special_bits();
    const auto y = Array::from_bits(type(), {signalling, negative_zero, subnormal, signalling});
    const Array indices(WAVEBLAS_I32, {2, 0, 1});
    for (const auto gather : {waveblas_gather, waveblas_gather_zero}) {
        const Array values(type(), {7, 7, 7});
        ASSERT_TRUE(succeeds(gather(handle(), y, sparse_view(y.size(), indices, values))));
        EXPECT_TRUE(values.bits() == std::vector({subnormal, signalling, negative_zero}));
    }
    EXPECT_TRUE(y.bits() == std::vector<Element>({{}, {}, {}, signalling}));
}

TEST_P(SparseVectors, GatherZeroGivesEveryRepeatTheValue) {
    for (const int entries : {300, 9000}) {
        const Array y(type(), {5, 7});
        const Array indices(WAVEBLAS_I32, Values(entries, 1));
        const Array values(type(), Values(entries, 3));
        ASSERT_TRUE(runs(waveblas_gather_zero, y, sparse_view(2, indices, values)));
        EXPECT_TRUE(values.holds(Values(entries, 7)));
        EXPECT_TRUE(y.holds({5, 0}));
    }
}

using Scatter = RoutineTest<"scatter">;
INSTANTIATE_FOR(Scatter, movable_types);

TEST_P(Scatter, OutputLargerThanTheCache) {
    const std::int64_t size = 2 * cache_bytes() / format_of(type()).bytes();
    for (const IndexPattern pattern : patterns) {
        EXPECT_TRUE(verifies({.m = size, .entries = size / 4 + 1, .pattern = pattern}));
    }
}

// The sectors of such a `y` are fetched, unless the positions are consecutive.
TEST_P(Scatter, GapsInAnOutputOfHalfTheCache) {
    const std::int64_t size = cache_bytes() / 2 / format_of(type()).bytes();
    for (const IndexPattern pattern : patterns)
        EXPECT_TRUE(verifies({.m = size,
                              .entries = size / (format_of(type()).bytes() > 2 ? 2 : 8),
                              .pattern = pattern}));
}

// A thread then owns one entry, a pair, and several.
TEST_P(Scatter, MoreAndMoreEntries) {
    for (const auto& [count, spacing] : {std::pair{8000, 40}, {8400, 40}, {263'000, 1}}) {
        const std::int64_t entries = for_this_device(count) + 1;
        EXPECT_TRUE(verifies({.m = spacing * entries, .entries = entries}));
    }
}

// The second call finds the counters as the first left them, and the third needs no bins.
TEST_P(Scatter, RandomEntriesBeyondTheCacheAreBinned) {
    // With gaps between them, c64 elements would share no sector, and so not be binned.
    const int step = type() == WAVEBLAS_C64 ? 1 : 2;
    const std::int64_t size = 4 * cache_bytes() / format_of(type()).bytes() / step / 3;
    for (const IndexPattern pattern :
         {IndexPattern::shuffled, IndexPattern::repeating, IndexPattern::sorted}) {
        EXPECT_TRUE(verifies({.m = size,
                              .entries = size - 3,
                              .pattern = pattern,
                              .sparse = {.index_type = WAVEBLAS_I64, .base = 1},
                              .y = {.increment = -step}}));
    }
}

// A thread owns two entries, and then four.
TEST_P(Scatter, EnoughEntriesForEachSizeOfGroup) {
    for (const std::int64_t entries : {for_this_device(17'001), for_this_device(66'001)})
        EXPECT_TRUE(
            verifies({.m = entries, .entries = entries, .pattern = IndexPattern::shuffled}));
}

TEST_P(Scatter, EntriesFarApart) {
    for (const auto& [entries, misalignment] : combinations({1, 255, 256, 257, 700}, {0, 1})) {
        EXPECT_TRUE(verifies({.m = 20'000,
                              .entries = entries,
                              .pattern = IndexPattern::shuffled,
                              .sparse = {.base = 1},
                              .y = {.increment = 2, .misalignment = misalignment}}));
    }
}

// An element that is moved in two halves could be put together from two entries.
TEST_P(Scatter, OneWholeEntryLandsOnARepeatedIndex) {
    for (const int misalignment : {0, 1}) {
        EXPECT_TRUE(verifies({.m = 50,
                              .entries = 20'000,
                              .pattern = IndexPattern::repeating,
                              .y = {.misalignment = misalignment}}));
    }
}

TEST_P(Scatter, KeepsTheBitsOfNaNNegativeZeroAndSubnormals) {
    const auto [signalling, negative_zero, subnormal] = special_bits();
    const auto values = Array::from_bits(type(), {signalling, negative_zero, subnormal});
    const Array indices(WAVEBLAS_I32, {2, 0, 1});
    const Array y(type(), {7, 7, 7});
    ASSERT_TRUE(runs(waveblas_scatter, sparse_view(y.size(), indices, values), y));
    EXPECT_TRUE(y.bits() == std::vector({negative_zero, subnormal, signalling}));
}

class Axpyi : public TypedTest {
protected:
    void expect_both_right(Parameters call) const {
        call.type = type();
        call.m = 90;
        call.entries = 41;
        for (const char* routine : {"sparse_axpy", "sparse_axpby"})
            EXPECT_TRUE(verifies(routine, call));
    }
};
INSTANTIATE_FOR(Axpyi, float_types);

// A zero alpha's values are all NaN, and so is a zero beta's y.
TEST_P(Axpyi, ZeroOneAndOtherScalarsOfEveryKind) {
    for (const auto kind : scalar_kinds) {
        for (const Value alpha : {Value{0}, Value{1}, Value{-1.3, 0.6}}) {
            for (const Value beta : {Value{0}, Value{1}, Value{0.7, -1.2}}) {
                expect_both_right({.alpha = {alpha, kind}, .beta = {beta, kind}});
            }
        }
    }
}

TEST_P(Axpyi, ScalarsOfTheDataTypeAndOfItsRealType) {
    for (const ScalarParameters& scalar : scalars_for(type(), {0.6, 0.2})) {
        expect_both_right({.alpha = {{1.1, -0.3}, scalar.kind, scalar.type}, .beta = scalar});
    }
}

TEST_P(Axpyi, ConjugatedX) {
    expect_both_right({.op_x = Op::conjugate});
}

TEST_P(Axpyi, DeviceRatio) {
    const Array numbers(type(), {3, 4});
    const Array indices(WAVEBLAS_I32, {2, 0});
    const Array values(type(), {1, 2});
    const Array y(type(), {10, 20, 30});
    const auto alpha = waveblas_device_ratio(type(), -4, numbers.at(0), numbers.at(1));
    ASSERT_TRUE(runs(waveblas_sparse_axpy, alpha, sparse_view(y.size(), indices, values), y));
    EXPECT_TRUE(y.holds({4, 20, 27}));
}

TEST_P(Axpyi, AZeroAlphaOnTheHostNeedsNoSparseArrays) {
    const auto x = waveblas_indexed_vector(type(), 2, 1, nullptr, nullptr, waveblas_indexing32(0));
    EXPECT_TRUE(runs(waveblas_sparse_axpy, zero, x, waveblas_dense_vector(type(), nullptr, 2, 1)));
    const Array y(type(), {nan, -1});
    EXPECT_TRUE(gives(waveblas_sparse_axpby(handle(), zero, x, zero, y), y, {0, 0}));
}

using SparseSums = DeviceTest;

TEST_F(SparseSums, RealScalarsSpareTheOtherPartOfAnInfinity) {
    const Array indices(WAVEBLAS_I32, {1});
    const Array values(WAVEBLAS_C32, {{inf, 1}});
    const Array y(WAVEBLAS_C32, {{1, inf}, {1, 1}});
    ASSERT_TRUE(runs(waveblas_sparse_axpby, two, sparse_view(y.size(), indices, values),
                     waveblas_real(3), y));
    EXPECT_TRUE(y.holds({{3, inf}, {inf, 5}}));
}

TEST_F(SparseSums, AReplayReadsTheDeviceScalarsAgain) {
    const Array scalar(WAVEBLAS_F32, {2});
    const Array indices(WAVEBLAS_I32, {1});
    const Array values(WAVEBLAS_F32, {5});
    const Array y(WAVEBLAS_F32, {1, 2});
    const Graph graph = capture([&] {
        EXPECT_TRUE(runs(waveblas_sparse_axpby, scalar.scalar(),
                         sparse_view(y.size(), indices, values), scalar.scalar(), y));
    });
    scalar.assign({3});
    graph.launch();
    EXPECT_TRUE(y.holds({3, 21}));
}

// The long sums are split among blocks.
TEST_F(SparseSums, EveryTupleWithItsResultOnEitherSide) {
    for (const auto& [type, result_type] : {std::pair{WAVEBLAS_I8, WAVEBLAS_I32},
                                            {WAVEBLAS_I8, WAVEBLAS_F32},
                                            {WAVEBLAS_F16, WAVEBLAS_F16},
                                            {WAVEBLAS_F16, WAVEBLAS_F32},
                                            {WAVEBLAS_BF16, WAVEBLAS_BF16},
                                            {WAVEBLAS_BF16, WAVEBLAS_F32},
                                            {WAVEBLAS_F32, WAVEBLAS_F32},
                                            {WAVEBLAS_F32, WAVEBLAS_F64},
                                            {WAVEBLAS_F64, WAVEBLAS_F64},
                                            {WAVEBLAS_C32, WAVEBLAS_C32},
                                            {WAVEBLAS_C64, WAVEBLAS_C64}}) {
        for (const auto kind : result_kinds) {
            const auto index_type = kind == WAVEBLAS_RESULT_HOST ? WAVEBLAS_I64 : WAVEBLAS_I32;
            for (const std::int64_t entries :
                 std::array<std::int64_t, 3>{0, 77, for_this_device(40'001)}) {
                EXPECT_TRUE(verifies("sparse_dot", {.type = type,
                                                    .output_type = result_type,
                                                    .m = 5000,
                                                    .entries = entries,
                                                    .pattern = IndexPattern::repeating,
                                                    .sparse = {.index_type = index_type},
                                                    .result_kind = kind}));
            }
        }
    }
}

TEST_F(SparseSums, EitherVectorMayBeConjugated) {
    for (const auto type : {WAVEBLAS_F32, WAVEBLAS_C32, WAVEBLAS_C64}) {
        for (const auto& [op_x, op_y] : combinations(vector_ops, vector_ops)) {
            EXPECT_TRUE(verifies(
                "sparse_dot", {.type = type, .m = 90, .entries = 41, .op_x = op_x, .op_y = op_y}));
        }
    }
}

// Threads past the end load the last entry again, and must not add it even times zero.
TEST_F(SparseSums, OnlyTheEntriesReachTheSum) {
    const Array indices(WAVEBLAS_I32, {0, 2});
    const Array values(WAVEBLAS_F32, {1, inf});
    const Array y(WAVEBLAS_F32, {1, nan, 2});
    const Array sum(WAVEBLAS_F32, {nan});
    ASSERT_TRUE(runs(waveblas_sparse_dot, sparse_view(y.size(), indices, values), y, sum.result()));
    EXPECT_TRUE(sum.holds({inf}));
}

TEST_F(SparseSums, AnIntegerSumWrapsRound) {
    constexpr int entries = (1 << 17) + 1;  // Each product is 2^14.
    const Array indices(WAVEBLAS_I32, Values(entries, 0));
    const Array values(WAVEBLAS_I8, Values(entries, -128));
    const Array y(WAVEBLAS_I8, {-128});
    std::int32_t sum = 0;
    ASSERT_TRUE(runs(waveblas_sparse_dot, sparse_view(y.size(), indices, values), y,
                     waveblas_host_result(WAVEBLAS_I32, &sum)));
    EXPECT_EQ(sum, INT32_MIN + (1 << 14));
}

TEST_F(SparseSums, TheSameBitsOnEveryRunAndAtAnyAlignment) {
    std::optional<Element> first;
    for (const int misalignment : {0, 1}) {
        Case dot("sparse_dot", {.type = WAVEBLAS_C32,
                                .m = 5000,
                                .entries = for_this_device(30'001),
                                .pattern = IndexPattern::repeating,
                                .sparse = {.value_misalignment = misalignment},
                                .y = {.misalignment = misalignment}});
        for (int run = 0; run < 5; ++run) {
            dot.reset();
            ASSERT_TRUE(succeeds(dot.enqueue(handle())));
            const Element sum = dot.snapshot().get({});
            if (!first) first = sum;
            EXPECT_TRUE(sum == *first);
        }
    }
}

}  // namespace
}  // namespace waveblas::clients::sparse_vectors_test
