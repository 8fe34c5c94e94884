#include <hip/hip_runtime.h>

#include <string>
#include <thread>
#include <utility>

#include "fixture.hpp"

namespace {

using Device = HipTest;

TEST(Errors, HaveHipsNamesAndValues) {
    EXPECT_STREQ(hipGetErrorName(hipSuccess), "hipSuccess");
    EXPECT_STREQ(hipGetErrorName(hipErrorMemoryAllocation), "hipErrorOutOfMemory");
    EXPECT_STREQ(hipGetErrorName(hipErrorInvalidResourceHandle), "hipErrorInvalidHandle");
    EXPECT_STREQ(hipGetErrorName(static_cast<hipError_t>(209)), "hipErrorNoBinaryForGpu");
    EXPECT_STRNE(hipGetErrorString(hipErrorNotReady), "");
}

TEST(Version, IsThatOfTheHeaders) {
    int version = 0;
    ASSERT_OK(hipRuntimeGetVersion(&version));
    EXPECT_EQ(version, HIP_VERSION);
}

TEST_F(Device, AnErrorStaysPendingOnItsThreadUntilRead) {
    EXPECT_EQ(hipSetDevice(1000), hipErrorInvalidDevice);
    std::thread([] { EXPECT_OK(hipPeekAtLastError()); }).join();
    EXPECT_EQ(hipPeekAtLastError(), hipErrorInvalidDevice);
    EXPECT_EQ(hipGetLastError(), hipErrorInvalidDevice);
    EXPECT_OK(hipGetLastError());
}

TEST_F(Device, CanBeFoundAndChosen) {
    int devices = 0, version = 0, current = -1, can_access = -1;
    hipDevice_t device = -1;
    ASSERT_OK(hipInit(0));
    ASSERT_OK(hipDriverGetVersion(&version));
    EXPECT_GT(version, 0);
    ASSERT_OK(hipGetDeviceCount(&devices));
    EXPECT_EQ(hipDeviceGet(&device, devices), hipErrorInvalidDevice);
    ASSERT_OK(hipDeviceGet(&device, 0));
    ASSERT_OK(hipSetDevice(device));
    ASSERT_OK(hipGetDevice(&current));
    EXPECT_EQ(current, 0);
    ASSERT_OK(hipDeviceCanAccessPeer(&can_access, 0, 0));
    EXPECT_EQ(can_access, 0);
}

TEST_F(Device, IsNotItsOwnPeer) {
    EXPECT_NE(hipDeviceEnablePeerAccess(0, 0), hipSuccess);
    EXPECT_NE(hipDeviceDisablePeerAccess(0), hipSuccess);
    EXPECT_EQ(hipDeviceEnablePeerAccess(1000, 0), hipErrorInvalidDevice);
}

TEST_F(Device, HasOneUuid) {
    hipUUID first{}, second{};
    const auto text = [](const hipUUID& id) { return std::string(id.bytes, sizeof id.bytes); };
    ASSERT_OK(hipDeviceGetUuid(&first, 0));
    EXPECT_NE(text(first), text(second));
    ASSERT_OK(hipDeviceGetUuid(&second, 0));
    EXPECT_EQ(text(first), text(second));
    EXPECT_EQ(hipDeviceGetUuid(&first, 1000), hipErrorInvalidDevice);
}

TEST_F(Device, PropertiesDescribeAUsableDevice) {
    hipDeviceProp_t properties;
    ASSERT_OK(hipGetDeviceProperties(&properties, 0));
    EXPECT_STRNE(properties.name, "");
    const std::string architecture = properties.gcnArchName;
    const std::string capability = std::to_string(properties.major * 10 + properties.minor);
    EXPECT_TRUE(architecture == "cpu" || architecture == "sm_" + capability) << architecture;
    EXPECT_TRUE(properties.warpSize == 32 || properties.warpSize == 64);
    EXPECT_EQ(properties.maxThreadsPerBlock, 1024);
    EXPECT_EQ(properties.maxThreadsDim[2], 64);
    EXPECT_EQ(properties.maxGridSize[0], 0x7fffffff);
    EXPECT_EQ(properties.maxGridSize[1], 65535);
    EXPECT_GE(properties.sharedMemPerBlock, 48U << 10);
    EXPECT_GE(properties.maxSharedMemoryPerMultiProcessor, properties.sharedMemPerBlock);
    EXPECT_GT(properties.totalGlobalMem, 1U << 28);
    EXPECT_GT(properties.multiProcessorCount, 0);
    EXPECT_EQ(properties.unifiedAddressing, 1);
    EXPECT_EQ(hipGetDeviceProperties(&properties, 1000), hipErrorInvalidDevice);
}

TEST_F(Device, OtherQueriesAgreeWithTheProperties) {
    hipDeviceProp_t properties;
    ASSERT_OK(hipGetDeviceProperties(&properties, 0));
    for (const auto& [attribute, expected] :
         {std::pair{hipDeviceAttributeWarpSize, properties.warpSize},
          {hipDeviceAttributeMultiprocessorCount, properties.multiProcessorCount},
          {hipDeviceAttributeL2CacheSize, properties.l2CacheSize},
          {hipDeviceAttributeClockRate, properties.clockRate},
          {hipDeviceAttributeMaxBlockDimZ, properties.maxThreadsDim[2]}}) {
        int value = -1;
        ASSERT_OK(hipDeviceGetAttribute(&value, attribute, 0));
        EXPECT_EQ(value, expected) << "attribute " << attribute;
    }

    int major = -1, minor = -1;
    ASSERT_OK(hipDeviceComputeCapability(&major, &minor, 0));
    EXPECT_EQ(std::pair(major, minor), std::pair(properties.major, properties.minor));

    size_t total = 0;
    ASSERT_OK(hipDeviceTotalMem(&total, 0));
    EXPECT_EQ(total, properties.totalGlobalMem);

    char text[16];
    ASSERT_OK(hipDeviceGetName(text, 4, 0));
    EXPECT_EQ(text, std::string(properties.name, 3));
    ASSERT_OK(hipDeviceGetPCIBusId(text, sizeof text, 0));
    EXPECT_EQ(std::stoi(text + 5, nullptr, 16), properties.pciBusID) << text;
}

TEST_F(Device, KeepsItsFlags) {
    unsigned flags = 0;
    ASSERT_OK(hipSetDeviceFlags(hipDeviceScheduleYield));
    ASSERT_OK(hipGetDeviceFlags(&flags));
    EXPECT_EQ(flags & hipDeviceScheduleMask, unsigned{hipDeviceScheduleYield});
    EXPECT_OK(hipSetDeviceFlags(hipDeviceScheduleAuto));
}

TEST_F(Device, ResetFreesEverythingAndLeavesItUsable) {
    ASSERT_OK(hipDeviceReset());
    stream = nullptr;
    EXPECT_EQ(attributes_of(words).type, hipMemoryTypeUnregistered);
    SetUp();
    EXPECT_EQ(contents(), Words(count, 0));
}

}  // namespace
