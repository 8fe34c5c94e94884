// The simulated device. It is small and the same on every machine, so that modest problems
// take the paths that large ones take on a GPU, and launch choices do not depend on the CPU.
#include <hip/detail/lists.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "allocations.hpp"
#include "runtime.hpp"

using namespace hip_host;

namespace {

constexpr int processors = 4;
constexpr int l2_cache_bytes = 256 << 10;

std::atomic<unsigned> device_flags = hipDeviceScheduleAuto;
thread_local int device_count = 1;
thread_local int current_device = 0;

/// Reads a variable that is unset, empty, `usual` or `other`, and tells whether it is `other`.
hipError_t read_choice(const char* variable, const char* usual, const char* other, bool& is_other) {
    const char* text = std::getenv(variable);
    const std::string_view value = text != nullptr && *text != '\0' ? text : usual;
    is_other = value == other;
    if (is_other || value == usual) return hipSuccess;
    return fail(hipErrorInvalidValue,
                std::string(variable) + " is '" + text + "', expected " + usual + " or " + other);
}

void copy_extents(int (&to)[3], dim3 from) {
    to[0] = static_cast<int>(from.x);
    to[1] = static_cast<int>(from.y);
    to[2] = static_cast<int>(from.z);
}

}  // namespace

hipError_t hip_host::read_settings(Settings& settings) {
    bool narrow = false;
    if (const auto error = read_choice("WAVEBLAS_HOST_WAVEFRONT", "64", "32", narrow)) return error;
    settings.wavefront = narrow ? 32 : 64;
    return read_choice("WAVEBLAS_HOST_LANE_ORDER", "forward", "reverse", settings.reverse_lanes);
}

size_t hip_host::physical_memory() {
    static const auto bytes = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    return bytes;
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

hipError_t hipDeviceCanAccessPeer(int* can, int device, int peer) {
    if (const auto error = check_device(device)) return error;
    if (const auto error = check_device(peer)) return error;
    return answer(can, 0);  // No device has a peer.
}

// What the simulation lacks is zero: clocks, registers, the bus and a version.
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
    Settings settings;
    if (const auto error = check_device(device)) return error;
    if (const auto error = read_settings(settings)) return error;
    if (const auto error = answer(properties, {})) return error;
    std::snprintf(properties->name, sizeof properties->name, "CPU, wave%d", settings.wavefront);
    std::snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "cpu");
    properties->integrated = 1;

    properties->multiProcessorCount = processors;
    properties->warpSize = settings.wavefront;
    properties->maxThreadsPerBlock = limits::threads_per_block;
    properties->maxThreadsPerMultiProcessor = limits::threads_per_block;
    properties->maxBlocksPerMultiProcessor = 1;
    copy_extents(properties->maxThreadsDim, limits::block);
    copy_extents(properties->maxGridSize, limits::grid);

    properties->totalGlobalMem = physical_memory();
    properties->sharedMemPerBlock = limits::shared_bytes;
    properties->sharedMemPerMultiprocessor = limits::shared_bytes;
    properties->maxSharedMemoryPerMultiProcessor = limits::shared_bytes;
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
