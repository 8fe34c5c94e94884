// Arrays of indices, offsets or counts that a kernel writes.
#pragma once

#include "api/types.hpp"
#include "device/sparse_view.hpp"
#include "runtime/integers.hpp"
#include "runtime/scratch.hpp"

namespace waveblas {

/// The narrowest type for the integers up to `largest`.
constexpr waveblas_type index_type_for(int64_t largest) {
    return largest <= INT32_MAX ? WAVEBLAS_I32 : WAVEBLAS_I64;
}

class IndexBuffer : public IndexArray {
public:
    IndexBuffer() : IndexBuffer(nullptr, WAVEBLAS_I32, 0) {}
    IndexBuffer(const void* data, int32_t type, int base)
        : IndexArray(data, type, base), data_(const_cast<void*>(data)), type_(type) {}
    explicit IndexBuffer(const waveblas_vector& x, int base = 0)
        : IndexBuffer(x.data, x.type, base) {}

    /// Scratch memory for `count` integers up to `largest`.
    static IndexBuffer take(Scratch& scratch, int64_t count, int64_t largest) {
        const waveblas_type type = index_type_for(largest);
        return {scratch.take<char>(count * type_info(type).size), type, 0};
    }

    static IndexBuffer offsets_of(const waveblas_sparse_matrix& a) {
        return {has_offsets(a) ? a.offsets : nullptr, a.indexing.offset_type, a.indexing.base};
    }

    static IndexBuffer rows_of(const waveblas_sparse_matrix& a) {
        return {has_row_indices(a) ? a.row_indices : nullptr, a.indexing.index_type,
                a.indexing.base};
    }

    static IndexBuffer cols_of(const waveblas_sparse_matrix& a) {
        return rows_of(waveblas_sparse_transposed(a));
    }

    [[nodiscard]] void* data() const { return data_; }
    [[nodiscard]] waveblas_type type() const { return static_cast<waveblas_type>(type_); }

    /// Stores a `value` that is counted from zero.
    __device__ void set(int64_t i, int64_t value) const {
        if (type_ == WAVEBLAS_I64) {
            elements<int64_t>()[i] = value + base();
        } else {
            elements<int32_t>()[i] = static_cast<int32_t>(value + base());
        }
    }

    __device__ void add_atomically(int64_t i, int64_t term) const {
        if (type_ == WAVEBLAS_I64) {
            atomicAdd(elements<unsigned long long>() + i, static_cast<unsigned long long>(term));
        } else {
            atomicAdd(elements<unsigned>() + i, static_cast<unsigned>(term));
        }
    }

private:
    template <class Int>
    [[nodiscard]] __device__ Int* elements() const {
        return platform::in_device_memory(static_cast<Int*>(data_));
    }

    void* data_;
    int32_t type_;
};

}  // namespace waveblas
