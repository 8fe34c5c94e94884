// Which values each of upstream's enums has. A C caller may pass any integer.
#pragma once

#include <rocsparse/rocsparse.h>

#include "common/values.hpp"

namespace waveblas::compat::rocsparse {

constexpr bool is_within(int value, int first, int last) {
    return value >= first && value <= last;
}

constexpr bool is_valid(rocsparse_datatype type) {
    return native_type(type) || type == rocsparse_datatype_u8_r || type == rocsparse_datatype_u32_r;
}
constexpr bool is_valid(rocsparse_indextype value) {
    return is_within(value, rocsparse_indextype_u16, rocsparse_indextype_i64);
}
constexpr bool is_valid(rocsparse_index_base value) {
    return is_within(value, rocsparse_index_base_zero, rocsparse_index_base_one);
}
constexpr bool is_valid(rocsparse_operation value) {
    return is_within(value, rocsparse_operation_none, rocsparse_operation_conjugate_transpose);
}
constexpr bool is_valid(rocsparse_order value) {
    return is_within(value, rocsparse_order_row, rocsparse_order_column);
}
constexpr bool is_valid(rocsparse_pointer_mode value) {
    return is_within(value, rocsparse_pointer_mode_host, rocsparse_pointer_mode_device);
}
constexpr bool is_valid(rocsparse_matrix_type value) {
    return is_within(value, rocsparse_matrix_type_general, rocsparse_matrix_type_triangular);
}
constexpr bool is_valid(rocsparse_fill_mode value) {
    return is_within(value, rocsparse_fill_mode_lower, rocsparse_fill_mode_upper);
}
constexpr bool is_valid(rocsparse_diag_type value) {
    return is_within(value, rocsparse_diag_type_non_unit, rocsparse_diag_type_unit);
}
constexpr bool is_valid(rocsparse_storage_mode value) {
    return is_within(value, rocsparse_storage_mode_sorted, rocsparse_storage_mode_unsorted);
}
constexpr bool is_valid(rocsparse_spmat_attribute value) {
    return is_within(value, rocsparse_spmat_fill_mode, rocsparse_spmat_storage_mode);
}
constexpr bool is_valid(rocsparse_action value) {
    return is_within(value, rocsparse_action_symbolic, rocsparse_action_numeric);
}
constexpr bool is_valid(rocsparse_direction value) {
    return is_within(value, rocsparse_direction_row, rocsparse_direction_column);
}
constexpr bool is_valid(rocsparse_spmv_alg value) {
    return is_within(value, rocsparse_spmv_alg_default, rocsparse_spmv_alg_csr_lrb);
}
constexpr bool is_valid(rocsparse_spmv_stage value) {
    return is_within(value, rocsparse_spmv_stage_buffer_size, rocsparse_spmv_stage_compute);
}
constexpr bool is_valid(rocsparse_spmm_alg value) {
    return is_within(value, rocsparse_spmm_alg_default, rocsparse_spmm_alg_csr_merge_path);
}
constexpr bool is_valid(rocsparse_spmm_stage value) {
    return is_within(value, rocsparse_spmm_stage_buffer_size, rocsparse_spmm_stage_compute);
}
constexpr bool is_valid(rocsparse_analysis_policy value) {
    return is_within(value, rocsparse_analysis_policy_reuse, rocsparse_analysis_policy_force);
}
constexpr bool is_valid(rocsparse_solve_policy value) {
    return value == rocsparse_solve_policy_auto;
}
constexpr bool is_valid(rocsparse_hyb_partition value) {
    return is_within(value, rocsparse_hyb_partition_auto, rocsparse_hyb_partition_max);
}
constexpr bool is_valid(rocsparse_sparse_to_sparse_alg value) {
    return value == rocsparse_sparse_to_sparse_alg_default;
}
constexpr bool is_valid(rocsparse_sparse_to_sparse_stage value) {
    return is_within(value, rocsparse_sparse_to_sparse_stage_analysis,
                     rocsparse_sparse_to_sparse_stage_compute);
}
constexpr bool is_valid(rocsparse_extract_alg value) {
    return value == rocsparse_extract_alg_default;
}
constexpr bool is_valid(rocsparse_extract_stage value) {
    return is_within(value, rocsparse_extract_stage_analysis, rocsparse_extract_stage_compute);
}
constexpr bool is_valid(rocsparse_itilu0_alg value) {
    return is_within(value, rocsparse_itilu0_alg_default, rocsparse_itilu0_alg_sync_split_fusion);
}
constexpr bool is_valid(rocsparse_check_spmat_stage value) {
    return is_within(value, rocsparse_check_spmat_stage_buffer_size,
                     rocsparse_check_spmat_stage_compute);
}
constexpr bool is_valid(rocsparse_spsv_alg value) {
    return value == rocsparse_spsv_alg_default;
}
constexpr bool is_valid(rocsparse_spsv_stage value) {
    return is_within(value, rocsparse_spsv_stage_buffer_size, rocsparse_spsv_stage_compute);
}
constexpr bool is_valid(rocsparse_spsm_alg value) {
    return value == rocsparse_spsm_alg_default;
}
constexpr bool is_valid(rocsparse_spsm_stage value) {
    return is_within(value, rocsparse_spsm_stage_buffer_size, rocsparse_spsm_stage_compute);
}
constexpr bool is_valid(rocsparse_sddmm_alg value) {
    return is_within(value, rocsparse_sddmm_alg_default, rocsparse_sddmm_alg_dense);
}
constexpr bool is_valid(rocsparse_spgemm_alg value) {
    return value == rocsparse_spgemm_alg_default;
}
constexpr bool is_valid(rocsparse_spgemm_stage value) {
    return is_within(value, rocsparse_spgemm_stage_buffer_size, rocsparse_spgemm_stage_numeric);
}

template <class... Enums>
constexpr bool any_invalid(Enums... values) {
    return (!is_valid(values) || ...);
}

}  // namespace waveblas::compat::rocsparse
