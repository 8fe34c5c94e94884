// The library's identity, and a handle's life and settings.
#include <thread>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::handle_test {
namespace {

TEST(Library, NamesItsVersionAndBackend) {
    EXPECT_EQ(waveblas_version(), std::to_string(WAVEBLAS_VERSION_MAJOR) + "." +
                                      std::to_string(WAVEBLAS_VERSION_MINOR) + "." +
                                      std::to_string(WAVEBLAS_VERSION_PATCH));
    EXPECT_STREQ(waveblas_backend(), WAVEBLAS_TARGET);
}

TEST(Library, NamesEveryStatus) {
    constexpr std::array names{
        "SUCCESS",       "INVALID_HANDLE",     "INVALID_POINTER",   "INVALID_SIZE",
        "INVALID_VALUE", "INVALID_INDEX",      "UNSUPPORTED_TYPES", "OUT_OF_MEMORY",
        "NO_DEVICE",     "WRONG_ARCHITECTURE", "RUNTIME_ERROR"};
    for (std::size_t status = 0; status < names.size(); ++status) {
        EXPECT_EQ(waveblas_status_name(static_cast<waveblas_status>(status)),
                  std::string("WAVEBLAS_") + names[status]);
    }
}

TEST(Library, RefusesANullHandle) {
    void* stream = nullptr;
    std::int32_t number = 0;
    EXPECT_EQ(waveblas_set_stream(nullptr, nullptr), WAVEBLAS_INVALID_HANDLE);
    EXPECT_EQ(waveblas_get_stream(nullptr, &stream), WAVEBLAS_INVALID_HANDLE);
    EXPECT_EQ(waveblas_get_device(nullptr, &number), WAVEBLAS_INVALID_HANDLE);
    EXPECT_EQ(waveblas_get_wavefront_size(nullptr, &number), WAVEBLAS_INVALID_HANDLE);
    EXPECT_EQ(waveblas_set_workspace(nullptr, nullptr, 0), WAVEBLAS_INVALID_HANDLE);
    EXPECT_EQ(waveblas_set_checking(nullptr, 1), WAVEBLAS_INVALID_HANDLE);
    EXPECT_EQ(waveblas_get_checking(nullptr, &number), WAVEBLAS_INVALID_HANDLE);
    EXPECT_EQ(waveblas_create(nullptr), WAVEBLAS_INVALID_POINTER);
    EXPECT_EQ(waveblas_destroy(nullptr), WAVEBLAS_SUCCESS);
}

TEST(Library, KeepsAnErrorWithoutAHandleToItsThread) {
    ASSERT_EQ(waveblas_create(nullptr), WAVEBLAS_INVALID_POINTER);
    std::thread([] { EXPECT_STREQ(waveblas_last_error(nullptr), ""); }).join();
    EXPECT_STREQ(waveblas_last_error(nullptr), "create: handle is null");
}

// CTest also runs this with every GPU hidden.
TEST(NoDevice, CreatingAHandleSaysSo) {
    if (has_device()) GTEST_SKIP() << "there is a device";
    auto* handle = reinterpret_cast<waveblas_handle>(1);
    EXPECT_EQ(waveblas_create(&handle), WAVEBLAS_NO_DEVICE);
    EXPECT_EQ(handle, nullptr);
    EXPECT_TRUE(contains(waveblas_last_error(nullptr), "no usable GPU"));
}

using Handles = DeviceTest;

TEST_F(Handles, DescribeTheCurrentDevice) {
    std::int32_t device = -1;
    std::int32_t lanes = 0;
    ASSERT_TRUE(runs(waveblas_get_device, &device));
    ASSERT_TRUE(runs(waveblas_get_wavefront_size, &lanes));
    hipDeviceProp_t properties{};
    ASSERT_EQ(hipGetDeviceProperties(&properties, 0), hipSuccess);
    EXPECT_EQ(device, 0);
    EXPECT_EQ(lanes, properties.warpSize);
}

TEST_F(Handles, StartOnTheNullStreamAndRememberAnother) {
    const Stream stream;
    void* current = &current;
    ASSERT_TRUE(runs(waveblas_get_stream, &current));
    EXPECT_EQ(current, nullptr);
    ASSERT_TRUE(runs(waveblas_set_stream, stream));
    ASSERT_TRUE(runs(waveblas_get_stream, &current));
    EXPECT_EQ(current, hipStream_t{stream});
}

TEST_F(Handles, RefuseNullPointers) {
    EXPECT_EQ(waveblas_get_stream(handle(), nullptr), WAVEBLAS_INVALID_POINTER);
    EXPECT_EQ(waveblas_get_device(handle(), nullptr), WAVEBLAS_INVALID_POINTER);
    EXPECT_EQ(waveblas_get_wavefront_size(handle(), nullptr), WAVEBLAS_INVALID_POINTER);
    EXPECT_EQ(waveblas_set_workspace(handle(), nullptr, 16), WAVEBLAS_INVALID_POINTER);
}

TEST_F(Handles, KeepTheirOwnLatestError) {
    const Handle other;
    ASSERT_EQ(waveblas_get_stream(handle(), nullptr), WAVEBLAS_INVALID_POINTER);
    ASSERT_TRUE(verifies("scal", {.n = 1}));
    EXPECT_STREQ(waveblas_last_error(handle()), "get_stream: stream is null");
    EXPECT_STREQ(waveblas_last_error(other), "");
}

TEST_F(Handles, RefuseASettingThatTheyDoNotUnderstand) {
    for (const auto& [name, value] :
         {std::pair{"WAVEBLAS_CHECK", "yes"}, {"WAVEBLAS_LOG", "trace,all"}}) {
        const ScopedVariable variable(name, value);
        waveblas_handle refused = nullptr;
        EXPECT_EQ(waveblas_create(&refused), WAVEBLAS_INVALID_VALUE);
        EXPECT_EQ(refused, nullptr);
        EXPECT_TRUE(contains(waveblas_last_error(nullptr), name));
    }
}

TEST_F(Handles, TellWhetherTheyAreChecking) {
    for (const std::int32_t at_first : {0, 1}) {
        const ScopedVariable variable("WAVEBLAS_CHECK", at_first == 0 ? "0" : "1");
        const Handle own;
        std::int32_t enabled = -1;
        ASSERT_EQ(waveblas_get_checking(own, &enabled), WAVEBLAS_SUCCESS);
        EXPECT_EQ(enabled, at_first);
        for (const auto& [given, expected] : {std::pair{1, 1}, {0, 0}, {7, 1}}) {
            ASSERT_EQ(waveblas_set_checking(own, given), WAVEBLAS_SUCCESS);
            ASSERT_EQ(waveblas_get_checking(own, &enabled), WAVEBLAS_SUCCESS);
            EXPECT_EQ(enabled, expected);
        }
        EXPECT_EQ(waveblas_get_checking(own, nullptr), WAVEBLAS_INVALID_POINTER);
    }
}

TEST_F(Handles, WorkOnSeveralThreadsAtOnce) {
    const auto matrix = share(power_law_matrix(50, 3000, 9000));
    const auto work = [&] {
        const Handle own;
        Case gemmi("gemmi",
                   {.matrix = matrix, .m = 4, .beta = {0}, .sparse = {.format = WAVEBLAS_CSC}});
        for (int call = 0; call < 5; ++call) EXPECT_EQ(gemmi.verify(own), std::nullopt);
    };
    const std::array threads{std::jthread(work), std::jthread(work), std::jthread(work)};
}

using FailedAllocation = DeviceTest;

TEST_F(FailedAllocation, OfTheCallerIsNeitherReportedNorCleared) {
    void* memory = nullptr;
    ASSERT_EQ(hipMalloc(&memory, std::size_t{1} << 50), hipErrorOutOfMemory);
    const Handle later;
    const auto matrix = share(uniform_matrix(4, 5, 9));
    for (const auto& [routine, call] :
         {std::pair<const char*, Parameters>{"scal", {.n = 9}},
          {"geam", {.m = 3, .n = 3}},
          {"scatter", {.m = 9, .entries = 3}},
          {"gemmi", {.matrix = matrix, .m = 3, .op_b = Op::none, .beta = {0}}},
          {"sparse_to_dense", {.matrix = matrix}}}) {
        EXPECT_EQ(Case(routine, call).verify(later), std::nullopt) << routine;
    }
    // Before version 7, any call that succeeds clears HIP's latest error.
    const hipError_t pending = hipGetLastError();
    if (std::string_view(WAVEBLAS_TARGET) == "amd") return;
    EXPECT_EQ(pending, hipErrorOutOfMemory);
}

}  // namespace
}  // namespace waveblas::clients::handle_test
