// Device memory that the drop-in owns. A failure of the runtime is a Refusal, and so is anything
// that would have to wait during graph capture.
#pragma once

#include <memory>
#include <vector>

#include "common/session.hpp"
#include "rocsparse/arguments.hpp"

namespace waveblas::compat::rocsparse {

/// Copies in any direction, after the work queued so far.
void copy_and_wait(const Session& session, const void* to, const void* from, size_t bytes);

template <class T>
std::vector<T> download(const Session& session, const void* array, int64_t count) {
    std::vector<T> copy(count);
    copy_and_wait(session, copy.data(), array, count * sizeof(T));
    return copy;
}

/// A copy has elements of its own. Making or ending one waits for the device.
class DeviceArray {
public:
    DeviceArray() = default;
    DeviceArray(const Session& session, waveblas_type type, int64_t size);
    DeviceArray(const DeviceArray& other);
    DeviceArray(DeviceArray&&) = default;
    DeviceArray& operator=(const DeviceArray& other) { return *this = DeviceArray(other); }
    DeviceArray& operator=(DeviceArray&&) = default;
    ~DeviceArray() = default;

    template <class Int>
    DeviceArray(const Session& session, const std::vector<Int>& integers)
        : DeviceArray(session, sizeof(Int) == sizeof(int32_t) ? WAVEBLAS_I32 : WAVEBLAS_I64,
                      std::ssize(integers)) {
        copy_and_wait(session, data(), integers.data(), bytes());
    }

    /// Null if it is empty.
    [[nodiscard]] void* data() const { return memory_.get(); }
    [[nodiscard]] size_t bytes() const { return size_ * size_of(type_); }
    [[nodiscard]] waveblas_vector view() const {
        return waveblas_dense_vector(type_, data(), size_, 1);
    }

    /// Queues the setting of each byte.
    void fill(const Session& session, int byte) const;

private:
    struct Free {
        void operator()(void* memory) const;
    };

    void allocate();

    std::unique_ptr<void, Free> memory_;
    waveblas_type type_ = WAVEBLAS_I32;
    int64_t size_ = 0;
};

}  // namespace waveblas::compat::rocsparse
