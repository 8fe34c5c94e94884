// What the fronts of the products of a sparse and a dense matrix share.
#pragma once

#include "api/scalar.hpp"

namespace waveblas {

/// `c = alpha * a * b + beta * c`, checked.
struct SparseProduct {
    Scalar alpha;
    waveblas_sparse_matrix a;
    waveblas_matrix b;
    Scalar beta;
    waveblas_matrix c;

    /// Whether `a` and `b` are read.
    [[nodiscard]] bool has_terms() const;
    /// Whether `c` is written.
    [[nodiscard]] bool has_work() const;
    [[nodiscard]] SparseProduct member(int64_t number) const;

    /// Copies the device scalars that lie in `c`.
    void read_scalars_first(const Context& context, Scratch& scratch);

    template <class Body>
    void for_each_member(const Body& body) const {
        if (c.batch.count == 1) return body(*this);
        for (int64_t number = 0; number < c.batch.count; ++number) body(member(number));
    }

    /// How many rows of `c` can have this much scratch memory for each element, and take no more
    /// than a member's operands do.
    [[nodiscard]] int64_t rows_within_budget(int bytes_per_element) const;
};

/// What the caller knows the operands by.
struct ProductNames {
    const char* sparse;
    const char* dense;
    const char* output;
    bool transposed = false;
};

/// Checks that the format takes the types, the pointers that the product needs, that no input
/// overlaps `c` and, in checking mode, its indices.
void check_data(Context& context, const SparseProduct& product, const ProductNames& names);

}  // namespace waveblas
