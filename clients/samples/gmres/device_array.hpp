#pragma once

#include <hip/hip_runtime_api.h>

#include <memory>
#include <stdexcept>
#include <vector>

inline void check_hip(hipError_t error) {
    if (error != hipSuccess) throw std::runtime_error(hipGetErrorString(error));
}

/// Owns an array in device memory.
template <class T>
class DeviceArray {
public:
    explicit DeviceArray(size_t size) {
        void* memory = nullptr;
        check_hip(hipMalloc(&memory, size * sizeof(T)));
        data_.reset(static_cast<T*>(memory));
    }

    explicit DeviceArray(const std::vector<T>& host) : DeviceArray(host.size()) { write(host); }

    [[nodiscard]] T* data() const { return data_.get(); }

    void write(const std::vector<T>& host) const {
        check_hip(hipMemcpy(data(), host.data(), host.size() * sizeof(T), hipMemcpyHostToDevice));
    }

    [[nodiscard]] std::vector<T> read(size_t size) const {
        std::vector<T> host(size);
        check_hip(hipMemcpy(host.data(), data(), size * sizeof(T), hipMemcpyDeviceToHost));
        return host;
    }

private:
    struct Free {
        void operator()(T* memory) const { static_cast<void>(hipFree(memory)); }
    };
    std::unique_ptr<T, Free> data_;
};
