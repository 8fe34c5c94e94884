// The results of gather, gather_zero, axpyi, sparse_axpby and sparse_dot.
#include "tests/support/sparse_vectors.hpp"

#include "tests/support/array.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients::sparse_vectors_test {
namespace {

/// With zero-based i32 indices.
waveblas_sparse_vector sparse(const Array& indices, const Array& values, const Array& y) {
    const waveblas_vector entries = values.vector();
    return waveblas_indexed_vector(static_cast<waveblas_type>(entries.type), y.vector().size,
                                   entries.size, indices.data(), values.data(),
                                   waveblas_indexing32(0));
}

class SparseVectors : public TypedTest {
protected:
    void expect_all_right(IndexedParameters vectors) const {
        vectors.type = type();
        for_each_routine(vectors, [&](const char* /*name*/, Case& routine) {
            EXPECT_EQ(routine.verify(handle()), std::nullopt);
        });
    }
};
INSTANTIATE_TEST_SUITE_P(, SparseVectors, testing::ValuesIn(movable_types),
                         testing::PrintToStringParamName());

TEST_P(SparseVectors, EveryPatternIndexTypeAndBase) {
    for (const auto pattern : {IndexPattern::consecutive, IndexPattern::sorted,
                               IndexPattern::shuffled, IndexPattern::repeating}) {
        for (const auto index_type : {WAVEBLAS_I32, WAVEBLAS_I64}) {
            for (const int base : {0, 1}) {
                expect_all_right({.size = 700,
                                  .entries = 301,
                                  .pattern = pattern,
                                  .index_type = index_type,
                                  .base = base});
            }
        }
    }
}

TEST_P(SparseVectors, CountsAroundATile) {
    for (const int entries : {1, 2, 255, 256, 257, 512, 513, 1023, 1024, 1025, 2047, 2048, 4097}) {
        expect_all_right({.size = entries, .entries = entries, .pattern = IndexPattern::shuffled});
    }
}

// The sparse arrays are null. axpby still scales, and the sum is still written.
TEST_P(SparseVectors, NoEntries) {
    for (const int size : {0, 9}) expect_all_right({.size = size});
}

TEST_P(SparseVectors, Increments) {
    for (const int increment : {3, -1, -2, 0}) {
        expect_all_right({.size = 500, .entries = 299, .base = 1, .y = {.increment = increment}});
    }
}

TEST_P(SparseVectors, MisalignedArrays) {
    for (const auto& [values, indices, y] :
         {std::array{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {3, 2, 1}}) {
        expect_all_right({.size = 1500,
                          .entries = 1203,
                          .value_misalignment = values,
                          .index_misalignment = indices,
                          .y = {.misalignment = y}});
    }
}

TEST_P(SparseVectors, GatherKeepsTheBitsOfNaNNegativeZeroAndSubnormals) {
    const Format format = format_of(type());
    const Element signalling = Random(1).poison(format, 0);
    const Element negative_zero{.real = format.sign_mask()};
    const Element subnormal{.real = 1};
    const auto y = Array::from_bits(type(), {signalling, negative_zero, subnormal, signalling});
    const Array indices(WAVEBLAS_I32, {2, 0, 1});
    for (const auto gather : {waveblas_gather, waveblas_gather_zero}) {
        const Array values(type(), {7, 7, 7});
        ASSERT_TRUE(succeeds(gather(handle(), y.vector(), sparse(indices, values, y))));
        EXPECT_TRUE(values.bits() == std::vector({subnormal, signalling, negative_zero}));
    }
    EXPECT_TRUE(y.bits() == std::vector<Element>({{}, {}, {}, signalling}));
}

TEST_P(SparseVectors, GatherZeroGivesEveryRepeatTheValue) {
    for (const int entries : {300, 9000}) {
        const Array y(type(), {5, 7});
        const Array indices(WAVEBLAS_I32, std::vector<Value>(entries, 1));
        const Array values(type(), std::vector<Value>(entries, 3));
        ASSERT_TRUE(succeeds(
            waveblas_gather_zero(handle(), y.vector(),
                                 waveblas_indexed_vector(type(), 2, entries, indices.data(),
                                                         values.data(), waveblas_indexing32(0)))));
        EXPECT_TRUE(values.holds(std::vector<Value>(entries, 7)));
        EXPECT_TRUE(y.holds({5, 0}));
    }
}

class Axpyi : public TypedTest {
protected:
    static IndexedParameters vectors() { return {.type = type(), .size = 90, .entries = 41}; }

    [[nodiscard]] Mismatch mismatch(const AxpyiParameters& parameters) const {
        return AxpyiCase(parameters).verify(handle());
    }
};
INSTANTIATE_TEST_SUITE_P(, Axpyi, testing::ValuesIn(float_types),
                         testing::PrintToStringParamName());

// A zero alpha's values are all NaN, and so is a zero beta's y.
TEST_P(Axpyi, ZeroOneAndOtherScalarsOfEveryKind) {
    for (const auto kind : scalar_kinds) {
        for (const Value alpha : {Value{0}, Value{1}, Value{-1.3, 0.6}}) {
            SCOPED_TRACE(testing::Message() << "kind " << kind << ", alpha " << alpha);
            AxpyiParameters parameters{.vectors = vectors(), .alpha = {alpha, kind}};
            EXPECT_EQ(mismatch(parameters), std::nullopt);
            for (const Value beta : {Value{0}, Value{1}, Value{0.7, -1.2}}) {
                parameters.beta = {beta, kind};
                EXPECT_EQ(mismatch(parameters), std::nullopt) << "beta " << beta;
            }
        }
    }
}

TEST_P(Axpyi, ScalarsOfTheDataTypeAndOfItsRealType) {
    for (const auto kind : {WAVEBLAS_SCALAR_HOST, WAVEBLAS_SCALAR_DEVICE}) {
        for (const waveblas_type scalar_type : {type(), real_type(type())}) {
            EXPECT_EQ(mismatch({.vectors = vectors(),
                                .alpha = {{1.1, -0.3}, kind, scalar_type},
                                .beta = ScalarParameters{{0.6, 0.2}, kind, scalar_type}}),
                      std::nullopt);
        }
    }
}

TEST_P(Axpyi, ConjugatedX) {
    AxpyiParameters parameters{.vectors = vectors(), .op_x = Op::conjugate};
    EXPECT_EQ(mismatch(parameters), std::nullopt);
    parameters.beta = {2};
    EXPECT_EQ(mismatch(parameters), std::nullopt);
}

TEST_P(Axpyi, DeviceRatio) {
    const Array numbers(type(), {3, 4});
    const Array indices(WAVEBLAS_I32, {2, 0});
    const Array values(type(), {1, 2});
    const Array y(type(), {10, 20, 30});
    const auto alpha = waveblas_device_ratio(type(), -4, numbers.at(0), numbers.at(1));
    ASSERT_TRUE(
        succeeds(waveblas_sparse_axpy(handle(), alpha, sparse(indices, values, y), y.vector())));
    EXPECT_TRUE(y.holds({4, 20, 27}));
}

TEST_P(Axpyi, AZeroAlphaOnTheHostNeedsNoSparseArrays) {
    const auto x = waveblas_indexed_vector(type(), 2, 1, nullptr, nullptr, waveblas_indexing32(0));
    const auto zero = waveblas_real(0);
    EXPECT_TRUE(succeeds(
        waveblas_sparse_axpy(handle(), zero, x, waveblas_dense_vector(type(), nullptr, 2, 1))));
    const Array y(type(), {nan, -1});
    ASSERT_TRUE(succeeds(waveblas_sparse_axpby(handle(), zero, x, zero, y.vector())));
    EXPECT_TRUE(y.holds({0, 0}));
}

using SparseSums = DeviceTest;

TEST_F(SparseSums, RealScalarsSpareTheOtherPartOfAnInfinity) {
    const Array indices(WAVEBLAS_I32, {1});
    const Array values(WAVEBLAS_C32, {{inf, 1}});
    const Array y(WAVEBLAS_C32, {{1, inf}, {1, 1}});
    ASSERT_TRUE(succeeds(waveblas_sparse_axpby(
        handle(), waveblas_real(2), sparse(indices, values, y), waveblas_real(3), y.vector())));
    EXPECT_TRUE(y.holds({{3, inf}, {inf, 5}}));
}

TEST_F(SparseSums, AReplayReadsTheDeviceScalarsAgain) {
    const Array scalar(WAVEBLAS_F32, {2});
    const Array indices(WAVEBLAS_I32, {1});
    const Array values(WAVEBLAS_F32, {5});
    const Array y(WAVEBLAS_F32, {1, 2});
    const Stream stream;
    ASSERT_TRUE(succeeds(waveblas_set_stream(handle(), stream)));
    const Graph graph(stream, [&] {
        EXPECT_TRUE(succeeds(waveblas_sparse_axpby(
            handle(), scalar.scalar(), sparse(indices, values, y), scalar.scalar(), y.vector())));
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
        for (const auto kind : {WAVEBLAS_RESULT_HOST, WAVEBLAS_RESULT_DEVICE}) {
            const auto index_type = kind == WAVEBLAS_RESULT_HOST ? WAVEBLAS_I64 : WAVEBLAS_I32;
            for (const std::int64_t entries :
                 std::array<std::int64_t, 3>{0, 77, for_this_device(40'001)}) {
                SparseDotCase dot({.vectors = {.type = type,
                                               .size = 5000,
                                               .entries = entries,
                                               .pattern = IndexPattern::repeating,
                                               .index_type = index_type},
                                   .result_type = result_type,
                                   .result_kind = kind});
                EXPECT_EQ(dot.verify(handle()), std::nullopt)
                    << entries << " of " << format_of(type).name << " into "
                    << format_of(result_type).name;
            }
        }
    }
}

TEST_F(SparseSums, EitherVectorMayBeConjugated) {
    for (const auto type : {WAVEBLAS_F32, WAVEBLAS_C32, WAVEBLAS_C64}) {
        for (const Op op_x : vector_ops) {
            for (const Op op_y : vector_ops) {
                SparseDotCase dot({{.type = type, .size = 90, .entries = 41}, op_x, op_y});
                EXPECT_EQ(dot.verify(handle()), std::nullopt);
            }
        }
    }
}

// Threads past the end load the last entry again, and must not add it even times zero.
TEST_F(SparseSums, OnlyTheEntriesReachTheSum) {
    const Array indices(WAVEBLAS_I32, {0, 2});
    const Array values(WAVEBLAS_F32, {1, inf});
    const Array y(WAVEBLAS_F32, {1, nan, 2});
    const Array sum(WAVEBLAS_F32, {nan});
    ASSERT_TRUE(succeeds(
        waveblas_sparse_dot(handle(), sparse(indices, values, y), y.vector(), sum.result())));
    EXPECT_TRUE(sum.holds({inf}));
}

TEST_F(SparseSums, AnIntegerSumWrapsRound) {
    constexpr int entries = (1 << 17) + 1;  // Each product is 2^14.
    const Array indices(WAVEBLAS_I32, std::vector<Value>(entries, 0));
    const Array values(WAVEBLAS_I8, std::vector<Value>(entries, -128));
    const Array y(WAVEBLAS_I8, {-128});
    std::int32_t sum = 0;
    ASSERT_TRUE(succeeds(waveblas_sparse_dot(handle(), sparse(indices, values, y), y.vector(),
                                             waveblas_host_result(WAVEBLAS_I32, &sum))));
    EXPECT_EQ(sum, INT32_MIN + (1 << 14));
}

TEST_F(SparseSums, TheSameBitsOnEveryRunAndAtAnyAlignment) {
    std::optional<Element> first;
    for (const int misalignment : {0, 1}) {
        SparseDotCase dot({{.type = WAVEBLAS_C32,
                            .size = 5000,
                            .entries = for_this_device(30'001),
                            .pattern = IndexPattern::repeating,
                            .value_misalignment = misalignment,
                            .y = {.misalignment = misalignment}}});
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
