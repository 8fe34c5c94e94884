#pragma once

#include <waveblas/waveblas.h>

#include "platform.hpp"

namespace waveblas {

/// A batch of dense matrices, as a kernel sees it. The kernel is told their shape separately.
template <class T>
struct DenseView {
    explicit DenseView(const waveblas_matrix& a)
        : data(a.data),
          row_stride(a.row_stride),
          col_stride(a.col_stride),
          member_stride(a.batch.stride),
          offset(a.batch.offset),
          indirect(a.batch.kind == WAVEBLAS_BATCH_POINTERS) {}

    /// What a member's offsets count from. In a batch of pointers this is a load, made only if the
    /// member is `wanted`; a kernel can issue several before it waits for one.
    [[nodiscard]] __device__ T* base(int64_t member, bool wanted = true) const {
        T* start = static_cast<T*>(const_cast<void*>(data));
        if (indirect && wanted)
            start = platform::in_device_memory(static_cast<T* const*>(data))[member];
        return platform::in_device_memory(start);
    }

    [[nodiscard]] __device__ int64_t offset_of(int64_t member, int64_t row, int64_t col) const {
        return offset + member * member_stride + row * row_stride + col * col_stride;
    }

    [[nodiscard]] __device__ T* at(int64_t member, int64_t row, int64_t col) const {
        return base(member) + offset_of(member, row, col);
    }

    /// The same, for a view that is not read unless it is `wanted`, and may then be null.
    [[nodiscard]] __device__ T* at_if(bool wanted, int64_t member, int64_t row, int64_t col) const {
        return base(member, wanted) + (wanted ? offset_of(member, row, col) : 0);
    }

    const void* data;
    int64_t row_stride;
    int64_t col_stride;
    int64_t member_stride;
    int64_t offset;
    bool indirect;
};

}  // namespace waveblas
