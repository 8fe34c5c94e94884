// The product and the conversions of ELL.
#include "rocsparse-formats.hpp"
#include "rocsparse/operands.hpp"

namespace waveblas::compat::rocsparse {
namespace {

waveblas_sparse_matrix ell_view(int64_t m, int64_t n, int64_t width, Descriptor descr, Array values,
                                Indices indices) {
    return waveblas_ell(values.native(), m, n, width, indices.data, values.data,
                        indexing(indices, indices, descr->base));
}

}  // namespace

rocsparse_status adapters::ellmv(const Call& call, rocsparse_operation trans, int64_t m, int64_t n,
                                 Scalar alpha, rocsparse_mat_descr descr, Array ell_val,
                                 Indices ell_col_ind, int64_t ell_width, Array x, Scalar beta,
                                 Array y) {
    require({pointers(descr), enums(trans), plain(descr), sorted(descr), sizes(m, n, ell_width),
             refuse_if(any_zero(m, n) && ell_width != 0, rocsparse_status_invalid_size)});
    const waveblas_sparse_matrix a =
        apply(trans, ell_view(m, n, ell_width, descr, ell_val, ell_col_ind));
    if (a.entries == 0) return scale_vector(call, beta, y, a.rows);
    require({pointers(alpha.data, beta.data)});
    if (call.changes_nothing(alpha, beta)) return rocsparse_status_success;
    require({pointers(ell_val.data, ell_col_ind.data)});
    return multiply_vector(call, alpha, a, x, beta, y);
}

rocsparse_status adapters::csr2ell_width(const Call& call, int64_t m, rocsparse_mat_descr csr_descr,
                                         Indices csr_row_ptr, rocsparse_mat_descr ell_descr,
                                         Indices ell_width) {
    require({sizes(m), general_and_sorted(csr_descr), arrays(m, csr_row_ptr.data),
             general_and_sorted(ell_descr), pointers(ell_width.data)});
    const Indices absent{nullptr, csr_row_ptr.type};
    const Compressed a =
        Compressed{m, any_columns, 0, csr_descr, no_values, csr_row_ptr, absent}.counted(call);
    return call.status(waveblas_sparse_repack(
        call.native(), a.view(), ell_view(m, any_columns, 0, ell_descr, no_values, absent),
        WAVEBLAS_OFFSETS, call.result(WAVEBLAS_I32, ell_width.data)));
}

rocsparse_status adapters::csr2ell(const Call& call, int64_t m, rocsparse_mat_descr csr_descr,
                                   Array csr_val, Indices csr_row_ptr, Indices csr_col_ind,
                                   rocsparse_mat_descr ell_descr, int64_t ell_width, Array ell_val,
                                   Indices ell_col_ind) {
    require({sizes(m, ell_width)});
    if (any_zero(m, ell_width)) return rocsparse_status_success;
    require({general_and_sorted(csr_descr), general_and_sorted(ell_descr),
             pointers(csr_val.data, csr_row_ptr.data, csr_col_ind.data, ell_val.data,
                      ell_col_ind.data)});
    const Compressed a =
        Compressed{m, any_columns, 0, csr_descr, csr_val, csr_row_ptr, csr_col_ind}.counted(call);
    // Measuring the rows makes too short a width an error. A capture cannot wait for that.
    int64_t longest = 0;
    return call.status(waveblas_sparse_repack(
        call.native(), a.view(),
        ell_view(m, any_columns, ell_width, ell_descr, ell_val, ell_col_ind),
        call.session().capturing() ? entry_parts : uint32_t{WAVEBLAS_ALL_PARTS},
        waveblas_host_result(WAVEBLAS_I64, &longest)));
}

rocsparse_status adapters::ell2csr_nnz(const Call& call, int64_t m, int64_t n,
                                       rocsparse_mat_descr ell_descr, int64_t ell_width,
                                       Indices ell_col_ind, rocsparse_mat_descr csr_descr,
                                       Indices csr_row_ptr, Indices csr_nnz) {
    require({sizes(m, n), general_and_sorted(ell_descr), sizes(ell_width),
             general_and_sorted(csr_descr), arrays(m * ell_width, ell_col_ind.data),
             arrays(m, csr_row_ptr.data)});
    const Compressed b{m, n, 0, csr_descr, no_values, csr_row_ptr, {nullptr, csr_row_ptr.type}};
    if (any_zero(m, n, ell_width)) return write_empty_result(call, b, csr_nnz);
    require({pointers(csr_nnz.data)});
    return write_total(
        call, csr_nnz, m * ell_width >= INT32_MAX, [&](const waveblas_result& total) {
            return waveblas_sparse_repack(
                call.native(), ell_view(m, n, ell_width, ell_descr, no_values, ell_col_ind),
                b.view(), WAVEBLAS_OFFSETS, total);
        });
}

rocsparse_status adapters::ell2csr(const Call& call, int64_t m, int64_t n,
                                   rocsparse_mat_descr ell_descr, int64_t ell_width, Array ell_val,
                                   Indices ell_col_ind, rocsparse_mat_descr csr_descr,
                                   Array csr_val, Indices csr_row_ptr, Indices csr_col_ind) {
    require({sizes(m, n), general_and_sorted(ell_descr), sizes(ell_width),
             general_and_sorted(csr_descr)});
    if (any_zero(m, n, ell_width)) return rocsparse_status_success;
    require({pointers(ell_val.data, ell_col_ind.data, csr_val.data, csr_row_ptr.data,
                      csr_col_ind.data)});
    const Compressed b{m,           n,          WAVEBLAS_UNKNOWN_ENTRIES, csr_descr, csr_val,
                       csr_row_ptr, csr_col_ind};
    return call.status(waveblas_sparse_repack(
        call.native(), ell_view(m, n, ell_width, ell_descr, ell_val, ell_col_ind), b.view(),
        entry_parts, waveblas_no_result()));
}

}  // namespace waveblas::compat::rocsparse
