#include "rocsparse-routines.hpp"

namespace waveblas::compat::rocsparse {

rocsparse_status adapters::gemmi(const Call& call, rocsparse_operation trans_A,
                                 rocsparse_operation trans_B, int64_t m, int64_t n, int64_t k,
                                 int64_t nnz, Scalar alpha, Array A, int64_t lda,
                                 rocsparse_mat_descr descr, Array csr_val, Indices csr_row_ptr,
                                 Indices csr_col_ind, Scalar beta, Array C, int64_t ldc) {
    call.trace(Typed{C.type, "gemmi"}, trans_A, trans_B, m, n, k, nnz, alpha, A, lda, descr,
               csr_val, csr_row_ptr, csr_col_ind, beta, C, ldc);
    if (any_invalid(trans_A, trans_B)) return rocsparse_status_invalid_value;
    if (any_negative(m, n, k, nnz)) return rocsparse_status_invalid_size;
    if (m == 0 || n == 0) return rocsparse_status_success;
    if (trans_A != rocsparse_operation_none || trans_B != rocsparse_operation_transpose) {
        return rocsparse_status_not_implemented;
    }
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    if (!descr->is_general()) return rocsparse_status_not_implemented;
    if (any_missing(k, alpha.data, A.data)) return rocsparse_status_invalid_pointer;
    if (lda < m) return rocsparse_status_invalid_size;
    if (any_missing(nnz, csr_val.data, csr_col_ind.data) ||
        any_null(csr_row_ptr.data, beta.data, C.data)) {
        return rocsparse_status_invalid_pointer;
    }
    if (ldc < m) return rocsparse_status_invalid_size;

    // The transpose of an n x k CSR matrix is the same arrays as a k x n CSC matrix.
    const waveblas_type type = C.native();
    return call.status(
        waveblas_gemmi(call.native(), k > 0 ? call.scalar(alpha) : waveblas_real(0),
                       waveblas_col_major(type, A.data, m, k, lda),
                       waveblas_csc(type, k, n, nnz, csr_row_ptr.data, csr_col_ind.data,
                                    csr_val.data, indexing(csr_row_ptr, csr_col_ind, descr->base)),
                       call.scalar(beta), waveblas_col_major(type, C.data, m, n, ldc)));
}

}  // namespace waveblas::compat::rocsparse
