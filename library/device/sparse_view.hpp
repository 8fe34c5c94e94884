// Sparse storage, as a kernel sees it.
#pragma once

#include <waveblas/waveblas.h>

#include "api/formats.hpp"
#include "device/streaming.hpp"
#include "device/strided.hpp"
#include "runtime/integers.hpp"

namespace waveblas {

/// Part of an IndexArray, for an inner loop. Its elements, less `zero`, must fit an `Int`.
template <class Int>
struct Indices {
    using Unsigned = std::make_unsigned_t<Int>;

    __device__ Int operator[](Int i) const {
        return read(i, [](const uint32_t& word) { return word; });
    }

    [[nodiscard]] __device__ Int load_once(Int i) const {
        return read(i, [](const uint32_t& word) { return waveblas::load_once(word); });
    }

    [[nodiscard]] __device__ Indices from(Int i) const {
        return {low_words.from(i), is_wide, zero};
    }
    [[nodiscard]] __device__ Indices counted_from(Int stored) const {
        return {low_words, is_wide, static_cast<Unsigned>(stored)};
    }

    template <class Load>
    [[nodiscard]] __device__ Int read(Int i, Load load) const {
        const uint32_t* const words = &low_words[i];
        Unsigned stored = load(words[0]);
        if constexpr (sizeof(Int) > sizeof(uint32_t))
            stored |= Unsigned{is_wide ? load(words[1]) : 0} << 32;
        return static_cast<Int>(stored - zero);
    }

    Strided<const uint32_t, Int> low_words;
    bool is_wide;
    Unsigned zero;
};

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

    /// The array's tail, from element `i`.
    [[nodiscard]] __device__ IndexArray from(int64_t i) const {
        IndexArray tail = *this;
        tail.words_ += i << words_log2_;
        return tail;
    }

    /// The element as stored, base included. A 32-bit `Int` is for values known to fit it.
    template <class Int>
    [[nodiscard]] __device__ Int stored(int64_t i) const {
        const uint32_t* word = words() + (i << words_log2_);
        if constexpr (sizeof(Int) == sizeof(uint32_t)) {
            return word[0];
        } else {
            return static_cast<Int>(word[0] | uint64_t{words_log2_ != 0 ? word[1] : 0} << 32);
        }
    }

    /// The element, counted from zero.
    __device__ int64_t operator[](int64_t i) const { return stored<int64_t>(i) - base_; }

    /// The same, for a small `i`. A 32-bit `Int` takes the low word.
    template <class Int>
    [[nodiscard]] __device__ Int at(int i) const {
        if constexpr (sizeof(Int) == sizeof(uint32_t)) {
            return words()[static_cast<unsigned>(i) << words_log2_] - base_;
        } else {
            return (*this)[i];
        }
    }

    /// The elements from `i` on, as stored.
    template <class Int>
    [[nodiscard]] __device__ Indices<Int> tail(int64_t i) const {
        return {{words_ + (i << words_log2_), 1 << words_log2_}, words_log2_ != 0, 0};
    }

    __device__ void prefetch(int64_t i) const { platform::prefetch(words_ + (i << words_log2_)); }

    /// The element as stored, even if it is negative.
    [[nodiscard]] __device__ int64_t untrusted(int64_t i) const {
        return words_log2_ != 0 ? stored<int64_t>(i) : stored<int32_t>(i);
    }

private:
    [[nodiscard]] __device__ const uint32_t* words() const {
        return platform::in_device_memory(words_);
    }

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
          offsets(compresses_rows(a) ? a.offsets : nullptr, a.indexing.offset_type,
                  a.indexing.base),
          line_indices(is_coordinate(a) ? a.row_indices : nullptr, a.indexing.index_type,
                       a.indexing.base),
          positions(a.col_indices, a.indexing.index_type, a.indexing.base),
          lines(a.rows),
          line_length(a.cols),
          coo_entries(a.entries) {}

    /// Not zero in a slice of a larger matrix's lines.
    [[nodiscard]] __device__ int64_t first_entry() const {
        return offsets.exists() ? offsets[0] : 0;
    }

    [[nodiscard]] __device__ int64_t end_entry() const {
        return offsets.exists() ? offsets[lines] : coo_entries;
    }

    /// No more than there are, nor than the caller said, if that count is wrong.
    [[nodiscard]] __device__ int64_t entries_within(int64_t room) const {
        return at_most(room, end_entry() - first_entry());
    }

    __device__ void prefetch(int64_t entry) const {
        positions.prefetch(entry);
        platform::prefetch(values + entry);
    }

    /// In CSR, given the line of an entry shortly before this one.
    [[nodiscard]] __device__ int64_t line_of(int64_t entry, int64_t earlier) const {
        const auto precedes = [&](int64_t line) { return offsets[line + 1] <= entry; };
        int64_t begin = earlier;
        int64_t end = earlier;
        for (int64_t leap = 1; end < lines - 1 && precedes(end); leap *= 2) {
            begin = end + 1;
            end = at_most(lines - 1, end + leap);
        }
        return partition_point(begin, end, precedes);
    }

    const T* values;
    IndexArray offsets;
    IndexArray line_indices;
    IndexArray positions;
    int64_t lines;
    int64_t line_length;
    int64_t coo_entries;
};

}  // namespace waveblas
