// csr2dense, csc2dense, coo2dense and sparse_to_dense.
#include "rocsparse-routines.hpp"
#include "rocsparse/views.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// Null values or indices are right only if the offsets, on the device, show no entries. A capture
/// cannot wait for those, so there the call needs an `nnz` that says so.
rocsparse_status confirm_empty(const Session& session, Indices offsets, int64_t lines,
                               std::optional<int64_t> nnz) {
    const waveblas_type type = offsets.native();
    if (is_too_large(lines, size_of(type))) return rocsparse_status_invalid_size;
    if (session.capturing()) {
        return nnz == 0 ? rocsparse_status_success : rocsparse_status_invalid_pointer;
    }
    const auto first = session.fetch(type, offsets.data);
    const auto last = session.fetch(type, advanced(offsets.data, type, lines));
    if (!first || !last) return rocsparse_status_internal_error;
    return last->real > first->real ? rocsparse_status_invalid_pointer : rocsparse_status_success;
}

rocsparse_status from_compressed(const Call& call, rocsparse_format format,
                                 const _rocsparse_mat_descr* descr, Array values, Indices offsets,
                                 Indices indices, const Dense& a, std::optional<int64_t> nnz = {}) {
    const bool csr = format == rocsparse_format_csr;
    call.trace(csr ? "rocsparse_csr2dense" : "rocsparse_csc2dense", a.rows, a.cols, descr, a.values,
               a.ld, values, offsets, indices);
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    if (any_negative(a.rows, a.cols) || ld_is_short(a)) return rocsparse_status_invalid_size;
    if (is_empty(a)) return rocsparse_status_success;
    if (!descr->is_sorted()) return rocsparse_status_requires_sorted_storage;
    if (!descr->is_general()) return rocsparse_status_not_implemented;
    if (any_null(offsets.data, a.values.data)) return rocsparse_status_invalid_pointer;
    // Only the offsets count. A descriptor's nnz goes stale when it is given other arrays.
    int64_t entries = WAVEBLAS_UNKNOWN_ENTRIES;
    if (any_null(values.data, indices.data)) {
        const int64_t lines = count_lines(format, a.rows, a.cols);
        if (const auto status = confirm_empty(call.session(), offsets, lines, nnz)) return status;
        values.data = indices.data = nullptr;
        entries = 0;
    }

    const auto sparse =
        view(format, a.rows, a.cols, entries, values, offsets, indices, descr->base);
    return call.status(waveblas_sparse_to_dense(call.native(), sparse, view(a)));
}

rocsparse_status from_coo(const Call& call, const _rocsparse_mat_descr* descr, Array values,
                          Indices rows, Indices cols, int64_t nnz, const Dense& a) {
    call.trace(Typed{values.type, "coo2dense"}, a.rows, a.cols, nnz, descr, values, rows, cols,
               a.values, a.ld);
    if (any_negative(a.rows, a.cols) || ld_is_short(a)) return rocsparse_status_invalid_size;
    if (is_empty(a)) return rocsparse_status_success;
    if (nnz < 0) return rocsparse_status_invalid_size;
    if (any_null(descr, a.values.data) || any_missing(nnz, values.data, rows.data, cols.data)) {
        return rocsparse_status_invalid_pointer;
    }
    if (descr->implies_entries()) return rocsparse_status_not_implemented;

    const auto sparse =
        view(rocsparse_format_coo, a.rows, a.cols, nnz, values, rows, cols, descr->base);
    return call.status(waveblas_sparse_to_dense(call.native(), sparse, view(a)));
}

}  // namespace

rocsparse_status adapters::csr2dense(const Call& call, int64_t m, int64_t n,
                                     rocsparse_mat_descr descr, Array csr_val, Indices csr_row_ptr,
                                     Indices csr_col_ind, Array A, int64_t ld) {
    return from_compressed(call, rocsparse_format_csr, descr, csr_val, csr_row_ptr, csr_col_ind,
                           {m, n, ld, A, rocsparse_order_column});
}

rocsparse_status adapters::csc2dense(const Call& call, int64_t m, int64_t n,
                                     rocsparse_mat_descr descr, Array csc_val, Indices csc_col_ptr,
                                     Indices csc_row_ind, Array A, int64_t ld) {
    return from_compressed(call, rocsparse_format_csc, descr, csc_val, csc_col_ptr, csc_row_ind,
                           {m, n, ld, A, rocsparse_order_column});
}

rocsparse_status adapters::coo2dense(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                     rocsparse_mat_descr descr, Array coo_val, Indices coo_row_ind,
                                     Indices coo_col_ind, Array A, int64_t ld) {
    return from_coo(call, descr, coo_val, coo_row_ind, coo_col_ind, nnz,
                    {m, n, ld, A, rocsparse_order_column});
}

rocsparse_status adapters::sparse_to_dense(const Call& call, rocsparse_const_spmat_descr mat_A,
                                           rocsparse_dnmat_descr mat_B,
                                           rocsparse_sparse_to_dense_alg alg, size_t* buffer_size,
                                           void* temp_buffer) {
    call.trace("rocsparse_sparse_to_dense", mat_A, mat_B, alg, buffer_size, temp_buffer);
    if (any_null(mat_A, mat_B)) return rocsparse_status_invalid_pointer;
    if (alg != rocsparse_sparse_to_dense_alg_default) return rocsparse_status_invalid_value;
    if (buffer_size == nullptr && temp_buffer == nullptr) return rocsparse_status_invalid_pointer;

    const _rocsparse_spmat_descr& a = *mat_A;
    if (!has_supported_indices(a) || !has_letter(a.values.type) || any_batched(a, *mat_B)) {
        return rocsparse_status_not_implemented;
    }
    if (temp_buffer == nullptr) return answer(out(buffer_size, token_buffer_size));
    if (mat_B->values.type != a.values.type) return rocsparse_status_not_implemented;
    if (mat_B->rows != a.rows || mat_B->cols != a.cols) return rocsparse_status_invalid_size;

    if (a.format == rocsparse_format_coo) {
        return from_coo(call, &a.attributes, a.values, a.row_array, a.col_array, a.nnz, *mat_B);
    }
    return from_compressed(call, a.format, &a.attributes, a.values, major_array(a), minor_array(a),
                           *mat_B, a.nnz);
}

}  // namespace waveblas::compat::rocsparse
