// The handle, its settings and its workspace.
#include <thread>

#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas::context {
namespace {

using BlasContext = NeedsDevice;

std::string workspace(rocblas_handle h) {
    size_t size = 1;
    EXPECT_EQ(rocblas_get_device_memory_size(h, &size), success);
    return std::to_string(size) + (rocblas_is_managing_device_memory(h) ? " library" : "") +
           (rocblas_is_user_managing_device_memory(h) ? " fixed" : "");
}

TEST(BlasLibrary, NamesStatuses) {
    EXPECT_STREQ(rocblas_status_to_string(success), "rocblas_status_success");
    EXPECT_STREQ(rocblas_status_to_string(rocblas_status_arch_mismatch),
                 "rocblas_status_arch_mismatch");
    EXPECT_STREQ(rocblas_status_to_string(static_cast<rocblas_status>(16)),
                 "<undefined rocblas_status value>");
}

TEST(BlasLibrary, GivesItsVersion) {
    rocblas_initialize();
    size_t size = 0;
    ASSERT_EQ(rocblas_get_version_string_size(&size), success);
    std::vector<char> text(size, 'x');
    EXPECT_EQ(rocblas_get_version_string_size(nullptr), invalid_pointer);
    EXPECT_EQ(rocblas_get_version_string(nullptr, 0), invalid_pointer);
    EXPECT_EQ(rocblas_get_version_string(text.data(), size - 1), invalid_size);
    ASSERT_EQ(rocblas_get_version_string(text.data(), size), success);
    EXPECT_STREQ(text.data(), "4.4.0.waveblas");
}

TEST(BlasNullHandle, IsRefusedByEveryContextFunction) {
    expect_from_nulls(invalid_handle, rocblas_create_handle, rocblas_destroy_handle,
                      rocblas_set_stream, rocblas_get_stream, rocblas_set_pointer_mode,
                      rocblas_get_pointer_mode, rocblas_set_atomics_mode, rocblas_get_atomics_mode,
                      rocblas_start_device_memory_size_query, rocblas_stop_device_memory_size_query,
                      rocblas_get_device_memory_size, rocblas_set_device_memory_size,
                      rocblas_set_workspace, rocblas_set_math_mode, rocblas_get_math_mode,
                      rocblas_set_performance_metric, rocblas_get_performance_metric,
                      rocblas_set_start_stop_events, rocblas_set_solution_fitness_query);
    EXPECT_FALSE(rocblas_is_device_memory_size_query(nullptr));
    EXPECT_FALSE(rocblas_is_managing_device_memory(nullptr));
    EXPECT_FALSE(rocblas_is_user_managing_device_memory(nullptr));
}

TEST_F(BlasContext, NullOutputsAreErrors) {
    const BlasHandle h;
    EXPECT_EQ(rocblas_get_stream(h, nullptr), invalid_pointer);
    EXPECT_EQ(rocblas_get_pointer_mode(h, nullptr), invalid_pointer);
    EXPECT_EQ(rocblas_get_atomics_mode(h, nullptr), invalid_pointer);
    EXPECT_EQ(rocblas_get_device_memory_size(h, nullptr), invalid_pointer);
    EXPECT_EQ(rocblas_get_math_mode(h, nullptr), invalid_pointer);
    EXPECT_EQ(rocblas_get_performance_metric(h, nullptr), invalid_pointer);
}

TEST_F(BlasContext, KeepsItsSettings) {
    const Stream own;
    const BlasHandle h;
    const auto settings = [&] {
        hipStream_t stream = nullptr;
        rocblas_pointer_mode pointers{};
        rocblas_atomics_mode atomics{};
        EXPECT_EQ(rocblas_get_stream(h, &stream), success);
        EXPECT_EQ(rocblas_get_pointer_mode(h, &pointers), success);
        EXPECT_EQ(rocblas_get_atomics_mode(h, &atomics), success);
        return std::tuple<hipStream_t, int, int>(stream, pointers, atomics);
    };
    EXPECT_EQ(settings(), std::tuple(hipStream_t{}, 0, 1));
    EXPECT_EQ(rocblas_set_stream(h, own), success);
    EXPECT_EQ(rocblas_set_stream(h, own), success);
    EXPECT_EQ(rocblas_set_pointer_mode(h, rocblas_pointer_mode_device), success);
    EXPECT_EQ(rocblas_set_atomics_mode(h, rocblas_atomics_not_allowed), success);
    EXPECT_EQ(settings(), std::tuple(hipStream_t{own}, 1, 0));
    EXPECT_EQ(rocblas_set_stream(h, nullptr), success);
    EXPECT_EQ(rocblas_set_pointer_mode(h, static_cast<rocblas_pointer_mode>(7)), success);
    EXPECT_EQ(rocblas_set_atomics_mode(h, static_cast<rocblas_atomics_mode>(8)), success);
    EXPECT_EQ(settings(), std::tuple(hipStream_t{}, 7, 8));
}

TEST_F(BlasContext, KeepsAnyMetricButOnlyAKnownMathMode) {
    const BlasHandle h;
    const auto settings = [&] {
        rocblas_math_mode mode{};
        rocblas_performance_metric metric{};
        EXPECT_EQ(rocblas_get_math_mode(h, &mode), success);
        EXPECT_EQ(rocblas_get_performance_metric(h, &metric), success);
        return std::pair<int, int>(mode, metric);
    };
    EXPECT_EQ(settings(), std::pair(0, 0));
    for (const auto& [given, mode] : {std::pair(1, 1), std::pair(7, 1), std::pair(0, 0)}) {
        EXPECT_EQ(rocblas_set_math_mode(h, static_cast<rocblas_math_mode>(given)), success);
        EXPECT_EQ(rocblas_set_performance_metric(h, static_cast<rocblas_performance_metric>(given)),
                  success);
        EXPECT_EQ(settings(), std::pair(mode, given));
    }
}

TEST_F(BlasContext, TellsDeviceMemoryFromHostMemory) {
    const DeviceBuffer device(16);
    int host = 0;
    static_cast<void>(hipGetLastError());
    EXPECT_EQ(rocblas_pointer_to_mode(device.data() + 4), rocblas_pointer_mode_device);
    EXPECT_EQ(rocblas_pointer_to_mode(&host), rocblas_pointer_mode_host);
    EXPECT_EQ(rocblas_pointer_to_mode(nullptr), rocblas_pointer_mode_host);
    EXPECT_EQ(hipGetLastError(), hipSuccess);
}

TEST_F(BlasContext, RefusesADestroyedStream) {
    if (waveblas_backend() != std::string("host")) GTEST_SKIP() << "a GPU runtime may crash on it";
    const BlasHandle h;
    hipStream_t destroyed = Stream();
    EXPECT_EQ(rocblas_set_stream(h, destroyed), invalid_value);
    EXPECT_EQ(hipGetLastError(), hipErrorInvalidHandle);
    EXPECT_EQ(rocblas_get_stream(h, &destroyed), success);
    EXPECT_EQ(destroyed, nullptr);
}

TEST_F(BlasContext, SizeQueriesComeInPairs) {
    const BlasHandle h;
    size_t size = 1;
    EXPECT_EQ(rocblas_stop_device_memory_size_query(h, nullptr),
              rocblas_status_size_query_mismatch);
    EXPECT_EQ(rocblas_start_device_memory_size_query(h), success);
    EXPECT_EQ(rocblas_start_device_memory_size_query(h), rocblas_status_size_query_mismatch);
    EXPECT_EQ(rocblas_stop_device_memory_size_query(h, nullptr), invalid_pointer);
    EXPECT_TRUE(rocblas_is_device_memory_size_query(h));
    EXPECT_EQ(rocblas_stop_device_memory_size_query(h, &size), success);
    EXPECT_FALSE(rocblas_is_device_memory_size_query(h));
    EXPECT_EQ(size, 0);
}

TEST_F(BlasContext, WorkspaceChangesHands) {
    const DeviceBuffer own(1000);
    const BlasHandle h;
    EXPECT_EQ(workspace(h), "0 library");
    EXPECT_EQ(rocblas_set_device_memory_size(h, 65), success);
    EXPECT_EQ(workspace(h), "128 fixed");
    EXPECT_EQ(rocblas_set_workspace(h, own.data(), 1000), success);
    EXPECT_EQ(workspace(h), "1000");
    EXPECT_EQ(rocblas_set_workspace(h, nullptr, 1000), success);
    EXPECT_EQ(workspace(h), "0 library");
    EXPECT_EQ(rocblas_set_device_memory_size(h, 64), success);
    EXPECT_EQ(rocblas_set_workspace(h, own.data(), 0), success);
    EXPECT_EQ(workspace(h), "0 library");
    EXPECT_EQ(rocblas_set_workspace(h, own.data(), 1000), success);
    EXPECT_EQ(rocblas_set_device_memory_size(h, 0), success);
    EXPECT_EQ(workspace(h), "0 library");
}

TEST_F(BlasContext, WorkspaceChangesHandsDuringCapture) {
    constexpr int n = 1 << 16;
    const DeviceBuffer first(1 << 16), second(1 << 17);
    const Buffer x(WAVEBLAS_F32, Values(n, 1)), sum(WAVEBLAS_F32, {pad});
    const Stream stream;
    const BlasHandle h(true);
    const auto add_up = [&] { return rocblas_sasum(h, n, x, 1, sum); };
    ASSERT_EQ(rocblas_set_stream(h, stream), success);
    ASSERT_EQ(rocblas_set_device_memory_size(h, 4096), success);
    ASSERT_EQ(add_up(), success);
    const Graph graph(stream, [&] {
        EXPECT_EQ(rocblas_set_workspace(h, first.data(), 1 << 16), success);
        EXPECT_EQ(workspace(h), "65536");
        EXPECT_EQ(add_up(), success);
        EXPECT_EQ(rocblas_set_device_memory_size(h, 128), success);
        EXPECT_EQ(workspace(h), "128 fixed");
        EXPECT_EQ(rocblas_set_workspace(h, nullptr, 0), success);
        EXPECT_TRUE(rocblas_is_managing_device_memory(h));
        EXPECT_EQ(rocblas_set_workspace(h, second.data(), 1 << 17), success);
    });
    EXPECT_EQ(workspace(h), "131072");
    ASSERT_EQ(rocblas_set_workspace(h, nullptr, 0), success);
    EXPECT_EQ(workspace(h), "0 library");
    sum.assign({pad});
    graph.launch();
    EXPECT_TRUE(sum.holds({n}));
}

TEST_F(BlasContext, EnvironmentSetsTheWorkspaceAndAtomics) {
    const ScopedVariable size("ROCBLAS_DEVICE_MEMORY_SIZE", "0x1000");
    const ScopedVariable forbidden("ROCBLAS_DEFAULT_ATOMICS_MODE", "0");
    const BlasHandle h;
    rocblas_atomics_mode atomics = rocblas_atomics_allowed;
    EXPECT_EQ(workspace(h), "4096 fixed");
    EXPECT_EQ(rocblas_get_atomics_mode(h, &atomics), success);
    EXPECT_EQ(atomics, rocblas_atomics_not_allowed);
}

TEST_F(BlasContext, ADefaultSizeServesThisThreadsNextHandleUnlessTheEnvironmentHasOne) {
    rocblas_device_malloc_set_default_memory_size(4096);
    std::thread([] { EXPECT_EQ(workspace(BlasHandle()), "0 library"); }).join();
    EXPECT_EQ(workspace(BlasHandle()), "4096 library");
    EXPECT_EQ(workspace(BlasHandle()), "0 library");
    rocblas_device_malloc_set_default_memory_size(4096);
    rocblas_device_malloc_set_default_memory_size(0);
    EXPECT_EQ(workspace(BlasHandle()), "0 library");
    const ScopedVariable size("ROCBLAS_DEVICE_MEMORY_SIZE", "128");
    rocblas_device_malloc_set_default_memory_size(4096);
    EXPECT_EQ(workspace(BlasHandle()), "128 fixed");
}

using BlasCreation = NeedsDevice;

TEST_F(BlasCreation, SaysWhichVariableIsBad) {
    const ScopedVariable checking("WAVEBLAS_CHECK", "true");
    rocblas_handle handle = nullptr;
    const auto refused = [&] { EXPECT_EQ(rocblas_create_handle(&handle), invalid_value); };
    EXPECT_TRUE(contains(stderr_of(refused), "WAVEBLAS_CHECK"));
}

using FailedAllocation = NeedsDevice;

TEST_F(FailedAllocation, IsReportedAndDoesNotFailLaterCalls) {
    const Buffer x(WAVEBLAS_F32, {1});
    const float two = 2;
    void* too_large = nullptr;
    ASSERT_EQ(hipMalloc(&too_large, size_t{1} << 50), hipErrorOutOfMemory);
    const BlasHandle h;
    EXPECT_EQ(rocblas_set_device_memory_size(h, SIZE_MAX), rocblas_status_memory_error);
    EXPECT_EQ(rocblas_set_device_memory_size(h, size_t{1} << 50), rocblas_status_memory_error);
    EXPECT_EQ(workspace(h), "0 library");
    EXPECT_EQ(rocblas_set_device_memory_size(h, 64), success);
    EXPECT_EQ(rocblas_set_device_memory_size(h, size_t{1} << 50), rocblas_status_memory_error);
    EXPECT_EQ(workspace(h), "64 fixed");
    EXPECT_EQ(rocblas_sscal(h, 1, &two, x, 1), success);
    // Before version 7, any call that succeeds clears HIP's latest error.
    const hipError_t pending = hipGetLastError();
    if (waveblas_backend() != std::string("amd")) {
        EXPECT_EQ(pending, hipErrorOutOfMemory);
    }
    EXPECT_TRUE(x.holds({2}));
}

}  // namespace
}  // namespace waveblas::clients::blas::context
