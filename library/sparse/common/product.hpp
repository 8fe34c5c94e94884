// What the fronts of the products of a sparse and a dense matrix share.
#pragma once

#include "core/scalar.hpp"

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
};

/// What the caller knows the operands by.
struct ProductNames {
    const char* sparse;
    const char* dense;
    const char* output;
    bool transposed = false;
};

/// Checks the pointers that the product needs, that no input overlaps `c` and, in checking mode,
/// its indices.
void check_data(Context& context, const SparseProduct& product, const ProductNames& names);

}  // namespace waveblas
