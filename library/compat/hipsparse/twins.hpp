// hipSPARSE's enumerators and rocSPARSE's. An enum that is not here has rocSPARSE's numbers.
#pragma once

#include <hipsparse/hipsparse.h>
#include <rocsparse/rocsparse.h>

#include "common/twins.hpp"

namespace waveblas::compat {

template <>
inline constexpr auto twins<hipsparseOperation_t> = std::array{
    std::pair{HIPSPARSE_OPERATION_NON_TRANSPOSE, rocsparse_operation_none},
    std::pair{HIPSPARSE_OPERATION_TRANSPOSE, rocsparse_operation_transpose},
    std::pair{HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE, rocsparse_operation_conjugate_transpose}};

template <>
inline constexpr auto twins<hipsparsePointerMode_t> =
    std::array{std::pair{HIPSPARSE_POINTER_MODE_HOST, rocsparse_pointer_mode_host},
               std::pair{HIPSPARSE_POINTER_MODE_DEVICE, rocsparse_pointer_mode_device}};

template <>
inline constexpr auto twins<hipsparseAction_t> =
    std::array{std::pair{HIPSPARSE_ACTION_SYMBOLIC, rocsparse_action_symbolic},
               std::pair{HIPSPARSE_ACTION_NUMERIC, rocsparse_action_numeric}};

template <>
inline constexpr auto twins<hipsparseMatrixType_t> =
    std::array{std::pair{HIPSPARSE_MATRIX_TYPE_GENERAL, rocsparse_matrix_type_general},
               std::pair{HIPSPARSE_MATRIX_TYPE_SYMMETRIC, rocsparse_matrix_type_symmetric},
               std::pair{HIPSPARSE_MATRIX_TYPE_HERMITIAN, rocsparse_matrix_type_hermitian},
               std::pair{HIPSPARSE_MATRIX_TYPE_TRIANGULAR, rocsparse_matrix_type_triangular}};

template <>
inline constexpr auto twins<hipsparseFillMode_t> =
    std::array{std::pair{HIPSPARSE_FILL_MODE_LOWER, rocsparse_fill_mode_lower},
               std::pair{HIPSPARSE_FILL_MODE_UPPER, rocsparse_fill_mode_upper}};

template <>
inline constexpr auto twins<hipsparseDiagType_t> =
    std::array{std::pair{HIPSPARSE_DIAG_TYPE_NON_UNIT, rocsparse_diag_type_non_unit},
               std::pair{HIPSPARSE_DIAG_TYPE_UNIT, rocsparse_diag_type_unit}};

template <>
inline constexpr auto twins<hipsparseIndexBase_t> =
    std::array{std::pair{HIPSPARSE_INDEX_BASE_ZERO, rocsparse_index_base_zero},
               std::pair{HIPSPARSE_INDEX_BASE_ONE, rocsparse_index_base_one}};

template <>
inline constexpr auto twins<hipsparseIndexType_t> =
    std::array{std::pair{HIPSPARSE_INDEX_32I, rocsparse_indextype_i32},
               std::pair{HIPSPARSE_INDEX_64I, rocsparse_indextype_i64}};

template <>
inline constexpr auto twins<hipsparseFormat_t> =
    std::array{std::pair{HIPSPARSE_FORMAT_CSR, rocsparse_format_csr},
               std::pair{HIPSPARSE_FORMAT_CSC, rocsparse_format_csc},
               std::pair{HIPSPARSE_FORMAT_COO, rocsparse_format_coo}};

template <>
inline constexpr auto twins<hipsparseOrder_t> =
    std::array{std::pair{HIPSPARSE_ORDER_COL, rocsparse_order_column},
               std::pair{HIPSPARSE_ORDER_ROW, rocsparse_order_row}};

template <>
inline constexpr auto twins<hipsparseSolvePolicy_t> =
    std::array{std::pair{HIPSPARSE_SOLVE_POLICY_NO_LEVEL, rocsparse_solve_policy_auto},
               std::pair{HIPSPARSE_SOLVE_POLICY_USE_LEVEL, rocsparse_solve_policy_auto}};

template <>
inline constexpr auto twins<hipsparseSpMatAttribute_t> =
    std::array{std::pair{HIPSPARSE_SPMAT_FILL_MODE, rocsparse_spmat_fill_mode},
               std::pair{HIPSPARSE_SPMAT_DIAG_TYPE, rocsparse_spmat_diag_type}};

template <>
inline constexpr auto twins<hipsparseSpMVAlg_t> =
    std::array{std::pair{HIPSPARSE_SPMV_ALG_DEFAULT, rocsparse_spmv_alg_default},
               std::pair{HIPSPARSE_SPMV_COO_ALG1, rocsparse_spmv_alg_coo},
               std::pair{HIPSPARSE_SPMV_COO_ALG2, rocsparse_spmv_alg_coo},
               std::pair{HIPSPARSE_SPMV_CSR_ALG1, rocsparse_spmv_alg_csr_adaptive},
               std::pair{HIPSPARSE_SPMV_CSR_ALG2, rocsparse_spmv_alg_csr_stream}};

template <>
inline constexpr auto twins<hipsparseSpMMAlg_t> =
    std::array{std::pair{HIPSPARSE_SPMM_ALG_DEFAULT, rocsparse_spmm_alg_default},
               std::pair{HIPSPARSE_SPMM_COO_ALG1, rocsparse_spmm_alg_coo_atomic},
               std::pair{HIPSPARSE_SPMM_COO_ALG2, rocsparse_spmm_alg_coo_segmented},
               std::pair{HIPSPARSE_SPMM_COO_ALG3, rocsparse_spmm_alg_coo_segmented_atomic},
               std::pair{HIPSPARSE_SPMM_COO_ALG4, rocsparse_spmm_alg_coo_segmented_atomic},
               std::pair{HIPSPARSE_SPMM_CSR_ALG1, rocsparse_spmm_alg_csr_row_split},
               std::pair{HIPSPARSE_SPMM_CSR_ALG2, rocsparse_spmm_alg_csr},
               std::pair{HIPSPARSE_SPMM_CSR_ALG3, rocsparse_spmm_alg_csr},
               std::pair{HIPSPARSE_SPMM_BLOCKED_ELL_ALG1, rocsparse_spmm_alg_bell}};

template <>
inline constexpr auto twins<hipsparseSpGEMMAlg_t> =
    std::array{std::pair{HIPSPARSE_SPGEMM_DEFAULT, rocsparse_spgemm_alg_default},
               std::pair{HIPSPARSE_SPGEMM_CSR_ALG_DETERMINISTIC, rocsparse_spgemm_alg_default},
               std::pair{HIPSPARSE_SPGEMM_CSR_ALG_NONDETERMINISTIC, rocsparse_spgemm_alg_default},
               std::pair{HIPSPARSE_SPGEMM_ALG1, rocsparse_spgemm_alg_default},
               std::pair{HIPSPARSE_SPGEMM_ALG2, rocsparse_spgemm_alg_default},
               std::pair{HIPSPARSE_SPGEMM_ALG3, rocsparse_spgemm_alg_default}};

template <>
inline constexpr auto twins<hipsparseStatus_t> =
    std::array{std::pair{HIPSPARSE_STATUS_SUCCESS, rocsparse_status_success},
               std::pair{HIPSPARSE_STATUS_INVALID_VALUE, rocsparse_status_invalid_value},
               std::pair{HIPSPARSE_STATUS_INVALID_VALUE, rocsparse_status_invalid_handle},
               std::pair{HIPSPARSE_STATUS_INVALID_VALUE, rocsparse_status_invalid_pointer},
               std::pair{HIPSPARSE_STATUS_INVALID_VALUE, rocsparse_status_invalid_size},
               std::pair{HIPSPARSE_STATUS_INTERNAL_ERROR, rocsparse_status_internal_error},
               std::pair{HIPSPARSE_STATUS_NOT_SUPPORTED, rocsparse_status_not_implemented},
               std::pair{HIPSPARSE_STATUS_ALLOC_FAILED, rocsparse_status_memory_error},
               std::pair{HIPSPARSE_STATUS_ARCH_MISMATCH, rocsparse_status_arch_mismatch},
               std::pair{HIPSPARSE_STATUS_ZERO_PIVOT, rocsparse_status_zero_pivot},
               std::pair{HIPSPARSE_STATUS_NOT_INITIALIZED, rocsparse_status_not_initialized}};

template <>
inline constexpr auto twins<hipDataType> =
    std::array{std::pair{HIP_R_32F, rocsparse_datatype_f32_r},
               std::pair{HIP_R_64F, rocsparse_datatype_f64_r},
               std::pair{HIP_C_32F, rocsparse_datatype_f32_c},
               std::pair{HIP_C_64F, rocsparse_datatype_f64_c},
               std::pair{HIP_R_16F, rocsparse_datatype_f16_r},
               std::pair{HIP_R_16BF, rocsparse_datatype_bf16_r},
               std::pair{HIP_R_8I, rocsparse_datatype_i8_r},
               std::pair{HIP_R_32I, rocsparse_datatype_i32_r}};

}  // namespace waveblas::compat
