// csrmv with its analysis, coomv and spmv.
#include "rocsparse-routines.hpp"
#include "rocsparse/operands.hpp"

namespace waveblas::compat::rocsparse {
namespace {

using Analysed = _rocsparse_mat_info::Analysed;

/// The fill mode says which triangle is stored, and no stored entry is skipped.
waveblas_sparse_matrix mirrored_as(rocsparse_matrix_type type, const waveblas_sparse_matrix& a) {
    switch (type) {
        case rocsparse_matrix_type_symmetric: return waveblas_sparse_symmetric(a);
        case rocsparse_matrix_type_hermitian: return waveblas_sparse_hermitian(a);
        default: return a;
    }
}

bool lacks_a_vector(const waveblas_sparse_matrix& a, Array x, Array y) {
    return any_missing(a.cols, x.data) || any_missing(a.rows, y.data);
}

/// What csrmv and its analysis ask of a descriptor.
rocsparse_status check_kind(const _rocsparse_mat_descr& descr, int64_t m, int64_t n) {
    if (descr.type == rocsparse_matrix_type_hermitian || descr.has_unit_diagonal()) {
        return rocsparse_status_not_implemented;
    }
    if (!descr.is_general() && m != n) return rocsparse_status_invalid_size;
    return descr.is_sorted() ? rocsparse_status_success : rocsparse_status_requires_sorted_storage;
}

rocsparse_status check_match(const Analysed& a, const Analysed& b) {
    if (a.trans != b.trans) return rocsparse_status_invalid_value;
    if (a.m != b.m || a.n != b.n || a.nnz != b.nnz) return rocsparse_status_invalid_size;
    if (a.descr != b.descr) return rocsparse_status_invalid_value;
    if (a.offsets != b.offsets || a.indices != b.indices) return rocsparse_status_invalid_pointer;
    return rocsparse_status_success;
}

/// Whether `a` may be of a narrower type than the vectors.
bool widens_to(rocsparse_datatype a, rocsparse_datatype vectors) {
    if (a == rocsparse_datatype_f32_r) {
        return vectors == rocsparse_datatype_f64_r || vectors == rocsparse_datatype_f32_c;
    }
    return (a == rocsparse_datatype_f64_r || a == rocsparse_datatype_f32_c) &&
           vectors == rocsparse_datatype_f64_c;
}

bool is_supported(rocsparse_datatype a, rocsparse_datatype x, rocsparse_datatype y) {
    return a == x ? can_sum(x, y) : x == y && widens_to(a, x);
}

bool suits(rocsparse_spmv_alg alg, rocsparse_format format) {
    switch (alg) {
        case rocsparse_spmv_alg_default: return true;
        case rocsparse_spmv_alg_coo:
        case rocsparse_spmv_alg_coo_atomic: return format == rocsparse_format_coo;
        case rocsparse_spmv_alg_csr_adaptive:
        case rocsparse_spmv_alg_csr_stream:
        case rocsparse_spmv_alg_csr_lrb: return format != rocsparse_format_coo;
        default: return false;
    }
}

/// Upstream neither makes nor consults an analysis of such a matrix.
bool has_a_zero_size(const waveblas_sparse_matrix& a) {
    return any_zero(a.rows, a.cols, a.entries);
}

}  // namespace

rocsparse_status adapters::csrmv_analysis(const Call& call, rocsparse_operation trans, int64_t m,
                                          int64_t n, int64_t nnz, rocsparse_mat_descr descr,
                                          Array csr_val, Indices csr_row_ptr, Indices csr_col_ind,
                                          rocsparse_mat_info info) {
    call.trace(Typed{csr_val.type, "csrmv_analysis"}, trans, m, n, nnz, descr, csr_val, csr_row_ptr,
               csr_col_ind, info);
    if (any_null(descr, info)) return rocsparse_status_invalid_pointer;
    if (!is_valid(trans)) return rocsparse_status_invalid_value;
    if (const auto status = check_kind(*descr, m, n)) return status;
    if (any_negative(m, n, nnz)) return rocsparse_status_invalid_size;
    const auto a =
        view(rocsparse_format_csr, m, n, nnz, csr_val, csr_row_ptr, csr_col_ind, descr->base);
    if (!has_a_zero_size(a) && any_null(csr_row_ptr.data, csr_val.data, csr_col_ind.data)) {
        return rocsparse_status_invalid_pointer;
    }

    info->plan.retire();
    if (has_a_zero_size(a)) return rocsparse_status_success;
    // csrmv consults an analysis only without a transpose.
    if (trans == rocsparse_operation_none) {
        if (const auto status = info->plan.make(call.session(), a)) return call.status(status);
    }
    info->analysed = {trans, m, n, nnz, descr, csr_row_ptr.data, csr_col_ind.data};
    return rocsparse_status_success;
}

rocsparse_status adapters::csrmv_clear(const Call& call, rocsparse_mat_info info) {
    call.trace("rocsparse_csrmv_clear", info);
    if (info == nullptr) return rocsparse_status_invalid_pointer;
    info->analysed.reset();
    if (!call.session().capturing()) info->plan = {};  // Freeing it waits for the device.
    return rocsparse_status_success;
}

rocsparse_status adapters::csrmv(const Call& call, rocsparse_operation trans, int64_t m, int64_t n,
                                 int64_t nnz, Scalar alpha, rocsparse_mat_descr descr,
                                 Array csr_val, Indices csr_row_ptr, Indices csr_col_ind,
                                 rocsparse_mat_info info, Array x, Scalar beta, Array y) {
    call.trace(Typed{y.type, "csrmv"}, trans, m, n, nnz, alpha, descr, csr_val, csr_row_ptr,
               csr_col_ind, info, x, beta, y);
    if (!is_valid(trans)) return rocsparse_status_invalid_value;
    if (any_negative(m, n, nnz)) return rocsparse_status_invalid_size;
    if (any_null(alpha.data, descr)) return rocsparse_status_invalid_pointer;
    if (const auto status = check_kind(*descr, m, n)) return status;
    auto a = apply(trans, view(rocsparse_format_csr, m, n, nnz, csr_val, csr_row_ptr, csr_col_ind,
                               descr->base));
    if (any_missing(nnz, csr_val.data, csr_col_ind.data) || any_missing(m, csr_row_ptr.data) ||
        lacks_a_vector(a, x, y) || beta.data == nullptr) {
        return rocsparse_status_invalid_pointer;
    }
    if (call.changes_nothing(alpha, beta)) return rocsparse_status_success;

    if (info != nullptr && info->analysed && trans == rocsparse_operation_none &&
        !has_a_zero_size(a)) {
        const Analysed given{trans, m, n, nnz, descr, csr_row_ptr.data, csr_col_ind.data};
        if (const auto status = check_match(given, *info->analysed)) return status;
        a = info->plan.attached_to(call.session(), a);
    }
    return multiply_vector(call, alpha, mirrored_as(descr->type, a), x, beta, y);
}

rocsparse_status adapters::coomv(const Call& call, rocsparse_operation trans, int64_t m, int64_t n,
                                 int64_t nnz, Scalar alpha, rocsparse_mat_descr descr,
                                 Array coo_val, Indices coo_row_ind, Indices coo_col_ind, Array x,
                                 Scalar beta, Array y) {
    call.trace(Typed{y.type, "coomv"}, trans, m, n, nnz, alpha, descr, coo_val, coo_row_ind,
               coo_col_ind, x, beta, y);
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    if (!is_valid(trans)) return rocsparse_status_invalid_value;
    if (!descr->is_general()) return rocsparse_status_not_implemented;
    if (any_negative(m, n, nnz)) return rocsparse_status_invalid_size;
    if (any_null(alpha.data, beta.data)) return rocsparse_status_invalid_pointer;
    if (call.changes_nothing(alpha, beta)) return rocsparse_status_success;
    const auto a = apply(trans, view(rocsparse_format_coo, m, n, nnz, coo_val, coo_row_ind,
                                     coo_col_ind, descr->base));
    if (lacks_a_vector(a, x, y) ||
        any_missing(nnz, coo_val.data, coo_row_ind.data, coo_col_ind.data)) {
        return rocsparse_status_invalid_pointer;
    }
    return multiply_vector(call, alpha, a, x, beta, y);
}

rocsparse_status adapters::spmv(const Call& call, rocsparse_operation trans, const void* alpha,
                                rocsparse_const_spmat_descr mat, rocsparse_const_dnvec_descr x,
                                const void* beta, rocsparse_dnvec_descr y,
                                rocsparse_datatype compute_type, rocsparse_spmv_alg alg,
                                rocsparse_spmv_stage stage, size_t* buffer_size,
                                void* temp_buffer) {
    call.trace("rocsparse_spmv", trans, alpha, mat, x, beta, y, compute_type, alg, stage,
               buffer_size, temp_buffer);
    if (!is_valid(trans)) return rocsparse_status_invalid_value;
    if (any_null(alpha, mat, x, beta, y)) return rocsparse_status_invalid_pointer;
    if (any_invalid(compute_type, alg, stage)) return rocsparse_status_invalid_value;
    if (buffer_size == nullptr && temp_buffer == nullptr) return rocsparse_status_invalid_pointer;
    if (!has_supported_indices(*mat) || y->values.type != compute_type ||
        !is_supported(mat->values.type, x->values.type, compute_type) ||
        mat->attributes.has_unit_diagonal() || any_batched(*mat)) {
        return rocsparse_status_not_implemented;
    }
    if (!suits(alg, mat->format)) return rocsparse_status_invalid_value;
    if (stage == rocsparse_spmv_stage_buffer_size) return answer(out(buffer_size, size_t{0}));

    // Where upstream keeps no analysis, a program may rewrite the offsets after preprocessing.
    auto a = apply(trans, view(*mat));
    const bool is_analysed =
        a.format == WAVEBLAS_CSR && alg != rocsparse_spmv_alg_csr_stream && !has_a_zero_size(a);
    if (stage == rocsparse_spmv_stage_preprocess) {
        mat->plan.retire();
        return is_analysed ? call.status(mat->plan.make(call.session(), a))
                           : rocsparse_status_success;
    }
    if (x->size < a.cols || y->size < a.rows) return rocsparse_status_invalid_size;
    if (is_analysed) a = mat->plan.attached_to(call.session(), a);
    return multiply_vector(call, {alpha, compute_type}, mirrored_as(mat->attributes.type, a),
                           x->values, {beta, compute_type}, y->values);
}

}  // namespace waveblas::compat::rocsparse
