// csrsort, cscsort, the COO sorts, and the permutations that go with them.
#include "rocsparse-algebra.hpp"
#include "rocsparse-routines.hpp"
#include "rocsparse/operands.hpp"
#include "rocsparse/views.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// The permutation travels with the entries as their values.
Array as_values(const rocsparse_int* perm) {
    return {perm, rocsparse_datatype_i32_r};
}

rocsparse_status report_sort_size(const Call& call, const char* name, const Pattern& a,
                                  size_t* buffer_size) {
    call.trace(name, a.m, a.n, a.nnz, a.major, a.minor, buffer_size);
    if (const auto status = a.check()) return status;
    return answer(out(buffer_size, a.is_empty() ? 0 : token_buffer_size));
}

rocsparse_status sort_compressed(const Call& call, const char* name, const Pattern& a,
                                 rocsparse_mat_descr descr, rocsparse_int* perm,
                                 void* temp_buffer) {
    call.trace(name, a.m, a.n, a.nnz, descr, a.major, a.minor, perm, temp_buffer);
    if (const auto status = a.check()) return status;
    if (descr == nullptr || any_missing(a.nnz, temp_buffer)) {
        return rocsparse_status_invalid_pointer;
    }
    if (a.is_empty()) return rocsparse_status_success;
    return call.status(waveblas_sparse_sort(call.native(), a.with(as_values(perm), descr->base)));
}

rocsparse_status sort_coo(const Call& call, rocsparse_direction by, const Pattern& a,
                          rocsparse_int* perm, void* temp_buffer) {
    const bool by_row = by == rocsparse_direction_row;
    call.trace(by_row ? "rocsparse_coosort_by_row" : "rocsparse_coosort_by_column", a.m, a.n, a.nnz,
               a.major, a.minor, perm, temp_buffer);
    if (const auto status = a.check()) return status;
    if (any_missing(a.nnz, temp_buffer)) return rocsparse_status_invalid_pointer;
    if (a.is_empty()) return rocsparse_status_success;

    // The base is not given. One more row and column make room for the indices of either.
    waveblas_sparse_matrix entries = a.with(as_values(perm), rocsparse_index_base_zero);
    ++entries.rows;
    ++entries.cols;
    return call.status(waveblas_sparse_sort(
        call.native(), by_row ? entries : waveblas_sparse_transposed(entries)));
}

}  // namespace

rocsparse_status adapters::create_identity_permutation(const Call& call, int64_t n, Indices p) {
    call.trace("rocsparse_create_identity_permutation", n, p);
    if (n < 0) return rocsparse_status_invalid_size;
    if (any_missing(n, p.data)) return rocsparse_status_invalid_pointer;
    return call.status(waveblas_identity_permutation(call.native(), view(p, n)));
}

rocsparse_status adapters::set_identity_permutation(const Call& call, int64_t n, void* p,
                                                    rocsparse_indextype indextype) {
    if (indextype == rocsparse_indextype_u16) return rocsparse_status_not_implemented;
    require({enums(indextype), sizes(n), arrays(n, p)});
    return call.status(
        waveblas_identity_permutation(call.native(), view(Indices{p, indextype}, n)));
}

rocsparse_status adapters::inverse_permutation(const Call& call, int64_t n, Indices p, Indices q,
                                               rocsparse_index_base base) {
    require({sizes(n), arrays(n, p.data, q.data), enums(base)});
    if (n == 0) return rocsparse_status_success;
    const DeviceArray numbers(call.session(), WAVEBLAS_I32, n + base);
    call.require(waveblas_identity_permutation(call.native(), numbers.view()));
    const VectorPair pair{
        n,    {advanced(numbers.data(), WAVEBLAS_I32, base), rocsparse_datatype_i32_r},
        p,    {q.data, rocsparse_datatype_i32_r},
        base, n};
    return call.status(waveblas_scatter(call.native(), pair.sparse(), pair.dense()));
}

rocsparse_status adapters::csrsort_buffer_size(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                               Indices csr_row_ptr, Indices csr_col_ind,
                                               size_t* buffer_size) {
    return report_sort_size(call, "rocsparse_csrsort_buffer_size",
                            {rocsparse_format_csr, m, n, nnz, csr_row_ptr, csr_col_ind},
                            buffer_size);
}

rocsparse_status adapters::csrsort(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                   rocsparse_mat_descr descr, Indices csr_row_ptr,
                                   Indices csr_col_ind, rocsparse_int* perm, void* temp_buffer) {
    return sort_compressed(call, "rocsparse_csrsort",
                           {rocsparse_format_csr, m, n, nnz, csr_row_ptr, csr_col_ind}, descr, perm,
                           temp_buffer);
}

rocsparse_status adapters::cscsort_buffer_size(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                               Indices csc_col_ptr, Indices csc_row_ind,
                                               size_t* buffer_size) {
    return report_sort_size(call, "rocsparse_cscsort_buffer_size",
                            {rocsparse_format_csc, m, n, nnz, csc_col_ptr, csc_row_ind},
                            buffer_size);
}

rocsparse_status adapters::cscsort(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                   rocsparse_mat_descr descr, Indices csc_col_ptr,
                                   Indices csc_row_ind, rocsparse_int* perm, void* temp_buffer) {
    return sort_compressed(call, "rocsparse_cscsort",
                           {rocsparse_format_csc, m, n, nnz, csc_col_ptr, csc_row_ind}, descr, perm,
                           temp_buffer);
}

rocsparse_status adapters::coosort_buffer_size(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                               Indices coo_row_ind, Indices coo_col_ind,
                                               size_t* buffer_size) {
    return report_sort_size(call, "rocsparse_coosort_buffer_size",
                            {rocsparse_format_coo, m, n, nnz, coo_row_ind, coo_col_ind},
                            buffer_size);
}

rocsparse_status adapters::coosort_by_row(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                          Indices coo_row_ind, Indices coo_col_ind,
                                          rocsparse_int* perm, void* temp_buffer) {
    return sort_coo(call, rocsparse_direction_row,
                    {rocsparse_format_coo, m, n, nnz, coo_row_ind, coo_col_ind}, perm, temp_buffer);
}

rocsparse_status adapters::coosort_by_column(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                             Indices coo_row_ind, Indices coo_col_ind,
                                             rocsparse_int* perm, void* temp_buffer) {
    return sort_coo(call, rocsparse_direction_column,
                    {rocsparse_format_coo, m, n, nnz, coo_row_ind, coo_col_ind}, perm, temp_buffer);
}

}  // namespace waveblas::compat::rocsparse
