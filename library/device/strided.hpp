// Arrays whose addresses cost one instruction each, if `Int` is an int.
#pragma once

#include <cstdint>
#include <type_traits>

#include "platform.hpp"

namespace waveblas {

/// The stride in bytes must fit an `Int`.
template <class T, class Int>
class Strided {
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;

public:
    __device__ Strided(T* first, int64_t stride)
        : first_(reinterpret_cast<Byte*>(platform::opaque_pointer(first))),
          stride_bytes_(static_cast<Int>(stride) * Int{sizeof(T)}) {}

    __device__ T& operator[](Int i) const {
        return *reinterpret_cast<T*>(first_ + int64_t{i} * stride_bytes_);
    }

    [[nodiscard]] __device__ Strided from(Int i) const {
        Strided tail = *this;
        tail.first_ = platform::opaque_pointer(first_ + int64_t{i} * stride_bytes_);
        return tail;
    }

private:
    Byte* first_;
    Int stride_bytes_;
};

}  // namespace waveblas
