// What the routines that are a product of two matrices share.
#pragma once

#include "rocblas/call.hpp"

namespace waveblas::compat::rocblas {

/// gemm is gemm_ex with C for D.
struct Gemm {
    rocblas_operation transA, transB;
    int64_t m, n, k;
    Scalar alpha;
    Matrix A, B;
    Scalar beta;
    Matrix C, D;
    Batch batch;
    /// As stored. That of D is that of C too.
    uint32_t a_structure = 0, b_structure = 0, d_structure = 0;
    decltype(&waveblas_gemm) native = waveblas_gemm;

    [[nodiscard]] rocblas_status check_shapes() const;
    [[nodiscard]] bool is_empty() const { return m == 0 || n == 0 || batch.count == 0; }
    [[nodiscard]] bool lacks_scalar() const {
        return beta.data == nullptr || (alpha.data == nullptr && k > 0);
    }
    [[nodiscard]] bool lacks_factor() const { return k > 0 && any_null(A.data, B.data); }
    /// For a call whose D need not be C.
    [[nodiscard]] bool lacks_pointer(const Call& call) const;
};

/// Checks and makes a call whose D is C.
rocblas_status update_with_product(const Call& call, const Gemm& g);

/// Makes a call that has passed its checks.
rocblas_status multiply(const Call& call, const Gemm& g);

}  // namespace waveblas::compat::rocblas
