#include "harness/runtime.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace waveblas::clients {

void check_hip(hipError_t error, std::string_view what) {
    if (error == hipSuccess) return;
    throw std::runtime_error(fmt::format("{}: {}", what, hipGetErrorString(error)));
}

void check_status(waveblas_status status, waveblas_handle handle) {
    if (status == WAVEBLAS_SUCCESS) return;
    throw std::runtime_error(
        fmt::format("{} ({})", waveblas_last_error(handle), waveblas_status_name(status)));
}

bool has_device() {
    int count = 0;
    return hipGetDeviceCount(&count) == hipSuccess && count > 0;
}

bool device_is_cpu() {
    return std::string_view(waveblas_backend()) == "host";
}

int device_attribute(hipDeviceAttribute_t which) {
    int value = 0;
    check_hip(hipDeviceGetAttribute(&value, which, 0), "querying the device");
    return value;
}

std::int64_t cache_bytes() {
    return device_attribute(hipDeviceAttributeL2CacheSize);
}

Handle::Handle() : handle_(nullptr, waveblas_destroy) {
    waveblas_handle handle = nullptr;
    check_status(waveblas_create(&handle), nullptr);
    handle_.reset(handle);
}

DeviceBuffer::DeviceBuffer(std::int64_t bytes, std::int64_t misalignment) {
    if (bytes == 0) return;
    void* memory = nullptr;
    check_hip(hipMalloc(&memory, misalignment + bytes),
              fmt::format("allocating {} bytes on the device", bytes));
    allocation_.reset(static_cast<std::byte*>(memory));
    misalignment_ = misalignment;
    size_ = bytes;
}

DeviceBuffer::DeviceBuffer(std::span<const std::byte> contents, std::int64_t misalignment)
    : DeviceBuffer(std::ssize(contents), misalignment) {
    write(contents);
}

void DeviceBuffer::write(std::span<const std::byte> source, std::int64_t offset) const {
    if (source.empty()) return;
    check_hip(hipMemcpy(data() + offset, source.data(), source.size(), hipMemcpyHostToDevice),
              "copying to the device");
    // A copy from pageable memory may return while it is still on its way.
    check_hip(hipStreamSynchronize(nullptr), "copying to the device");
}

void DeviceBuffer::read(std::span<std::byte> destination, std::int64_t offset) const {
    if (destination.empty()) return;
    check_hip(
        hipMemcpy(destination.data(), data() + offset, destination.size(), hipMemcpyDeviceToHost),
        "copying from the device");
}

void DeviceBuffer::Free::operator()(std::byte* memory) const {
    static_cast<void>(hipFree(memory));
}

}  // namespace waveblas::clients
