// Tells whether work gives back what it takes from the runtime.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <cstdint>

#include "harness/runtime.hpp"

#ifdef WAVEBLAS_HIP_HOST
#include <hip/target/faults.h>
#endif

namespace waveblas::clients {

/// The host runtime counts allocations and events. A GPU's tells only its free memory, of which its
/// pools and other processes may take a little.
template <class Work>
testing::AssertionResult leaks_nothing(int repeats, Work work) {
#ifdef WAVEBLAS_HIP_HOST
    constexpr std::int64_t slack = 0;
    const auto in_use = [] { return static_cast<std::int64_t>(hipHostCountResources()); };
#else
    constexpr std::int64_t slack = 64 << 20;
    const auto in_use = [] {
        std::size_t available = 0;
        std::size_t total = 0;
        check_hip(hipDeviceSynchronize(), "waiting for the device");
        check_hip(hipMemGetInfo(&available, &total), "asking for free memory");
        return static_cast<std::int64_t>(total - available);
    };
#endif
    work();  // Loads the kernels.
    const std::int64_t before = in_use();
    for (int repeat = 0; repeat < repeats && !testing::Test::HasFailure(); ++repeat) work();
    const std::int64_t growth = in_use() - before;
    if (growth <= slack) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "what is in use grew by " << growth;
}

}  // namespace waveblas::clients
