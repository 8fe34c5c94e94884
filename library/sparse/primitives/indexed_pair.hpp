// What the fronts of scatter, gather, sparse_axpy and sparse_dot share.
#pragma once

#include "api/call_description.hpp"
#include "api/checks.hpp"

namespace waveblas {

/// A sparse vector, and the dense one that its indices point into.
struct IndexedPair {
    waveblas_sparse_vector x;
    waveblas_vector y;

    /// Checks everything but the pointers.
    void check_views(Accepts in_x = {}, Accepts in_y = {}) const;

    /// Checks the pointers and, in checking mode, the indices. Returns whether there is any entry.
    bool check_entries(Context& context) const;

    /// A caller who does not know how long `y` is gives it all the size that i32 indices can reach.
    [[nodiscard]] bool knows_size() const {
        return x.indexing.index_type == WAVEBLAS_I64 || y.size < INT32_MAX;
    }

    enum class Output : uint8_t { y, values };
    void check_indices_apart(Output output) const;
    /// Checks that `y` overlaps neither array of `x`.
    void check_y_apart() const;
    [[nodiscard]] bool values_overlap_y() const;

    [[nodiscard]] int64_t value_bytes() const { return x.entries * type_info(x.type).size; }

    [[nodiscard]] CallDescription describe(const Context& context, const char* routine) const;
};

}  // namespace waveblas
