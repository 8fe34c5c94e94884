// Owners of a handle, a plan and device memory. Failures become exceptions.
#pragma once

#include <hip/hip_runtime_api.h>
#include <waveblas/waveblas.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace waveblas::clients {

/// Throws std::runtime_error, with `what` and the runtime's message, unless `error` is success.
void check_hip(hipError_t error, std::string_view what);

/// Throws std::runtime_error with the status and waveblas_last_error(), unless it is success.
void check_status(waveblas_status status, waveblas_handle handle);

bool has_device();

/// True for the host target, where default sizes must be small.
bool device_is_cpu();

/// Of device 0.
int device_attribute(hipDeviceAttribute_t which);
std::int64_t cache_bytes();

class Handle {
public:
    Handle();

    /// Implicit, so that a Handle can be passed to the C API.
    operator waveblas_handle() const { return handle_.get(); }

private:
    std::unique_ptr<waveblas_context, decltype(&waveblas_destroy)> handle_;
};

using PlanMaker = waveblas_status (*)(waveblas_handle, waveblas_sparse_matrix, waveblas_plan*);

class Plan {
public:
    /// A null plan.
    Plan() = default;

    /// Made on a handle of its own, since a plan serves any. Throws std::runtime_error.
    explicit Plan(const waveblas_sparse_matrix& a, PlanMaker make = waveblas_create_spmv_plan)
        : Plan(Handle(), a, make) {}

    Plan(waveblas_handle handle, const waveblas_sparse_matrix& a, PlanMaker make) {
        waveblas_plan plan = nullptr;
        check_status(make(handle, a, &plan), handle);
        plan_.reset(plan);
    }

    /// Implicit, so that a Plan can be passed to the C API.
    operator waveblas_plan() const { return plan_.get(); }

private:
    std::unique_ptr<waveblas_analysis, decltype(&waveblas_destroy_plan)> plan_{
        nullptr, waveblas_destroy_plan};
};

/// Device memory that starts `misalignment` bytes past a 256-byte boundary, and ends where its
/// allocation does, so that a sanitizer sees any overrun. An empty buffer is null.
class DeviceBuffer {
public:
    DeviceBuffer() = default;
    explicit DeviceBuffer(std::int64_t bytes, std::int64_t misalignment = 0);
    explicit DeviceBuffer(std::span<const std::byte> contents, std::int64_t misalignment = 0);

    [[nodiscard]] std::byte* data() const { return allocation_.get() + misalignment_; }
    [[nodiscard]] std::int64_t size() const { return size_; }

    /// Copies on the null stream, and returns when the copy is done.
    void write(std::span<const std::byte> source, std::int64_t offset = 0) const;
    void read(std::span<std::byte> destination, std::int64_t offset = 0) const;

private:
    struct Free {
        void operator()(std::byte* memory) const;
    };

    std::unique_ptr<std::byte, Free> allocation_;
    std::int64_t misalignment_ = 0;
    std::int64_t size_ = 0;
};

}  // namespace waveblas::clients
