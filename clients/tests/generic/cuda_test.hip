// What only CUDA can ask of a call: graphs within graphs, and kernels that start early.
#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/runtime.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients {
namespace {

__global__ void fill_with_ones(float* data, std::int64_t count) {
    for (std::int64_t i = threadIdx.x; i < count; i += blockDim.x) data[i] = 1;
}

class Cuda : public testing::Test {
protected:
    /// Floats after the vector of ones.
    enum Cell { dot_result, total, seen, scaled, rounds, cells };

    void SetUp() override {
        if (!has_device()) GTEST_SKIP() << "there is no device";
        handle_.emplace();
        stream_.emplace();
        ASSERT_EQ(waveblas_set_stream(*handle_, *stream_), WAVEBLAS_SUCCESS);
    }

    void make_ones(std::int64_t count) {
        count_ = count;
        memory_ = DeviceBuffer(static_cast<std::int64_t>(sizeof(float)) * (count + cells));
        fill_with_ones<<<1, 1024>>>(reinterpret_cast<float*>(memory_.data()), count);
        clear_cells();
    }

    void clear_cells() const {
        check_hip(hipMemset(cell(dot_result), 0, sizeof(float) * cells), "clearing");
        check_hip(hipDeviceSynchronize(), "waiting");
    }

    [[nodiscard]] float* cell(Cell which) const {
        return reinterpret_cast<float*>(memory_.data()) + count_ + which;
    }

    [[nodiscard]] float read(Cell which) const {
        float value = 0;
        check_hip(hipStreamSynchronize(*stream_), "waiting");
        check_hip(hipMemcpy(&value, cell(which), sizeof value, hipMemcpyDeviceToHost), "reading");
        return value;
    }

    void queue_dot() const {
        const auto x = waveblas_dense_vector(WAVEBLAS_F32, memory_.data(), count_, 1);
        check_status(
            waveblas_dot(*handle_, x, x, waveblas_device_result(WAVEBLAS_F32, cell(dot_result))),
            *handle_);
    }

    std::optional<Handle> handle_;
    std::optional<Stream> stream_;
    DeviceBuffer memory_;
    std::int64_t count_ = 0;
};

class CudaGraphs : public Cuda, public testing::WithParamInterface<bool> {
protected:
    static constexpr int n = 1 << 20;

    void SetUp() override {
        Cuda::SetUp();
        if (IsSkipped()) return;
        make_ones(n);
        if (!GetParam()) return;
        loan_ = DeviceBuffer(64 << 20);
        ASSERT_EQ(waveblas_set_workspace(*handle_, loan_.data(), loan_.size()), WAVEBLAS_SUCCESS);
    }

    /// Instantiates the graph and destroys it. The scratch memory must outlast that, and the
    /// handle.
    void run(hipGraph_t graph) {
        const Graph executable(graph, *stream_);
        ASSERT_EQ(hipGraphDestroy(graph), hipSuccess);
        handle_.reset();
        executable.launch();
        ASSERT_EQ(hipStreamSynchronize(*stream_), hipSuccess);
    }

    DeviceBuffer loan_;
};
INSTANTIATE_TEST_SUITE_P(WithOrWithoutALoan, CudaGraphs, testing::Bool());

TEST_P(CudaGraphs, HaveANodeForEachDotAndOneToClearTheCounters) {
    hipGraph_t graph = captured(*stream_, [&] {
        for (int call = 0; call < 10; ++call) queue_dot();
    });
    std::size_t nodes = 0;
    ASSERT_EQ(cudaGraphGetNodes(graph, nullptr, &nodes), cudaSuccess);
    EXPECT_EQ(nodes, 11);
    run(graph);
    EXPECT_EQ(read(dot_result), n);
}

TEST_P(CudaGraphs, CanBeNested) {
    hipGraph_t child = captured(*stream_, [&] { queue_dot(); });
    hipGraph_t parent = nullptr;
    cudaGraphNode_t node = nullptr;
    ASSERT_EQ(cudaGraphCreate(&parent, 0), cudaSuccess);
    ASSERT_EQ(cudaGraphAddChildGraphNode(&node, parent, nullptr, 0, child), cudaSuccess);
    ASSERT_EQ(hipGraphDestroy(child), hipSuccess);
    run(parent);
    EXPECT_EQ(read(dot_result), n);
}

#if CUDART_VERSION >= 13000
__global__ void end_round(cudaGraphConditionalHandle loop, float* result, float* total,
                          float* rounds) {
    *total += *result;
    *result = 0;
    cudaGraphSetConditional(loop, ++*rounds < 5);
}

TEST_P(CudaGraphs, CanBeTheBodyOfALoop) {
    hipGraph_t graph = nullptr;
    ASSERT_EQ(cudaGraphCreate(&graph, 0), cudaSuccess);
    cudaGraphNodeParams loop{};
    loop.type = cudaGraphNodeTypeConditional;
    loop.conditional.type = cudaGraphCondTypeWhile;
    loop.conditional.size = 1;
    ASSERT_EQ(cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1,
                                               cudaGraphCondAssignDefault),
              cudaSuccess);
    cudaGraphNode_t node = nullptr;
    ASSERT_EQ(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop), cudaSuccess);

    hipGraph_t body = loop.conditional.phGraph_out[0];
    ASSERT_EQ(cudaStreamBeginCaptureToGraph(*stream_, body, nullptr, nullptr, 0,
                                            cudaStreamCaptureModeGlobal),
              cudaSuccess);
    EXPECT_NO_THROW(queue_dot());
    EXPECT_NO_THROW(queue_dot());
    end_round<<<1, 1, 0, *stream_>>>(loop.conditional.handle, cell(dot_result), cell(total),
                                     cell(rounds));
    ASSERT_EQ(hipStreamEndCapture(*stream_, &body), hipSuccess);
    run(graph);
    EXPECT_EQ(read(total), 5 * n);
}
#endif

/// Another library's kernel, which needs nothing of the one just before it until its own wait.
__global__ void read_early(const float* from, float* to) {
    *to = *static_cast<const volatile float*>(from);
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

TEST_F(Cuda, AKernelThatStartsEarlySeesAllWorkButTheLatest) {
    if (device_attribute(hipDeviceAttributeComputeCapabilityMajor) < 9)
        GTEST_SKIP() << "no kernel starts early";
    constexpr int n = 1 << 24;
    make_ones(n);
    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config{1, 1, 0, *stream_, &early, 1};
    for (int run = 0; run < 50; ++run) {
        clear_cells();
        queue_dot();
        ASSERT_EQ(waveblas_scal(*handle_, waveblas_real(2),
                                waveblas_dense_vector(WAVEBLAS_F32, cell(scaled), 1, 1)),
                  WAVEBLAS_SUCCESS);
        ASSERT_EQ(cudaLaunchKernelEx(&config, read_early, cell(dot_result), cell(seen)),
                  cudaSuccess);
        ASSERT_EQ(read(seen), n) << "in run " << run;
    }
}

}  // namespace
}  // namespace waveblas::clients
