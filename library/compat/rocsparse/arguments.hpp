// A call's arguments, in the one form that typed and generic routines share, and their checks.
#pragma once

#include <rocsparse/rocsparse.h>

#include <cstdint>

#include "common/values.hpp"

namespace waveblas::compat::rocsparse {

struct Scalar {
    const void* data;
    rocsparse_datatype type;
};

struct Array {
    const void* data;
    rocsparse_datatype type;

    /// For an array whose type has been accepted.
    [[nodiscard]] waveblas_type native() const { return *native_type(type); }
};

struct Indices {
    const void* data;
    rocsparse_indextype type;

    [[nodiscard]] bool is_supported() const { return type != rocsparse_indextype_u16; }
    [[nodiscard]] waveblas_type native() const {
        return type == rocsparse_indextype_i64 ? WAVEBLAS_I64 : WAVEBLAS_I32;
    }
};

inline waveblas_indexing indexing(Indices offsets, Indices indices, rocsparse_index_base base) {
    return waveblas_indexing_of(offsets.native(), indices.native(), base);
}

/// Whether one of the arrays is null although it has `count` elements.
template <class... Pointers>
constexpr bool any_missing(int64_t count, Pointers... pointers) {
    return count > 0 && any_null(pointers...);
}

template <class... Sizes>
constexpr bool any_zero(Sizes... sizes) {
    return ((sizes == 0) || ...);
}

/// Whether the typed routines, too, come in this type.
constexpr bool has_letter(rocsparse_datatype type) {
    return type == rocsparse_datatype_f32_r || type == rocsparse_datatype_f64_r ||
           type == rocsparse_datatype_f32_c || type == rocsparse_datatype_f64_c;
}

/// Whether a sum of products of two `inputs` may have the type `sum`.
constexpr bool can_sum(rocsparse_datatype inputs, rocsparse_datatype sum) {
    if (inputs != rocsparse_datatype_i8_r) return inputs == sum && has_letter(sum);
    return sum == rocsparse_datatype_i32_r || sum == rocsparse_datatype_f32_r;
}

/// The size reported for a temp_buffer that is never used, since scratch memory belongs to the
/// native handle. Allocating it must still give callers a pointer that is not null.
inline constexpr size_t token_buffer_size = 4;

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

template <class... Enums>
constexpr bool any_invalid(Enums... values) {
    return (!is_valid(values) || ...);
}

}  // namespace waveblas::compat::rocsparse
