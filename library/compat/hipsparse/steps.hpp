// The functions of hipSPARSE that take more than one call of rocSPARSE, or none. They are in
// rocSPARSE's terms, and functions.txt forwards to them like any other.
#pragma once

#include <hipsparse/hipsparse.h>
#include <rocsparse/rocsparse.h>

namespace waveblas::compat::hipsparse {

/// Passes for a buffer or a scalar that is tested for null and never read.
inline char token[16];

rocsparse_status report_version(rocsparse_handle handle, int* version);
rocsparse_status report_revision(rocsparse_handle handle, char* rev);

// typed_steps.cpp

rocsparse_status report_sum_buffer(rocsparse_handle handle, int m, int n, const void* alpha,
                                   rocsparse_mat_descr descr_A, int nnz_A, const void* csr_val_A,
                                   const int* csr_row_ptr_A, const int* csr_col_ind_A,
                                   const void* beta, rocsparse_mat_descr descr_B, int nnz_B,
                                   const void* csr_val_B, const int* csr_row_ptr_B,
                                   const int* csr_col_ind_B, rocsparse_mat_descr descr_C,
                                   const void* csr_val_C, const int* csr_row_ptr_C,
                                   const int* csr_col_ind_C, size_t* buffer_size);

rocsparse_status count_product(rocsparse_handle handle, rocsparse_operation trans_A,
                               rocsparse_operation trans_B, int m, int n, int k,
                               rocsparse_mat_descr descr_A, int nnz_A, const int* csr_row_ptr_A,
                               const int* csr_col_ind_A, rocsparse_mat_descr descr_B, int nnz_B,
                               const int* csr_row_ptr_B, const int* csr_col_ind_B,
                               rocsparse_mat_descr descr_C, int* csr_row_ptr_C, int* nnz_C);

rocsparse_status form_product(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B, int m, int n,
    int k, rocsparse_mat_descr descr_A, int nnz_A, const void* csr_val_A, const int* csr_row_ptr_A,
    const int* csr_col_ind_A, rocsparse_mat_descr descr_B, int nnz_B, const void* csr_val_B,
    const int* csr_row_ptr_B, const int* csr_col_ind_B, rocsparse_mat_descr descr_C,
    void* csr_val_C, const int* csr_row_ptr_C, int* csr_col_ind_C, rocsparse_datatype type);

rocsparse_status report_transposition_buffer(rocsparse_handle handle, int m, int n, int nnz,
                                             const void* csr_val, const int* csr_row_ptr,
                                             const int* csr_col_ind, void* csc_val,
                                             int* csc_col_ptr, int* csc_row_ind,
                                             rocsparse_datatype type, rocsparse_action copy_values,
                                             rocsparse_index_base idx_base, size_t* buffer_size);

rocsparse_status transpose(rocsparse_handle handle, int m, int n, int nnz, const void* csr_val,
                           const int* csr_row_ptr, const int* csr_col_ind, void* csc_val,
                           int* csc_col_ptr, int* csc_row_ind, rocsparse_datatype type,
                           rocsparse_action copy_values, rocsparse_index_base idx_base,
                           void* temp_buffer);

// csru2csr.cpp

rocsparse_status create_permutation(csru2csrInfo_t* info);
rocsparse_status destroy_permutation(csru2csrInfo_t info);

rocsparse_status report_permutation_buffer(rocsparse_handle handle, int m, int n, int nnz,
                                           void* csr_val, const int* csr_row_ptr, int* csr_col_ind,
                                           csru2csrInfo_t info, size_t* buffer_size,
                                           rocsparse_datatype type);

rocsparse_status sort_rows(rocsparse_handle handle, int m, int n, int nnz,
                           rocsparse_mat_descr descr, void* csr_val, const int* csr_row_ptr,
                           int* csr_col_ind, csru2csrInfo_t info, void* buffer,
                           rocsparse_datatype type);

rocsparse_status unsort_rows(rocsparse_handle handle, int m, int n, int nnz,
                             rocsparse_mat_descr descr, void* csr_val, const int* csr_row_ptr,
                             int* csr_col_ind, csru2csrInfo_t info, void* buffer,
                             rocsparse_datatype type);

// spgemm.cpp

rocsparse_status create_product(hipsparseSpGEMMDescr_t* descr);
rocsparse_status destroy_product(hipsparseSpGEMMDescr_t descr);

rocsparse_status count_entries(rocsparse_handle handle, rocsparse_operation trans_A,
                               rocsparse_operation trans_B, const void* alpha,
                               rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr B,
                               const void* beta, rocsparse_spmat_descr C,
                               rocsparse_datatype compute_type, rocsparse_spgemm_alg alg,
                               hipsparseSpGEMMDescr_t descr, size_t* buffer_size1, void* buffer1);

rocsparse_status form_in_buffer(rocsparse_handle handle, rocsparse_operation trans_A,
                                rocsparse_operation trans_B, const void* alpha,
                                rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr B,
                                const void* beta, rocsparse_spmat_descr C,
                                rocsparse_datatype compute_type, rocsparse_spgemm_alg alg,
                                hipsparseSpGEMMDescr_t descr, size_t* buffer_size2, void* buffer2);

rocsparse_status copy_from_buffer(rocsparse_handle handle, rocsparse_operation trans_A,
                                  rocsparse_operation trans_B, const void* alpha,
                                  rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr B,
                                  const void* beta, rocsparse_spmat_descr C,
                                  rocsparse_datatype compute_type, rocsparse_spgemm_alg alg,
                                  hipsparseSpGEMMDescr_t descr);

rocsparse_status form_pattern_in_buffer(rocsparse_handle handle, rocsparse_operation trans_A,
                                        rocsparse_operation trans_B, rocsparse_const_spmat_descr A,
                                        rocsparse_const_spmat_descr B, rocsparse_spmat_descr C,
                                        rocsparse_spgemm_alg alg, hipsparseSpGEMMDescr_t descr,
                                        size_t* buffer_size2, void* buffer2, size_t* buffer_size3,
                                        void* buffer3, size_t* buffer_size4, void* buffer4);

rocsparse_status copy_pattern(rocsparse_handle handle, rocsparse_operation trans_A,
                              rocsparse_operation trans_B, rocsparse_const_spmat_descr A,
                              rocsparse_const_spmat_descr B, rocsparse_spmat_descr C,
                              rocsparse_spgemm_alg alg, hipsparseSpGEMMDescr_t descr,
                              size_t* buffer_size5, void* buffer5);

rocsparse_status form_values(rocsparse_handle handle, rocsparse_operation trans_A,
                             rocsparse_operation trans_B, const void* alpha,
                             rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr B,
                             const void* beta, rocsparse_spmat_descr C,
                             rocsparse_datatype compute_type, rocsparse_spgemm_alg alg,
                             hipsparseSpGEMMDescr_t descr);

}  // namespace waveblas::compat::hipsparse
