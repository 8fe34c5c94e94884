#include "runtime/device.hpp"

#include "runtime/error.hpp"
#include "vendor.hpp"

namespace waveblas {
namespace {

Architecture architecture_of(int wavefront, int major) {
    if (wavefront == 64) return Architecture::cdna;
    if (platform::is_amd(major)) return Architecture::rdna;
    return major == 9 ? Architecture::hopper : Architecture::other_nvidia;
}

}  // namespace

Device Device::current() {
    int count = 0;
    const hipError_t counted = hipGetDeviceCount(&count);
    if (counted != hipSuccess || count == 0) {
        fail(WAVEBLAS_NO_DEVICE, "no usable GPU: ",
             hipGetErrorString(counted != hipSuccess ? counted : hipErrorNoDevice));
    }
    Device device;
    check_hip(hipGetDevice(&device.number), "finding the current device");
    const auto query = [&](int& value, hipDeviceAttribute_t attribute) {
        check_hip(hipDeviceGetAttribute(&value, attribute, device.number), "querying the device");
    };
    query(device.wavefront, hipDeviceAttributeWarpSize);
    query(device.processors, hipDeviceAttributeMultiprocessorCount);
    query(device.l2_cache_bytes, hipDeviceAttributeL2CacheSize);
    query(device.shared_bytes, hipDeviceAttributeMaxSharedMemoryPerBlock);
    int major = 0;
    query(major, hipDeviceAttributeComputeCapabilityMajor);
    device.architecture = architecture_of(device.wavefront, major);
    return device;
}

}  // namespace waveblas
