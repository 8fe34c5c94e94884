/* Handles and descriptors. SPDX-License-Identifier: MIT */
#ifndef ROCSPARSE_AUXILIARY_H
#define ROCSPARSE_AUXILIARY_H

#include "rocsparse-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A handle belongs to the current device, and starts on the null stream with scalars on the host.
 * It reads the ROCSPARSE_ environment variables.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_handle(rocsparse_handle* handle);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_handle(rocsparse_handle handle);

ROCSPARSE_EXPORT const char* rocsparse_get_status_name(rocsparse_status status);
ROCSPARSE_EXPORT const char* rocsparse_get_status_description(rocsparse_status status);

ROCSPARSE_EXPORT rocsparse_status rocsparse_set_stream(rocsparse_handle handle, hipStream_t stream);
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_stream(rocsparse_handle handle,
                                                       hipStream_t* stream);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_pointer_mode(rocsparse_handle handle,
                                                             rocsparse_pointer_mode pointer_mode);
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_pointer_mode(rocsparse_handle handle,
                                                             rocsparse_pointer_mode* pointer_mode);

/** The version is `major * 100000 + minor * 100 + patch`. `rev` needs room for 64 characters. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_version(rocsparse_handle handle, int* version);
ROCSPARSE_EXPORT rocsparse_status rocsparse_get_git_rev(rocsparse_handle handle, char* rev);

/* How to read a matrix. The defaults, which getters also give for null, are general, lower,
 * non-unit, base zero and sorted.
 */

