#include "bench/device.hpp"

#include <fmt/format.h>
#include <hip/hip_runtime_api.h>
#include <waveblas/waveblas.h>

#include <algorithm>
#include <bit>

#include "bench/timing.hpp"
#include "harness/errors.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {

std::string library_version() {
    return fmt::format("waveblas {} ({})", waveblas_version(), waveblas_backend());
}

std::string select_device(int number) {
    int count = 0;
    check_hip(hipGetDeviceCount(&count),
              fmt::format("no usable GPU for the {} build", waveblas_backend()));
    if (number < 0 || number >= count) {
        throw NoSuchDevice(fmt::format("--device is {}; found {} device(s)", number, count));
    }
    check_hip(hipSetDevice(number), "selecting the device");
    check_hip(hipFree(nullptr), "creating the device's context");
    hipDeviceProp_t properties{};
    check_hip(hipGetDeviceProperties(&properties, number), "asking about the device");
    return properties.name;
}

double measure_copy_rate() {
    size_t available = 0;
    size_t total = 0;
    check_hip(hipMemGetInfo(&available, &total), "asking about the device's memory");
    // Far more than any GPU's cache holds.
    const size_t bytes =
        std::min(size_t{1} << (device_is_cpu() ? 25 : 30), std::bit_floor(available / 4));

    const Shape words{.rows = static_cast<std::int64_t>(bytes / sizeof(float)), .cols = 1};
    const DenseOperand source(WAVEBLAS_F32, words, {}, Access::read, Random(1));
    const DeviceBuffer destination(static_cast<std::int64_t>(bytes));
    const void* from = source.matrix().data;
    const auto copy = [&] {
        check_hip(hipMemcpyAsync(destination.data(), from, bytes, hipMemcpyDeviceToDevice, nullptr),
                  "copying on the device");
    };
    const Sampling sampling =
        device_is_cpu() ? Sampling{} : Sampling{.samples = 30, .warm_ups = 30};
    return 2e-3 * static_cast<double>(bytes) / median_microseconds({copy}, sampling).front();
}

}  // namespace waveblas::clients
