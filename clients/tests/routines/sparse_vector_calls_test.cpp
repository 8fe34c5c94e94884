// How gather, gather_zero, axpyi, sparse_axpby and sparse_dot treat bad arguments, checking mode,
// graph capture and the logs.
#include <string>
#include <vector>

#include "tests/support/array.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/sparse_vectors.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients::sparse_vector_calls_test {
namespace {

constexpr IndexedParameters small{.size = 9, .entries = 4};

/// An edit that spoils a good pair of vectors, and what the library must then say.
struct PairFault {
    const char* message;
    waveblas_status status;
    void (*spoil)(waveblas_sparse_vector& x, waveblas_vector& y);
};

const std::vector<PairFault> pair_faults{
    {"x has the unknown type 0", WAVEBLAS_INVALID_VALUE, [](auto& x, auto&) { x = {}; }},
    {"y has the unknown type 0", WAVEBLAS_INVALID_VALUE, [](auto&, auto& y) { y = {}; }},
    {"x.entries is negative", WAVEBLAS_INVALID_SIZE, [](auto& x, auto&) { x.entries = -1; }},
    {"x.entries is unknown", WAVEBLAS_INVALID_SIZE,
     [](auto& x, auto&) { x.entries = WAVEBLAS_UNKNOWN_ENTRIES; }},
    {"x.indexing.base is 2", WAVEBLAS_INVALID_VALUE, [](auto& x, auto&) { x.indexing.base = 2; }},
    {"x is symmetric", WAVEBLAS_INVALID_VALUE,
     [](auto& x, auto&) { x.flags = WAVEBLAS_SYMMETRIC; }},
    {"x.values is null", WAVEBLAS_INVALID_POINTER, [](auto& x, auto&) { x.values = nullptr; }},
    {"x.indices is null", WAVEBLAS_INVALID_POINTER, [](auto& x, auto&) { x.indices = nullptr; }},
    {"y.data is null", WAVEBLAS_INVALID_POINTER, [](auto&, auto& y) { y.data = nullptr; }},
    {"y.data is not aligned", WAVEBLAS_INVALID_POINTER,
     [](auto&, auto& y) { y.data = static_cast<const char*>(y.data) + 2; }},
    {"y cannot be batched", WAVEBLAS_INVALID_VALUE,
     [](auto&, auto& y) { y.batch = waveblas_strided(1, 9); }},
    {"y has 8 elements, expected 9", WAVEBLAS_INVALID_SIZE, [](auto&, auto& y) { y.size = 8; }},
    {"y has type f64, expected f32", WAVEBLAS_UNSUPPORTED_TYPES,
     [](auto&, auto& y) { y.type = WAVEBLAS_F64; }},
    {"supported are", WAVEBLAS_UNSUPPORTED_TYPES,
     [](auto& x, auto& y) { x.type = y.type = WAVEBLAS_I64; }},
    {"supported are", WAVEBLAS_UNSUPPORTED_TYPES,
     [](auto& x, auto&) { x.indexing.index_type = WAVEBLAS_I8; }},
};

class SparseVectorCalls : public DeviceTest {
protected:
    /// Makes the call of `routine`, with its arguments edited by `spoil`.
    template <class Routine, class Spoil>
    void expect_refused(const Routine& routine, waveblas_status status, const std::string& message,
                        Spoil spoil) const {
        auto arguments = routine.arguments();
        spoil(arguments);
        EXPECT_EQ(arguments.call(handle()), status) << message;
        EXPECT_TRUE(contains(waveblas_last_error(handle()), message));
        EXPECT_TRUE(is_untouched(routine));
    }
};

TEST_F(SparseVectorCalls, BadVectorsAreRefused) {
    for_each_routine(small, [&](const std::string& name, auto& routine) {
        for (const PairFault& fault : pair_faults) {
            expect_refused(routine, fault.status, fault.message,
                           [&](auto& call) { fault.spoil(call.x, call.y); });
            EXPECT_TRUE(std::string(waveblas_last_error(handle())).starts_with(name + ": "));
        }
        EXPECT_EQ(routine.enqueue(nullptr), WAVEBLAS_INVALID_HANDLE);
        EXPECT_EQ(routine.verify(handle()), std::nullopt);
    });
}

TEST_F(SparseVectorCalls, GatherConjugatesNothingAndZeroesNoRepeatedElement) {
    const GatherCase gather({.vectors = small, .zeroes = true});
    expect_refused(gather, WAVEBLAS_INVALID_VALUE, "x cannot be conjugated",
                   [](auto& call) { call.x.flags = WAVEBLAS_CONJUGATE; });
    expect_refused(gather, WAVEBLAS_INVALID_VALUE, "y cannot be conjugated",
                   [](auto& call) { call.y.flags = WAVEBLAS_CONJUGATE; });
    expect_refused(gather, WAVEBLAS_INVALID_SIZE, "y.increment is 0",
                   [](auto& call) { call.y.increment = 0; });
}

TEST_F(SparseVectorCalls, AxpbyChecksEverythingBeforeItScales) {
    const AxpyiCase axpby({.vectors = small, .beta = ScalarParameters{2}});
    expect_refused(axpby, WAVEBLAS_INVALID_VALUE, "alpha has the unknown kind",
                   [](auto& call) { call.alpha = {}; });
    expect_refused(axpby, WAVEBLAS_UNSUPPORTED_TYPES, "alpha has type c32",
                   [](auto& call) { call.alpha = waveblas_complex(1, 1); });
    expect_refused(axpby, WAVEBLAS_INVALID_POINTER, "beta.value is null",
                   [](auto& call) { call.beta = waveblas_device_scalar(WAVEBLAS_F32, nullptr); });
    expect_refused(axpby, WAVEBLAS_INVALID_VALUE, "y cannot be conjugated",
                   [](auto& call) { call.y.flags = WAVEBLAS_CONJUGATE; });
    expect_refused(axpby, WAVEBLAS_INVALID_SIZE, "y.increment is 0",
                   [](auto& call) { call.y.increment = 0; });
    expect_refused(axpby, WAVEBLAS_INVALID_POINTER, "y.data is null",
                   [](auto& call) { call.x.entries = 0, call.y.data = nullptr; });
    expect_refused(axpby, WAVEBLAS_UNSUPPORTED_TYPES, "supported are",
                   [](auto& call) { call.x.type = call.y.type = WAVEBLAS_I32; });
}

TEST_F(SparseVectorCalls, BadResultsAreRefused) {
    const SparseDotCase dot({small});
    expect_refused(dot, WAVEBLAS_INVALID_VALUE, "result has the unknown kind",
                   [](auto& call) { call.result = {}; });
    expect_refused(dot, WAVEBLAS_INVALID_POINTER, "result.data is null",
                   [](auto& call) { call.x.entries = 0, call.result.data = nullptr; });
    expect_refused(dot, WAVEBLAS_UNSUPPORTED_TYPES, "supported are",
                   [](auto& call) { call.result.type = WAVEBLAS_I32; });
}

TEST_F(SparseVectorCalls, CheckingModeNamesABadIndex) {
    ASSERT_TRUE(succeeds(waveblas_set_checking(handle(), 1)));
    for (const auto type : {WAVEBLAS_I32, WAVEBLAS_I64}) {
        const Array too_low(type, {1, 9, 0, 2});
        const Array too_high(type, {1, 9, 2, 10});
        for_each_routine({.size = 9, .entries = 4, .index_type = type, .base = 1},
                         [&](const char* /*name*/, auto& routine) {
                             expect_refused(routine, WAVEBLAS_INVALID_INDEX, "x.indices[2]",
                                            [&](auto& call) { call.x.indices = too_low.data(); });
                             expect_refused(routine, WAVEBLAS_INVALID_INDEX, "x.indices[3]",
                                            [&](auto& call) { call.x.indices = too_high.data(); });
                             EXPECT_EQ(routine.verify(handle()), std::nullopt);
                         });
    }
}

// The sum is long enough to need scratch memory.
TEST_F(SparseVectorCalls, EachCanBeCapturedEvenInCheckingMode) {
    ASSERT_TRUE(succeeds(waveblas_set_checking(handle(), 1)));
    for_each_routine({.size = 9000, .entries = 7000},
                     [&](const char* /*name*/, Case& routine) { EXPECT_TRUE(replays(routine)); });
}

TEST_F(SparseVectorCalls, AHostResultCannotBeCaptured) {
    SparseDotCase dot({.vectors = small, .result_kind = WAVEBLAS_RESULT_HOST});
    const Stream stream;
    ASSERT_TRUE(succeeds(waveblas_set_stream(handle(), stream)));
    const Graph graph(stream, [&] { EXPECT_EQ(dot.enqueue(handle()), WAVEBLAS_INVALID_VALUE); });
    EXPECT_TRUE(contains(waveblas_last_error(handle()), "captur"));
    EXPECT_TRUE(is_untouched(dot));
}

TEST_F(SparseVectorCalls, TheBenchLogHasACommandForEach) {
    const ScratchFolder folder;
    const ScopedVariable names("WAVEBLAS_LOG", "bench");
    const ScopedVariable file("WAVEBLAS_LOG_FILE", (folder.path() / "log").c_str());
    const Handle logged;
    const IndexedParameters vectors{.type = WAVEBLAS_C32,
                                    .size = 9,
                                    .entries = 4,
                                    .index_type = WAVEBLAS_I64,
                                    .base = 1,
                                    .y = {.increment = 2}};
    for_each_routine(vectors, [&](const char* /*name*/, Case& routine) {
        EXPECT_EQ(routine.verify(logged), std::nullopt);
    });
    EXPECT_EQ(SparseDotCase({vectors, Op::conjugate}).verify(logged), std::nullopt);

    const auto line = [](const std::string& function, const std::string& rest = "") {
        return "waveblas-bench -f " + function +
               " -r f32_c -m 9 --sizennz 4 --incy 2 --indextype d --indexbaseA 1" + rest + "\n";
    };
    const std::string alpha = " --alpha 1.1 --alphai -0.3";
    EXPECT_EQ(folder.read("log"), line("gthr") + line("doti", " --c_type f32_c") + line("gthrz") +
                                      line("axpyi", alpha) +
                                      line("axpby", alpha + " --beta -0.7 --betai 0.4") +
                                      line("dotci", " --c_type f32_c"));
}

}  // namespace
}  // namespace waveblas::clients::sparse_vector_calls_test
