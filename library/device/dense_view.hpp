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

    [[nodiscard]] __device__ T* at(int64_t member, int64_t row, int64_t col) const {
        T* const origin = indirect
                              ? static_cast<T* const*>(data)[member] + offset
                              : static_cast<T*>(const_cast<void*>(data)) + member * member_stride;
        return platform::in_device_memory(origin) + (row * row_stride + col * col_stride);
    }

    const void* data;
    int64_t row_stride;
    int64_t col_stride;
    int64_t member_stride;
    int64_t offset;
    bool indirect;
};

}  // namespace waveblas
