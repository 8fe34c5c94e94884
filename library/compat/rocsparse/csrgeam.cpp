#include "rocsparse-algebra.hpp"
#include "rocsparse/operands.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// Tells whether the sum has any entries.
bool check_addends(const Compressed& a, const Compressed& b, const Compressed& c) {
    require({pointers(a.descr, b.descr, c.descr), plain(a.descr), plain(b.descr), plain(c.descr),
             sorted(a.descr), sorted(b.descr), sorted(c.descr), sizes(c.m, c.n, a.nnz, b.nnz)});
    return !any_zero(c.m, c.n, a.nnz + b.nnz);
}

}  // namespace

rocsparse_status adapters::csrgeam_nnz(const Call& call, int64_t m, int64_t n,
                                       rocsparse_mat_descr descr_A, int64_t nnz_A,
                                       Indices csr_row_ptr_A, Indices csr_col_ind_A,
                                       rocsparse_mat_descr descr_B, int64_t nnz_B,
                                       Indices csr_row_ptr_B, Indices csr_col_ind_B,
                                       rocsparse_mat_descr descr_C, Indices csr_row_ptr_C,
                                       Indices nnz_C) {
    const Compressed a{m, n, nnz_A, descr_A, no_values, csr_row_ptr_A, csr_col_ind_A};
    const Compressed b{m, n, nnz_B, descr_B, no_values, csr_row_ptr_B, csr_col_ind_B};
    const Compressed c{m, n, 0, descr_C, no_values, csr_row_ptr_C, {nullptr, csr_row_ptr_C.type}};
    const bool has_entries = check_addends(a, b, c);
    require({pointers(nnz_C.data)});
    if (!has_entries) return write_empty_result(call, c, nnz_C);
    require({a.check_pattern(), b.check_pattern(), c.check_pattern()});
    return write_total(call, nnz_C, nnz_A + nnz_B >= INT32_MAX, [&](const waveblas_result& total) {
        return waveblas_spgeam(call.native(), waveblas_real(0), a.view(), waveblas_real(0),
                               b.view(), c.view(), WAVEBLAS_OFFSETS, total);
    });
}

rocsparse_status adapters::csrgeam(const Call& call, int64_t m, int64_t n, Scalar alpha,
                                   rocsparse_mat_descr descr_A, int64_t nnz_A, Array csr_val_A,
                                   Indices csr_row_ptr_A, Indices csr_col_ind_A, Scalar beta,
                                   rocsparse_mat_descr descr_B, int64_t nnz_B, Array csr_val_B,
                                   Indices csr_row_ptr_B, Indices csr_col_ind_B,
                                   rocsparse_mat_descr descr_C, Array csr_val_C,
                                   Indices csr_row_ptr_C, Indices csr_col_ind_C) {
    const Compressed a{m, n, nnz_A, descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A};
    const Compressed b{m, n, nnz_B, descr_B, csr_val_B, csr_row_ptr_B, csr_col_ind_B};
    const Compressed c{
        m, n, WAVEBLAS_UNKNOWN_ENTRIES, descr_C, csr_val_C, csr_row_ptr_C, csr_col_ind_C};
    require({pointers(alpha.data, beta.data)});
    if (!check_addends(a, b, c)) return rocsparse_status_success;
    require({a.check_arrays(), b.check_arrays(), c.check_pattern()});
    if (!c.has_entries_to_write(call)) return rocsparse_status_success;
    return call.status(waveblas_spgeam(call.native(), call.scalar(alpha), a.view(),
                                       call.scalar(beta), b.view(), c.view(), entry_parts,
                                       waveblas_no_result()));
}

}  // namespace waveblas::compat::rocsparse
