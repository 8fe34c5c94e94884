#pragma once

#include <cstdint>

#include "platform.hpp"

namespace waveblas {

/// Elements an `int` of bytes apart, so that an address costs one instruction.
template <class T>
class Strided {
public:
    __device__ Strided(const T* first, int stride)
        : first_(reinterpret_cast<const char*>(platform::settled(first))),
          stride_bytes_(stride * int{sizeof(T)}) {}

    __device__ const T& operator[](int i) const {
        return *reinterpret_cast<const T*>(first_ + int64_t{i} * stride_bytes_);
    }

    [[nodiscard]] __device__ Strided from(int i) const {
        return {&(*this)[i], stride_bytes_ / int{sizeof(T)}};
    }

private:
    const char* first_;
    int stride_bytes_;
};

}  // namespace waveblas
