// coo2csr, csr2coo and csr2csc.
#include "rocsparse-routines.hpp"
#include "rocsparse/views.hpp"

namespace waveblas::compat::rocsparse {

rocsparse_status adapters::coo2csr(const Call& call, Indices coo_row_ind, int64_t nnz, int64_t m,
                                   Indices csr_row_ptr, rocsparse_index_base idx_base) {
    call.trace("rocsparse_coo2csr", coo_row_ind, nnz, m, csr_row_ptr, idx_base);
    if (any_missing(nnz, coo_row_ind.data)) return rocsparse_status_invalid_pointer;
    if (any_negative(nnz, m)) return rocsparse_status_invalid_size;
    if (any_missing(m, csr_row_ptr.data)) return rocsparse_status_invalid_pointer;
    if (!is_valid(idx_base)) return rocsparse_status_invalid_value;
    if (m == 0) return call.status(write_empty_offsets(call.native(), csr_row_ptr, 0, idx_base));
    return call.status(waveblas_indices_to_offsets(call.native(), view(coo_row_ind, nnz), idx_base,
                                                   view(csr_row_ptr, m + 1)));
}

rocsparse_status adapters::csr2coo(const Call& call, Indices csr_row_ptr, int64_t nnz, int64_t m,
                                   Indices coo_row_ind, rocsparse_index_base idx_base) {
    call.trace("rocsparse_csr2coo", csr_row_ptr, nnz, m, coo_row_ind, idx_base);
    if (!is_valid(idx_base)) return rocsparse_status_invalid_value;
    if (any_negative(nnz, m)) return rocsparse_status_invalid_size;
    if (any_missing(m, csr_row_ptr.data) || any_missing(nnz, coo_row_ind.data)) {
        return rocsparse_status_invalid_pointer;
    }
    if (m == 0 || nnz == 0) return rocsparse_status_success;
    return call.status(waveblas_offsets_to_indices(call.native(), view(csr_row_ptr, m + 1),
                                                   idx_base, view(coo_row_ind, nnz)));
}

rocsparse_status adapters::csr2csc_buffer_size(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                               Indices csr_row_ptr, Indices csr_col_ind,
                                               rocsparse_action copy_values, size_t* buffer_size) {
    call.trace("rocsparse_csr2csc_buffer_size", m, n, nnz, csr_row_ptr, csr_col_ind, copy_values,
               buffer_size);
    const Pattern a{rocsparse_format_csr, m, n, nnz, csr_row_ptr, csr_col_ind};
    if (const auto status = a.check()) return status;
    if (!is_valid(copy_values)) return rocsparse_status_invalid_value;
    return answer(out(buffer_size, a.is_empty() ? 0 : token_buffer_size));
}

rocsparse_status adapters::csr2csc(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                   Array csr_val, Indices csr_row_ptr, Indices csr_col_ind,
                                   Array csc_val, Indices csc_row_ind, Indices csc_col_ptr,
                                   rocsparse_action copy_values, rocsparse_index_base idx_base,
                                   void* temp_buffer) {
    call.trace(Typed{csr_val.type, "csr2csc"}, m, n, nnz, csr_val, csr_row_ptr, csr_col_ind,
               csc_val, csc_row_ind, csc_col_ptr, copy_values, idx_base, temp_buffer);
    const Pattern a{rocsparse_format_csr, m, n, nnz, csr_row_ptr, csr_col_ind};
    const Pattern b{rocsparse_format_csc, m, n, nnz, csc_col_ptr, csc_row_ind};
    if (const auto status = a.check()) return status;
    if (const auto status = b.check()) return status;
    if (any_invalid(copy_values, idx_base)) return rocsparse_status_invalid_value;
    if (copy_values == rocsparse_action_symbolic) {
        csr_val.data = csc_val.data = nullptr;
    } else if (any_missing(nnz, csr_val.data, csc_val.data)) {
        return rocsparse_status_invalid_pointer;
    }
    if (nnz == 0) return call.status(write_empty_offsets(call.native(), csc_col_ptr, n, idx_base));
    if (any_zero(m, n)) return rocsparse_status_success;
    if (temp_buffer == nullptr) return rocsparse_status_invalid_pointer;

    return call.status(waveblas_sparse_convert(call.native(), a.with(csr_val, idx_base),
                                               b.with(csc_val, idx_base)));
}

}  // namespace waveblas::compat::rocsparse
