#pragma once

#include "api/dispatch.hpp"
#include "sparse/primitives/product.hpp"

namespace waveblas {

/// `c = alpha * a * b + beta * c`, checked, with terms. Its batches are strided.
struct GemmiCall {
    Scalar alpha;
    waveblas_matrix a;
    waveblas_sparse_matrix b;
    Scalar beta;
    waveblas_matrix c;

    static GemmiCall transposing(const SparseProduct& product) {
        return {product.alpha, waveblas_transposed(product.b),
                waveblas_sparse_transposed(product.a), product.beta,
                waveblas_transposed(product.c)};
    }

    [[nodiscard]] SparseProduct transposed() const {
        return {alpha, waveblas_sparse_transposed(b), waveblas_transposed(a), beta,
                waveblas_transposed(c)};
    }

    template <class Body>
    void for_each_member(const Body& body) const {
        if (c.batch.count == 1) return body(*this);
        transposed().for_each_member(
            [&](const SparseProduct& member) { body(transposing(member)); });
    }
};

DispatchTable<GemmiCall> gemmi_table();

}  // namespace waveblas
