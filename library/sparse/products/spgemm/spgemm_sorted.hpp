// What the kernels for sorted rows share. They hope that each row rises strictly and is not too
// long, and that a given pattern is the one that they would write. If not, they open the gate.
#pragma once

#include "sparse/products/spgemm/spgemm_tuning.hpp"
#include "sparse/products/spgemm/spgemm_values.hpp"

namespace waveblas {

template <class T>
struct SortedTask : SparseResult<T> {
    int64_t* counts;  ///< To set, or null.
    bool writes_indices;
    bool writes_values;

    /// The factor of a term, or 0 if its values are not wanted.
    [[nodiscard]] __device__ Coefficient<T> factor(int term) const {
        return writes_values ? this->terms[term].factor.load() : Coefficient<T>{{}, true};
    }

    /// Returns false if the entry has another column.
    __device__ bool write(int64_t entry, int column, T value) const {
        if (writes_indices) this->columns.set(entry, column);
        if (writes_values) platform::in_device_memory(this->values)[entry] = value;
        return writes_indices || this->columns[entry] == column;
    }
};

}  // namespace waveblas
