// Sparse storage, as a kernel sees it.
#pragma once

#include <waveblas/waveblas.h>

#include "platform.hpp"

namespace waveblas {

/// An array of 32- or 64-bit indices or offsets. Its width is a run-time value that costs no
/// branch: valid indices are not negative, so a narrow one is just a wide one's low word.
class IndexArray {
public:
    IndexArray(const void* data, int32_t type, int base)
        : words_(static_cast<const uint32_t*>(data)),
          words_log2_(type == WAVEBLAS_I64 ? 1 : 0),
          base_(base) {}

    [[nodiscard]] constexpr bool exists() const { return words_ != nullptr; }
    [[nodiscard]] constexpr int base() const { return base_; }

    /// The element as stored, base included. A 32-bit `Int` is for values known to fit it.
    template <class Int>
    [[nodiscard]] __device__ Int stored(int64_t i) const {
        const uint32_t* word = words_ + (i << words_log2_);
        if constexpr (sizeof(Int) == sizeof(uint32_t)) {
            return word[0];
        } else {
            return static_cast<Int>(word[0] | uint64_t{words_log2_ != 0 ? word[1] : 0} << 32);
        }
    }

    /// The element, counted from zero.
    __device__ int64_t operator[](int64_t i) const { return stored<int64_t>(i) - base_; }

    __device__ void prefetch(int64_t i) const { platform::prefetch(words_ + (i << words_log2_)); }

    /// The element as stored, even if it is negative.
    [[nodiscard]] __device__ int64_t untrusted(int64_t i) const {
        return words_log2_ != 0 ? stored<int64_t>(i) : stored<int32_t>(i);
    }

private:
    const uint32_t* words_;
    int words_log2_;
    int base_;
};

/// The first of `[begin, end)` for which `precedes` is false, given that it is false from there on.
template <class Int, class Predicate>
__device__ Int partition_point(Int begin, Int end, Predicate precedes) {
    while (begin < end) {
        const Int middle = begin + (end - begin) / 2;
        if (precedes(middle)) {
            begin = middle + 1;
        } else {
            end = middle;
        }
    }
    return begin;
}

/// A CSR or COO matrix. Its rows are called lines, since they may be a CSC matrix's columns.
template <class T>
struct SparseView {
    explicit SparseView(const waveblas_sparse_matrix& a)
        : values(static_cast<const T*>(a.values)),
          offsets(a.format == WAVEBLAS_CSR ? a.offsets : nullptr, a.indexing.offset_type,
                  a.indexing.base),
          line_indices(a.format == WAVEBLAS_COO ? a.row_indices : nullptr, a.indexing.index_type,
                       a.indexing.base),
          positions(a.col_indices, a.indexing.index_type, a.indexing.base),
          lines(a.rows),
          line_length(a.cols),
          known_entries(a.entries) {}

    [[nodiscard]] __device__ int64_t entries() const {
        return known_entries != WAVEBLAS_UNKNOWN_ENTRIES ? known_entries : offsets[lines];
    }

    [[nodiscard]] __device__ int64_t line_of(int64_t entry) const {
        if (line_indices.exists()) return line_indices[entry];
        return partition_point<int64_t>(0, lines - 1,
                                        [&](int64_t line) { return offsets[line + 1] <= entry; });
    }

    const T* values;
    IndexArray offsets;
    IndexArray line_indices;
    IndexArray positions;
    int64_t lines;
    int64_t line_length;
    int64_t known_entries;
};

}  // namespace waveblas
