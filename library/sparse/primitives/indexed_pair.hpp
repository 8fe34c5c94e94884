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

    /// For a routine that writes `y`: checks that it overlaps neither array of `x`.
    void check_y_apart() const;
    /// For a routine that writes the values of `x`: checks that they overlap nothing else.
    void check_values_apart() const;

    [[nodiscard]] CallDescription describe(const Context& context, const char* routine) const;
};

}  // namespace waveblas
