// The arrays that hold a sparse matrix's entries, as the sorts and conversions see them.
#pragma once

#include "device/index_buffer.hpp"
#include "device/value_words.hpp"
#include "runtime/context.hpp"

namespace waveblas {

struct Entries {
    IndexBuffer keys;      ///< The index to sort by.
    IndexBuffer partners;  ///< The other index, or none.
    void* values = nullptr;
    /// If there are any, the keys and values, but not the partners, start at the first offset.
    IndexArray offsets = IndexBuffer();

    /// Those of a CSR or COO matrix, keyed by column.
    static Entries of(const waveblas_sparse_matrix& a) {
        return {IndexBuffer::cols_of(a), IndexBuffer::rows_of(a), const_cast<void*>(a.values),
                IndexBuffer::offsets_of(a)};
    }

    /// The same entries of a COO matrix, keyed by their other index.
    [[nodiscard]] Entries transposed() const { return {partners, keys, values}; }

    [[nodiscard]] __device__ int64_t origin() const { return offsets.exists() ? offsets[0] : 0; }
};

/// Copies `count` entries to the start of `to`'s arrays, in their types and base. Partners are
/// copied if both have them.
void copy_entries(const Context& context, const Entries& from, int64_t count, ValueWords words,
                  const Entries& to);

}  // namespace waveblas