ROCSPARSE_EXPORT rocsparse_status rocsparse_create_mat_descr(rocsparse_mat_descr* descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_copy_mat_descr(rocsparse_mat_descr dest,
                                                           rocsparse_mat_descr src);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_mat_descr(rocsparse_mat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_mat_index_base(rocsparse_mat_descr descr,
                                                               rocsparse_index_base base);
ROCSPARSE_EXPORT rocsparse_index_base rocsparse_get_mat_index_base(rocsparse_mat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_mat_type(rocsparse_mat_descr descr,
                                                         rocsparse_matrix_type type);
ROCSPARSE_EXPORT rocsparse_matrix_type rocsparse_get_mat_type(rocsparse_mat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_mat_fill_mode(rocsparse_mat_descr descr,
                                                              rocsparse_fill_mode fill_mode);
ROCSPARSE_EXPORT rocsparse_fill_mode rocsparse_get_mat_fill_mode(rocsparse_mat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_set_mat_diag_type(rocsparse_mat_descr descr,
                                                              rocsparse_diag_type diag_type);
ROCSPARSE_EXPORT rocsparse_diag_type rocsparse_get_mat_diag_type(rocsparse_mat_descr descr);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_set_mat_storage_mode(rocsparse_mat_descr descr, rocsparse_storage_mode storage_mode);
ROCSPARSE_EXPORT rocsparse_storage_mode rocsparse_get_mat_storage_mode(rocsparse_mat_descr descr);

/* What an analysis has learnt about a matrix. */

ROCSPARSE_EXPORT rocsparse_status rocsparse_create_mat_info(rocsparse_mat_info* info);
ROCSPARSE_EXPORT rocsparse_status rocsparse_copy_mat_info(rocsparse_mat_info dest,
                                                          rocsparse_mat_info src);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_mat_info(rocsparse_mat_info info);

/* A matrix in ELL with an overflow in COO, which owns its arrays. csr2hyb fills it. */

ROCSPARSE_EXPORT rocsparse_status rocsparse_create_hyb_mat(rocsparse_hyb_mat* hyb);
ROCSPARSE_EXPORT rocsparse_status rocsparse_copy_hyb_mat(rocsparse_hyb_mat dest,
                                                         rocsparse_hyb_mat src);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_hyb_mat(rocsparse_hyb_mat hyb);

/* What the stages of extract and of sparse_to_sparse share. */

ROCSPARSE_EXPORT rocsparse_status rocsparse_create_extract_descr(rocsparse_extract_descr* descr,
                                                                 rocsparse_const_spmat_descr source,
                                                                 rocsparse_spmat_descr target,
                                                                 rocsparse_extract_alg alg);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_extract_descr(rocsparse_extract_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_sparse_to_sparse_descr(
    rocsparse_sparse_to_sparse_descr* descr, rocsparse_const_spmat_descr source,
    rocsparse_spmat_descr target, rocsparse_sparse_to_sparse_alg alg);
/** Allows the conversions between COO and CSC. */
ROCSPARSE_EXPORT rocsparse_status
rocsparse_sparse_to_sparse_permissive(rocsparse_sparse_to_sparse_descr descr);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_destroy_sparse_to_sparse_descr(rocsparse_sparse_to_sparse_descr descr);

/* Sparse vectors. Like all the descriptors below, these borrow the caller's device arrays. */

ROCSPARSE_EXPORT rocsparse_status rocsparse_create_spvec_descr(
    rocsparse_spvec_descr* descr, int64_t size, int64_t nnz, void* indices, void* values,
    rocsparse_indextype idx_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_spvec_descr(
    rocsparse_const_spvec_descr* descr, int64_t size, int64_t nnz, const void* indices,
    const void* values, rocsparse_indextype idx_type, rocsparse_index_base idx_base,
    rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_spvec_descr(rocsparse_const_spvec_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spvec_get(rocsparse_spvec_descr descr, int64_t* size,
                                                      int64_t* nnz, void** indices, void** values,
                                                      rocsparse_indextype* idx_type,
                                                      rocsparse_index_base* idx_base,
                                                      rocsparse_datatype* data_type);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_const_spvec_get(rocsparse_const_spvec_descr descr, int64_t* size, int64_t* nnz,
                          const void** indices, const void** values, rocsparse_indextype* idx_type,
                          rocsparse_index_base* idx_base, rocsparse_datatype* data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spvec_get_index_base(rocsparse_const_spvec_descr descr,
                                                                 rocsparse_index_base* idx_base);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spvec_get_values(rocsparse_spvec_descr descr,
                                                             void** values);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_const_spvec_get_values(rocsparse_const_spvec_descr descr, const void** values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spvec_set_values(rocsparse_spvec_descr descr,
                                                             void* values);

/* Sparse matrices. */

ROCSPARSE_EXPORT rocsparse_status rocsparse_create_coo_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* coo_row_ind,
    void* coo_col_ind, void* coo_val, rocsparse_indextype idx_type, rocsparse_index_base idx_base,
    rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_coo_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    const void* coo_row_ind, const void* coo_col_ind, const void* coo_val,
    rocsparse_indextype idx_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_csr_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csr_row_ptr,
    void* csr_col_ind, void* csr_val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);
/* For hipSPARSE, which may give the offsets later if there are no entries. The name is upstream's.
 */
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_csr_descr_SWDEV_453599(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csr_row_ptr,
    void* csr_col_ind, void* csr_val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_csr_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    const void* csr_row_ptr, const void* csr_col_ind, const void* csr_val,
    rocsparse_indextype row_ptr_type, rocsparse_indextype col_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_csc_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csc_col_ptr,
    void* csc_row_ind, void* csc_val, rocsparse_indextype col_ptr_type,
    rocsparse_indextype row_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_csc_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    const void* csc_col_ptr, const void* csc_row_ind, const void* csc_val,
    rocsparse_indextype col_ptr_type, rocsparse_indextype row_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_spmat_descr(rocsparse_const_spmat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_get(rocsparse_spmat_descr descr, int64_t* rows,
                                                    int64_t* cols, int64_t* nnz, void** coo_row_ind,
                                                    void** coo_col_ind, void** coo_val,
                                                    rocsparse_indextype* idx_type,
                                                    rocsparse_index_base* idx_base,
                                                    rocsparse_datatype* data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_coo_get(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    const void** coo_row_ind, const void** coo_col_ind, const void** coo_val,
    rocsparse_indextype* idx_type, rocsparse_index_base* idx_base, rocsparse_datatype* data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr_get(rocsparse_spmat_descr descr, int64_t* rows,
                                                    int64_t* cols, int64_t* nnz, void** csr_row_ptr,
                                                    void** csr_col_ind, void** csr_val,
                                                    rocsparse_indextype* row_ptr_type,
                                                    rocsparse_indextype* col_ind_type,
                                                    rocsparse_index_base* idx_base,
                                                    rocsparse_datatype* data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_csr_get(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    const void** csr_row_ptr, const void** csr_col_ind, const void** csr_val,
    rocsparse_indextype* row_ptr_type, rocsparse_indextype* col_ind_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csc_get(rocsparse_spmat_descr descr, int64_t* rows,
                                                    int64_t* cols, int64_t* nnz, void** csc_col_ptr,
                                                    void** csc_row_ind, void** csc_val,
                                                    rocsparse_indextype* col_ptr_type,
                                                    rocsparse_indextype* row_ind_type,
                                                    rocsparse_index_base* idx_base,
                                                    rocsparse_datatype* data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_csc_get(
    rocsparse_const_spmat_descr descr, int64_t* rows, int64_t* cols, int64_t* nnz,
    const void** csc_col_ptr, const void** csc_row_ind, const void** csc_val,
    rocsparse_indextype* col_ptr_type, rocsparse_indextype* row_ind_type,
    rocsparse_index_base* idx_base, rocsparse_datatype* data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_set_pointers(rocsparse_spmat_descr descr,
                                                             void* coo_row_ind, void* coo_col_ind,
                                                             void* coo_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csr_set_pointers(rocsparse_spmat_descr descr,
                                                             void* csr_row_ptr, void* csr_col_ind,
                                                             void* csr_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csc_set_pointers(rocsparse_spmat_descr descr,
                                                             void* csc_col_ptr, void* csc_row_ind,
                                                             void* csc_val);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_size(rocsparse_const_spmat_descr descr,
                                                           int64_t* rows, int64_t* cols,
                                                           int64_t* nnz);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_format(rocsparse_const_spmat_descr descr,
                                                             rocsparse_format* format);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_index_base(rocsparse_const_spmat_descr descr,
                                                                 rocsparse_index_base* idx_base);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_values(rocsparse_spmat_descr descr,
                                                             void** values);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_const_spmat_get_values(rocsparse_const_spmat_descr descr, const void** values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_values(rocsparse_spmat_descr descr,
                                                             void* values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_nnz(rocsparse_const_spmat_descr descr,
                                                          int64_t* nnz);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_nnz(rocsparse_spmat_descr descr, int64_t nnz);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_spmat_get_strided_batch(rocsparse_const_spmat_descr descr, rocsparse_int* batch_count);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_strided_batch(rocsparse_spmat_descr descr,
                                                                    rocsparse_int batch_count);
ROCSPARSE_EXPORT rocsparse_status rocsparse_coo_set_strided_batch(rocsparse_spmat_descr descr,
                                                                  rocsparse_int batch_count,
                                                                  int64_t batch_stride);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_csr_set_strided_batch(rocsparse_spmat_descr descr, rocsparse_int batch_count,
                                int64_t offsets_batch_stride, int64_t columns_values_batch_stride);
ROCSPARSE_EXPORT rocsparse_status rocsparse_csc_set_strided_batch(rocsparse_spmat_descr descr,
                                                                  rocsparse_int batch_count,
                                                                  int64_t offsets_batch_stride,
                                                                  int64_t rows_values_batch_stride);

/** `data` is the attribute's enum. */
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_get_attribute(rocsparse_const_spmat_descr descr,
                                                                rocsparse_spmat_attribute attribute,
                                                                void* data, size_t data_size);
ROCSPARSE_EXPORT rocsparse_status rocsparse_spmat_set_attribute(rocsparse_spmat_descr descr,
                                                                rocsparse_spmat_attribute attribute,
                                                                const void* data, size_t data_size);

/* Dense vectors. */

ROCSPARSE_EXPORT rocsparse_status rocsparse_create_dnvec_descr(rocsparse_dnvec_descr* descr,
                                                               int64_t size, void* values,
                                                               rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_create_const_dnvec_descr(rocsparse_const_dnvec_descr* descr, int64_t size,
                                   const void* values, rocsparse_datatype data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_dnvec_descr(rocsparse_const_dnvec_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_get(rocsparse_dnvec_descr descr, int64_t* size,
                                                      void** values, rocsparse_datatype* data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_dnvec_get(rocsparse_const_dnvec_descr descr,
                                                            int64_t* size, const void** values,
                                                            rocsparse_datatype* data_type);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_get_values(rocsparse_dnvec_descr descr,
                                                             void** values);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_const_dnvec_get_values(rocsparse_const_dnvec_descr descr, const void** values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnvec_set_values(rocsparse_dnvec_descr descr,
                                                             void* values);

/* Dense matrices. */

ROCSPARSE_EXPORT rocsparse_status rocsparse_create_dnmat_descr(rocsparse_dnmat_descr* descr,
                                                               int64_t rows, int64_t cols,
                                                               int64_t ld, void* values,
                                                               rocsparse_datatype data_type,
                                                               rocsparse_order order);
ROCSPARSE_EXPORT rocsparse_status rocsparse_create_const_dnmat_descr(
    rocsparse_const_dnmat_descr* descr, int64_t rows, int64_t cols, int64_t ld, const void* values,
    rocsparse_datatype data_type, rocsparse_order order);
ROCSPARSE_EXPORT rocsparse_status rocsparse_destroy_dnmat_descr(rocsparse_const_dnmat_descr descr);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_get(rocsparse_dnmat_descr descr, int64_t* rows,
                                                      int64_t* cols, int64_t* ld, void** values,
                                                      rocsparse_datatype* data_type,
                                                      rocsparse_order* order);
ROCSPARSE_EXPORT rocsparse_status rocsparse_const_dnmat_get(rocsparse_const_dnmat_descr descr,
                                                            int64_t* rows, int64_t* cols,
                                                            int64_t* ld, const void** values,
                                                            rocsparse_datatype* data_type,
                                                            rocsparse_order* order);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_get_values(rocsparse_dnmat_descr descr,
                                                             void** values);
ROCSPARSE_EXPORT rocsparse_status
rocsparse_const_dnmat_get_values(rocsparse_const_dnmat_descr descr, const void** values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_set_values(rocsparse_dnmat_descr descr,
                                                             void* values);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_get_strided_batch(
    rocsparse_const_dnmat_descr descr, rocsparse_int* batch_count, int64_t* batch_stride);
ROCSPARSE_EXPORT rocsparse_status rocsparse_dnmat_set_strided_batch(rocsparse_dnmat_descr descr,
                                                                    rocsparse_int batch_count,
                                                                    int64_t batch_stride);

#ifdef __cplusplus
}
#endif

#endif
