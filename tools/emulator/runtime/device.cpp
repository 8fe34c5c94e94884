#include "runtime/device.hpp"

#include <dlfcn.h>
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "core/fault.hpp"

namespace waveblas::emulator {

const char* setting(const char* variable, const char* otherwise) {
    const char* const value = std::getenv(variable);
    return value != nullptr && *value != '\0' ? value : otherwise;
}

const Chip& emulated_chip() try {
    static const Chip* const chip = new Chip(setting("WAVEBLAS_EMULATOR_CHIP", "gfx942"));
    return *chip;
} catch (const Fault& fault) {
    std::fprintf(stderr, "emulator: WAVEBLAS_EMULATOR_CHIP: %s\n", fault.what());
    std::_Exit(EXIT_FAILURE);
}

namespace {

/// hipDeviceProp_t has one layout on the host target, one up to HIP 5, and one from HIP 6 on.
struct PropertiesLayout {
    size_t size, architecture, memory, shared_per_block, shared_per_processor, wavefront,
        block_limits, threads_per_processor, major, processors, cache;
};

constexpr PropertiesLayout hip5_layout{792, 396, 256, 264, 376, 276, 280, 344, 328, 336, 340};
constexpr PropertiesLayout hip6_layout{1472, 1160, 288, 296, 1416, 308, 320, 624, 360, 388, 616};

/// Leaves zero what the host target does not simulate.
hipError_t get_properties(void* properties, int device, const PropertiesLayout& layout) {
    hipDeviceProp_t ours;
    if (const auto error = hipGetDeviceProperties(properties != nullptr ? &ours : nullptr, device))
        return error;
    const auto put = [&](size_t offset, const auto&... fields) {
        auto* place = static_cast<char*>(properties) + offset;
        ((std::memcpy(place, &fields, sizeof fields), place += sizeof fields), ...);
    };
    std::memset(properties, 0, layout.size);
    put(0, ours.name);
    put(layout.architecture, ours.gcnArchName);
    put(layout.memory, ours.totalGlobalMem);
    put(layout.shared_per_block, ours.sharedMemPerBlock);
    put(layout.shared_per_processor, ours.maxSharedMemoryPerMultiProcessor);
    put(layout.wavefront, ours.warpSize);
    put(layout.block_limits, ours.maxThreadsPerBlock, ours.maxThreadsDim, ours.maxGridSize);
    put(layout.threads_per_processor, ours.maxThreadsPerMultiProcessor);
    put(layout.major, ours.major, ours.minor);
    put(layout.processors, ours.multiProcessorCount);
    put(layout.cache, ours.l2CacheSize);
    return hipSuccess;
}

}  // namespace
}  // namespace waveblas::emulator

using namespace waveblas::emulator;

/// Takes the place of the host runtime's, and so also changes that runtime's attributes.
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
    static const auto of_host = reinterpret_cast<decltype(&hipGetDeviceProperties)>(
        dlsym(RTLD_NEXT, "hipGetDeviceProperties"));
    if (const auto error = of_host(properties, device)) return error;
    const Chip& chip = emulated_chip();
    std::snprintf(properties->name, sizeof properties->name, "emulated %s", chip.name.c_str());
    std::snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s", chip.name.c_str());
    properties->major = chip.generation;
    properties->minor = chip.minor;
    properties->warpSize = chip.lanes();
    properties->sharedMemPerBlock = chip.shared_bytes();
    properties->sharedMemPerMultiprocessor = chip.shared_bytes();
    properties->maxSharedMemoryPerMultiProcessor = chip.shared_bytes();
    return hipSuccess;
}

WAVEBLAS_HIP_API hipError_t hipGetDevicePropertiesR0000(void* properties, int device) {
    return get_properties(properties, device, hip5_layout);
}

// What a program that was linked to HIP 5 calls.
asm(".symver hipGetDevicePropertiesR0000, hipGetDeviceProperties@hip_4.2");

WAVEBLAS_HIP_API hipError_t hipGetDevicePropertiesR0600(void* properties, int device) {
    return get_properties(properties, device, hip6_layout);
}
