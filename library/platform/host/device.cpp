// The simulated device. It is small and the same on every machine, so that modest problems
// take the paths that large ones take on a GPU, and launch choices do not depend on the CPU.
#include <hip/detail/lists.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "allocations.hpp"
#include "runtime.hpp"

using namespace hip_host;

namespace {

// After gfx90a, sm_90 and gfx1100. The first of each wavefront size is the default for that size.
constexpr Profile profiles[] = {
    {"cdna", 64, 9, 0, 64 << 10, 64 << 10, 64 << 10, 1},
    {"hopper", 32, 9, 0, 48 << 10, 227 << 10, 228 << 10, 8},
    {"rdna", 32, 11, 0, 64 << 10, 64 << 10, 64 << 10, 1},
};

constexpr int l2_cache_bytes = 256 << 10;

const auto memory_bytes = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));

std::atomic<unsigned> device_flags = hipDeviceScheduleAuto;
thread_local int device_count = 1;
thread_local int current_device = 0;

/// "" if it is unset.
std::string_view environment(const char* variable) {
    const char* text = std::getenv(variable);
    return text != nullptr ? text : "";
}

hipError_t refuse(const char* variable, const std::string& expected) {
    const std::string value(environment(variable));
    return fail(hipErrorInvalidValue, variable + (" is '" + value + "', expected ") + expected);
}

hipError_t read_profile(Profile& profile) {
    const std::string_view name = environment("WAVEBLAS_HOST_PROFILE");
    const std::string_view width = environment("WAVEBLAS_HOST_WAVEFRONT");
    if (!width.empty() && width != "64" && width != "32")
        return refuse("WAVEBLAS_HOST_WAVEFRONT", "64 or 32");
    const int lanes = width == "32" ? 32 : 64;
    const auto has_name = [&](const Profile& other) { return other.name == name; };
    const auto* found = name.empty() ? std::ranges::find(profiles, lanes, &Profile::wavefront)
                                     : std::ranges::find_if(profiles, has_name);
    if (found == std::end(profiles)) return refuse("WAVEBLAS_HOST_PROFILE", "cdna, hopper or rdna");
    if (!width.empty() && found->wavefront != lanes) {
        return refuse("WAVEBLAS_HOST_WAVEFRONT", std::to_string(found->wavefront) +
                                                     ", since WAVEBLAS_HOST_PROFILE is " +
                                                     std::string(name));
    }
    profile = *found;
    return hipSuccess;
}

void copy_extents(int (&to)[3], dim3 from) {
    to[0] = static_cast<int>(from.x);
    to[1] = static_cast<int>(from.y);
    to[2] = static_cast<int>(from.z);
}

}  // namespace

hipError_t hip_host::read_settings(Settings& settings) {
    const std::string_view order = environment("WAVEBLAS_HOST_LANE_ORDER");
    if (!order.empty() && order != "forward" && order != "reverse")
        return refuse("WAVEBLAS_HOST_LANE_ORDER", "forward or reverse");
    settings.reverse_lanes = order == "reverse";
    return read_profile(settings.profile);
}

size_t hip_host::physical_memory() {
    return memory_bytes;
}

hipError_t hip_host::check_device(int device) {
    if (device >= 0 && device < device_count) return hipSuccess;
    return fail(hipErrorInvalidDevice, "there is no device number " + std::to_string(device));
}

void hipHostSetDeviceCount(int count) {
    device_count = count;
    current_device = 0;
}

hipError_t hipDriverGetVersion(int* version) {
    return answer(version, HIP_VERSION);
}

hipError_t hipGetDeviceCount(int* count) {
    return answer(count, device_count);
}

hipError_t hipGetDevice(int* device) {
    return answer(device, current_device);
}

hipError_t hipSetDevice(int device) {
    if (const auto error = check_device(device)) return error;
    current_device = device;
    return hipSuccess;
}

hipError_t hipGetDeviceFlags(unsigned* flags) {
    return answer(flags, device_flags);
}

hipError_t hipSetDeviceFlags(unsigned flags) {
    if (const auto error = check_flags(flags, hipDeviceScheduleMask | hipDeviceMapHost))
        return error;
    device_flags = flags;
    return hipSuccess;
}

hipError_t hipDeviceSynchronize() {
    return hipSuccess;
}

hipError_t hipDeviceReset() {
    destroy_streams();
    destroy_events();
    destroy_graphs();
    free_allocations();
    device_flags = hipDeviceScheduleAuto;
    return hipSuccess;
}

hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) {
    if (const auto error = check_device(device)) return error;
    if (const auto error = answer(uuid, {})) return error;
    std::snprintf(uuid->bytes, sizeof uuid->bytes, "cpu%d", device);
    return hipSuccess;
}

hipError_t hipDeviceCanAccessPeer(int* can, int device, int peer) {
    if (const auto error = check_device(device)) return error;
    if (const auto error = check_device(peer)) return error;
    return answer(can, 0);  // No device has a peer.
}

hipError_t hipDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
    return fail(hipErrorInvalidDevice, "no device has a peer");
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
    if (const auto error = check_device(peer)) return error;
    return fail(hipErrorPeerAccessNotEnabled, "no device has a peer");
}

// What the simulation lacks is zero: clocks, registers and the bus.
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
    Settings settings{};
    if (const auto error = check_device(device)) return error;
    if (const auto error = read_settings(settings)) return error;
    if (const auto error = answer(properties, {})) return error;
    const Profile& profile = settings.profile;
    std::snprintf(properties->name, sizeof properties->name, "CPU, wave%d", profile.wavefront);
    std::snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "cpu");
    properties->major = profile.major;
    properties->minor = profile.minor;
    properties->integrated = 1;

    properties->multiProcessorCount = limits::processors;
    properties->warpSize = profile.wavefront;
    properties->maxThreadsPerBlock = limits::threads_per_block;
    properties->maxThreadsPerMultiProcessor = limits::threads_per_block;
    properties->maxBlocksPerMultiProcessor = 1;
    copy_extents(properties->maxThreadsDim, limits::block);
    copy_extents(properties->maxGridSize, limits::grid);

    properties->totalGlobalMem = physical_memory();
    properties->sharedMemPerBlock = profile.shared_bytes_per_block;
    properties->sharedMemPerMultiprocessor = profile.shared_bytes_per_processor;
    properties->maxSharedMemoryPerMultiProcessor = profile.shared_bytes_per_processor;
    properties->memPitch = INT_MAX;
    properties->textureAlignment = alignment;
    properties->l2CacheSize = l2_cache_bytes;
    properties->unifiedAddressing = 1;
    properties->canMapHostMemory = 1;
    properties->managedMemory = 1;
    properties->concurrentManagedAccess = 1;
    properties->pageableMemoryAccess = 1;
    properties->memoryPoolsSupported = 1;
    return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
    hipDeviceProp_t properties;
    if (const auto error = hipGetDeviceProperties(&properties, device)) return error;
#define READ(name, field) \
    case name: return answer(value, static_cast<int>(properties.field));
    switch (attribute) { WAVEBLAS_HIP_ATTRIBUTES(READ) }
#undef READ
    return fail(hipErrorInvalidValue, "unknown device attribute");
}
