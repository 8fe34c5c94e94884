#include "harness/memory.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "harness/runtime.hpp"

namespace waveblas::clients {
namespace {

/// Asking takes longer than a small case.
constexpr double negligible_bytes = 64 << 20;

void require(std::string_view what, double bytes, std::string_view place, double available) {
    if (bytes <= available) return;
    throw std::runtime_error(
        fmt::format("out of {} memory: {} would take {:.4g} GB, and {:.4g} GB are available", place,
                    what, bytes / 1e9, available / 1e9));
}

}  // namespace

void require_host_memory(std::string_view what, double bytes) {
    if (bytes > negligible_bytes) require(what, bytes, "host", available_host_bytes());
}

void require_device_memory(std::string_view what, double bytes) {
    if (bytes <= negligible_bytes) return;
    if (device_is_cpu()) return require_host_memory(what, bytes);
    size_t available = 0;
    size_t total = 0;
    check_hip(hipMemGetInfo(&available, &total), "asking about the device's memory");
    require(what, bytes, "device", static_cast<double>(available));
}

}  // namespace waveblas::clients
