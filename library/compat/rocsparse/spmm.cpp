// csrmm and spmm.
#include "rocsparse-routines.hpp"
#include "rocsparse/views.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// `a` has its operation applied. It gives every size but the columns of `c`.
rocsparse_status multiply(const Call& call, waveblas_scalar alpha, const waveblas_sparse_matrix& a,
                          rocsparse_operation op_b, const Dense& b, Scalar beta, const Dense& c) {
    return call.status(waveblas_spmm(call.native(), alpha, a, operand(op_b, b, a.cols, c.cols),
                                     call.scalar(beta),
                                     operand(rocsparse_operation_none, c, a.rows, c.cols)));
}

bool suits(rocsparse_spmm_alg alg, rocsparse_format format) {
    switch (alg) {
        case rocsparse_spmm_alg_default: return true;
        case rocsparse_spmm_alg_coo_segmented:
        case rocsparse_spmm_alg_coo_atomic:
        case rocsparse_spmm_alg_coo_segmented_atomic: return format == rocsparse_format_coo;
        case rocsparse_spmm_alg_csr:
        case rocsparse_spmm_alg_csr_row_split:
        case rocsparse_spmm_alg_csr_nnz_split:
        case rocsparse_spmm_alg_csr_merge_path: return format != rocsparse_format_coo;
        default: return false;
    }
}

/// One input may be shared, and the other has as many members as the output.
bool batch_counts_agree(int a, int b, int c) {
    return (a == c && (b == c || b == 1)) || (a == 1 && b == c);
}

}  // namespace

rocsparse_status adapters::csrmm(const Call& call, rocsparse_operation trans_A,
                                 rocsparse_operation trans_B, int64_t m, int64_t n, int64_t k,
                                 int64_t nnz, Scalar alpha, rocsparse_mat_descr descr,
                                 Array csr_val, Indices csr_row_ptr, Indices csr_col_ind, Array B,
                                 int64_t ldb, Scalar beta, Array C, int64_t ldc) {
    call.trace(Typed{C.type, "csrmm"}, trans_A, trans_B, m, n, k, nnz, alpha, descr, csr_val,
               csr_row_ptr, csr_col_ind, B, ldb, beta, C, ldc);
    if (any_invalid(trans_A, trans_B)) return rocsparse_status_invalid_value;
    if (any_negative(m, n, k, nnz)) return rocsparse_status_invalid_size;
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    if (!descr->is_general()) return rocsparse_status_not_implemented;
    if (!descr->is_sorted()) return rocsparse_status_requires_sorted_storage;
    if (any_missing(nnz, csr_val.data, csr_col_ind.data) || any_missing(m, csr_row_ptr.data)) {
        return rocsparse_status_invalid_pointer;
    }

    const auto a = apply(trans_A, view(rocsparse_format_csr, m, k, nnz, csr_val, csr_row_ptr,
                                       csr_col_ind, descr->base));
    const Dense c{a.rows, n, ldc, C, rocsparse_order_column};
    if (is_empty(c)) return rocsparse_status_success;
    if (a.cols == 0) {
        if (any_null(C.data, beta.data)) return rocsparse_status_invalid_pointer;
        const Dense no_rows{0, n, 1, B, rocsparse_order_column};
        return multiply(call, waveblas_real(0), a, rocsparse_operation_none, no_rows, beta, c);
    }
    if (call.changes_nothing(alpha, beta)) return rocsparse_status_success;
    if (any_null(alpha.data, B.data)) return rocsparse_status_invalid_pointer;
    if (ldb < 0) return rocsparse_status_invalid_size;
    if (any_null(beta.data, C.data)) return rocsparse_status_invalid_pointer;
    const Dense b = trans_B == rocsparse_operation_none
                        ? Dense{a.cols, n, ldb, B, rocsparse_order_column}
                        : Dense{n, a.cols, ldb, B, rocsparse_order_column};
    if (ld_is_short(c) || ld_is_short(b)) return rocsparse_status_invalid_size;
    return multiply(call, call.scalar(alpha), a, trans_B, b, beta, c);
}

rocsparse_status adapters::spmm(const Call& call, rocsparse_operation trans_A,
                                rocsparse_operation trans_B, const void* alpha,
                                rocsparse_const_spmat_descr mat_A,
                                rocsparse_const_dnmat_descr mat_B, const void* beta,
                                rocsparse_dnmat_descr mat_C, rocsparse_datatype compute_type,
                                rocsparse_spmm_alg alg, rocsparse_spmm_stage stage,
                                size_t* buffer_size, void* temp_buffer) {
    call.trace("rocsparse_spmm", trans_A, trans_B, alpha, mat_A, mat_B, beta, mat_C, compute_type,
               alg, stage, buffer_size, temp_buffer);
    if (any_invalid(trans_A, trans_B)) return rocsparse_status_invalid_value;
    if (any_null(alpha, mat_A, mat_B, beta, mat_C)) return rocsparse_status_invalid_pointer;
    if (!is_valid(compute_type)) return rocsparse_status_invalid_value;
    if (compute_type != mat_C->values.type) return rocsparse_status_not_implemented;
    if (any_invalid(alg, stage)) return rocsparse_status_invalid_value;
    const bool asks_size = stage == rocsparse_spmm_stage_buffer_size;
    if (buffer_size == nullptr && (asks_size || temp_buffer == nullptr)) {
        return rocsparse_status_invalid_pointer;
    }
    if (!has_supported_indices(*mat_A) || mat_A->values.type != mat_B->values.type ||
        !can_sum(mat_A->values.type, compute_type) || mat_A->attributes.implies_entries()) {
        return rocsparse_status_not_implemented;
    }
    if (!suits(alg, mat_A->format)) return rocsparse_status_invalid_value;
    if (asks_size) return answer(out(buffer_size, token_buffer_size));
    if (stage == rocsparse_spmm_stage_preprocess) return rocsparse_status_success;
    if (!batch_counts_agree(mat_A->batch_count, mat_B->batch_count, mat_C->batch_count)) {
        return rocsparse_status_invalid_value;
    }

    auto a = apply(trans_A, view(*mat_A));
    if (!covers(trans_B, *mat_B, a.cols, mat_C->cols) || mat_C->rows < a.rows)
        return rocsparse_status_invalid_size;
    if (mat_A->batch_count > 1) {
        a = waveblas_sparse_batched(a, mat_A->batch_count, mat_A->offsets_batch_stride,
                                    mat_A->entries_batch_stride, mat_A->entries_batch_stride);
    }
    return multiply(call, call.scalar({alpha, compute_type}), a, trans_B, *mat_B,
                    {beta, compute_type}, *mat_C);
}

}  // namespace waveblas::compat::rocsparse
