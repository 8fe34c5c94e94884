// What every routine promises about streams, graphs and scratch memory.
#include <memory>
#include <vector>

#include "tests/support/array.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients {
namespace {

/// Makes a case; the work and the scratch memory grow with `scale`.
struct Recipe {
    const char* name;
    std::unique_ptr<Case> (*make)(std::int64_t scale);
};

void PrintTo(const Recipe& recipe, std::ostream* out) {
    *out << recipe.name;
}

constexpr ScalarParameters on_device{.value = 1.25, .kind = WAVEBLAS_SCALAR_DEVICE};

std::unique_ptr<Case> scal(std::int64_t scale) {
    return std::make_unique<ScalCase>(ScalParameters{.n = 1001 * scale, .alpha = on_device});
}

std::unique_ptr<Case> geam(std::int64_t scale) {
    return std::make_unique<GeamCase>(GeamParameters{.m = 70,
                                                     .n = 33 * scale,
                                                     .op_a = Op::transpose,
                                                     .beta = on_device,
                                                     .in_place = InPlace::b});
}

std::unique_ptr<Case> scatter(std::int64_t scale) {
    return std::make_unique<ScatterCase>(ScatterParameters{
        .size = 40'000 * scale, .entries = 20'000 * scale, .pattern = IndexPattern::shuffled});
}

template <waveblas_format format, Order order = Order::col_major, int m = 40>
std::unique_ptr<Case> gemmi(std::int64_t scale) {
    return std::make_unique<GemmiCase>(
        GemmiParameters{.type = WAVEBLAS_F64,
                        .m = m,
                        .matrix = share(power_law_matrix(100 * scale, 6000, 12'000 * scale)),
                        .alpha = on_device,
                        .beta = on_device,
                        .a = {.order = order},
                        .b = {.format = format},
                        .c = {.order = order}});
}

template <waveblas_format format, bool planned = false, waveblas_type type = WAVEBLAS_F64>
std::unique_ptr<Case> spmv(std::int64_t scale) {
    return std::make_unique<SpmvCase>(
        SpmvParameters{.type = type,
                       .matrix = share(power_law_matrix(100 * scale, 3000, 5000 * scale)),
                       .alpha = on_device,
                       .beta = on_device,
                       .a = {.format = format},
                       .planned = planned});
}

template <waveblas_format format, int n>
std::unique_ptr<Case> spmm(std::int64_t scale) {
    constexpr MatrixStorage batch{.batch = {WAVEBLAS_BATCH_STRIDED}};
    return std::make_unique<SpmmCase>(
        SpmmParameters{.type = WAVEBLAS_F64,
                       .matrix = share(power_law_matrix(30 * scale, 1000, 1500 * scale)),
                       .n = n,
                       .alpha = on_device,
                       .beta = on_device,
                       .a = {.format = format, .batch = SparseBatching{}},
                       .b = batch,
                       .c = batch,
                       .batch_count = 2});
}

template <waveblas_format format>
std::unique_ptr<Case> sparse_to_dense(std::int64_t scale) {
    return std::make_unique<SparseToDenseCase>(SparseToDenseParameters{
        .matrix = share(matrix_with_density(cache_bytes() / 2000 * scale, 300, 0.05)),
        .a = {.format = format, .shuffled = true},
        .unknown_entries = format != WAVEBLAS_COO});
}

constexpr std::array recipes{
    Recipe{"scal", scal},
    Recipe{"geam", geam},
    Recipe{"scatter", scatter},
    Recipe{"gemmi", gemmi<WAVEBLAS_CSR>},
    Recipe{"gemmi_regrouped", gemmi<WAVEBLAS_CSC>},
    Recipe{"gemmi_atomic", gemmi<WAVEBLAS_CSC, Order::col_major, 3>},
    Recipe{"gemmi_thin", gemmi<WAVEBLAS_CSR, Order::col_major, 1>},
    Recipe{"gemmi_row_major", gemmi<WAVEBLAS_CSR, Order::row_major>},
    Recipe{"spmv", spmv<WAVEBLAS_CSR>},
    Recipe{"spmv_planned", spmv<WAVEBLAS_CSR, true>},
    Recipe{"spmv_csc_f16", spmv<WAVEBLAS_CSC, false, WAVEBLAS_F16>},
    Recipe{"spmv_coo", spmv<WAVEBLAS_COO>},
    Recipe{"spmm_thin", spmm<WAVEBLAS_CSR, 2>},
    Recipe{"spmm_coo", spmm<WAVEBLAS_COO, 12>},
    Recipe{"csr_to_dense", sparse_to_dense<WAVEBLAS_CSR>},
    Recipe{"csc_to_dense", sparse_to_dense<WAVEBLAS_CSC>},
    Recipe{"coo_to_dense", sparse_to_dense<WAVEBLAS_COO>},
};

class Execution : public DeviceTest, public testing::WithParamInterface<Recipe> {
protected:
    static std::unique_ptr<Case> make(std::int64_t scale = 1) { return GetParam().make(scale); }

    Graph capture(Case& routine, const Stream& stream) const {
        return {stream, [&] {
                    EXPECT_TRUE(succeeds(waveblas_set_stream(handle(), stream)));
                    EXPECT_TRUE(succeeds(routine.enqueue(handle())));
                }};
    }
};
INSTANTIATE_TEST_SUITE_P(, Execution, testing::ValuesIn(recipes),
                         testing::PrintToStringParamName());

TEST_P(Execution, CallsOfChangingSizeShareAHandle) {
    for (const int scale : {1, 3, 3, 2}) EXPECT_EQ(make(scale)->verify(handle()), std::nullopt);
}

TEST_P(Execution, CallsOnDifferentStreamsDoNotDisturbEachOther) {
    const std::array routines{make(2), make(1), make(2)};
    const std::array<Stream, 2> streams;
    for (std::size_t i = 0; i < routines.size(); ++i) {
        ASSERT_TRUE(succeeds(waveblas_set_stream(handle(), streams[i % 2])));
        ASSERT_TRUE(succeeds(routines[i]->enqueue(handle())));
    }
    for (const auto& routine : routines) EXPECT_TRUE(is_right(*routine));
}

TEST_P(Execution, TheLastStreamMayHaveBeenDestroyed) {
    const auto routine = make();
    {
        const Stream stream;
        ASSERT_TRUE(succeeds(waveblas_set_stream(handle(), stream)));
        EXPECT_EQ(routine->verify(handle()), std::nullopt);
    }
    ASSERT_TRUE(succeeds(waveblas_set_stream(handle(), nullptr)));
    EXPECT_EQ(routine->verify(handle()), std::nullopt);
}

TEST_P(Execution, WorkOutlivesItsHandle) {
    const auto routine = make();
    const Stream stream;
    {
        const Handle brief;
        ASSERT_EQ(waveblas_set_stream(brief, stream), WAVEBLAS_SUCCESS);
        ASSERT_EQ(routine->enqueue(brief), WAVEBLAS_SUCCESS);
    }
    EXPECT_TRUE(is_right(*routine));
}

// Work that missed the stream would run during the capture, and be missing from the replay.
TEST_P(Execution, FirstCallOnAHandleCanBeCapturedAndReplayed) {
    const auto routine = make();
    const Stream stream;
    const Graph graph = capture(*routine, stream);
    EXPECT_TRUE(is_untouched(*routine));
    for (int replay = 0; replay < 2; ++replay) {
        routine->reset();
        graph.launch();
        EXPECT_TRUE(is_right(*routine));
    }
}

TEST_P(Execution, GraphOutlivesAGrowingWorkspace) {
    const auto routine = make();
    const Stream stream;
    for (int call = 0; call < 2; ++call) ASSERT_EQ(routine->verify(handle()), std::nullopt);
    const Graph graph = capture(*routine, stream);
    const auto larger = make(3);
    for (int call = 0; call < 2; ++call) ASSERT_EQ(larger->verify(handle()), std::nullopt);

    routine->reset();
    graph.launch();
    EXPECT_TRUE(is_right(*routine));
}

TEST_P(Execution, CheckingModeStandsAsideDuringCapture) {
    const auto routine = make();
    const Stream stream;
    ASSERT_TRUE(succeeds(waveblas_set_checking(handle(), 1)));
    const Graph graph = capture(*routine, stream);
    graph.launch();
    EXPECT_TRUE(is_right(*routine));
}

TEST_P(Execution, LentWorkspaceOfAnySizeIsEnoughAndIsNotOverrun) {
    const auto routine = make();
    for (const std::int64_t bytes : {1, 4096, 100'000, 2 << 20}) {
        // Misaligned, dirty, and between guard zones.
        const DenseOperand workspace(WAVEBLAS_I8, {bytes, 1}, {.misalignment = 1}, Access::update,
                                     Random(1));
        ASSERT_TRUE(succeeds(
            waveblas_set_workspace(handle(), const_cast<void*>(workspace.vector().data), bytes)));
        EXPECT_EQ(routine->verify(handle()), std::nullopt) << bytes << " bytes";
        EXPECT_EQ(Snapshot(workspace).changed_gap(), std::nullopt) << bytes << " bytes";
    }
    ASSERT_TRUE(succeeds(waveblas_set_workspace(handle(), nullptr, 0)));
    EXPECT_EQ(routine->verify(handle()), std::nullopt);
}

using Workspace = DeviceTest;

TEST_F(Workspace, IsUsedWhileLentAndNotAfter) {
    const auto routine = gemmi<WAVEBLAS_CSC>(1);
    const std::vector<std::byte> blank(2 << 20);
    const DeviceBuffer workspace(blank);
    const auto call_writes_to_it = [&] {
        workspace.write(blank);
        EXPECT_EQ(routine->verify(handle()), std::nullopt);
        std::vector<std::byte> contents(blank.size());
        workspace.read(contents);
        return contents != blank;
    };
    ASSERT_TRUE(succeeds(waveblas_set_workspace(handle(), workspace.data(), blank.size())));
    EXPECT_TRUE(call_writes_to_it());
    ASSERT_TRUE(succeeds(waveblas_set_workspace(handle(), nullptr, 0)));
    EXPECT_FALSE(call_writes_to_it());
}

TEST_F(Workspace, ReportsItsSizeAndGrowsAgainOnceReleased) {
    const auto routine = gemmi<WAVEBLAS_CSC>(1);
    const auto size = [&] {
        size_t bytes = 1;
        EXPECT_TRUE(succeeds(waveblas_get_workspace_size(handle(), &bytes)));
        return bytes;
    };
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(size(), 0);
        for (int call = 0; call < 2; ++call) EXPECT_EQ(routine->verify(handle()), std::nullopt);
        EXPECT_GT(size(), 0);
        ASSERT_TRUE(succeeds(waveblas_release_workspace(handle())));
    }
    const DeviceBuffer lent(std::vector<std::byte>(1000));
    ASSERT_TRUE(succeeds(waveblas_set_workspace(handle(), lent.data(), 1000)));
    EXPECT_EQ(size(), 1000);
    EXPECT_EQ(waveblas_get_workspace_size(handle(), nullptr), WAVEBLAS_INVALID_POINTER);
}

using Graphs = DeviceTest;

TEST_F(Graphs, ReadDeviceScalarsAtReplayAndHostScalarsAtCapture) {
    const Array device(WAVEBLAS_F32, {2});
    float host = 5;
    const Array one(WAVEBLAS_F32, {1});
    const Array offsets(WAVEBLAS_I32, {0, 1});
    const Array results(WAVEBLAS_F32, {1, 1, 1});
    const auto a = one.matrix(1, 1);
    const auto b = waveblas_csc(WAVEBLAS_F32, 1, 1, 1, offsets.at(0), offsets.at(0), one.data(),
                                waveblas_indices32(0));
    const auto c = [&](int index) {
        return waveblas_col_major(WAVEBLAS_F32, results.at(index), 1, 1, 1);
    };
    const auto alpha = device.scalar();
    const auto beta = waveblas_host_scalar(WAVEBLAS_F32, &host);

    const Stream stream;
    ASSERT_TRUE(succeeds(waveblas_set_stream(handle(), stream)));
    const Graph graph(stream, [&] {
        EXPECT_TRUE(succeeds(waveblas_scal(
            handle(), alpha, waveblas_dense_vector(WAVEBLAS_F32, results.at(0), 1, 1))));
        EXPECT_TRUE(succeeds(waveblas_geam(handle(), alpha, a, beta, a, c(1))));
        EXPECT_TRUE(succeeds(waveblas_gemmi(handle(), alpha, a, b, beta, c(2))));
    });
    device.assign({3});
    host = 100;
    graph.launch();
    EXPECT_TRUE(results.holds({3, 8, 8}));
}

}  // namespace
}  // namespace waveblas::clients
