// nnz, dense2csr, dense2csc, dense2coo and dense_to_sparse.
#include <cstring>

#include "rocsparse-routines.hpp"
#include "rocsparse/views.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// The counts of an empty matrix. Either output may be null.
rocsparse_status write_zeros(const Call& call, const waveblas_vector& counts,
                             const waveblas_result& total) {
    const auto bytes = [](int32_t type) { return size_of(static_cast<waveblas_type>(type)); };
    const auto clear = [&](const void* data, size_t size) {
        return data == nullptr || size == 0 ||
               hipMemsetAsync(const_cast<void*>(data), 0, size, call.session().stream()) ==
                   hipSuccess;
    };
    const bool on_host = total.kind == WAVEBLAS_RESULT_HOST;
    if (on_host && total.data != nullptr) std::memset(total.data, 0, bytes(total.type));
    const bool cleared = clear(counts.data, counts.size * bytes(counts.type)) &&
                         (on_host || clear(total.data, bytes(total.type)));
    return cleared ? rocsparse_status_success : rocsparse_status_internal_error;
}

rocsparse_status count(const Call& call, bool by_column, const _rocsparse_mat_descr* descr,
                       const Dense& a, Indices counts, const waveblas_result& total) {
    if (any_negative(a.rows, a.cols) || ld_is_short(a)) return rocsparse_status_invalid_size;
    const waveblas_vector per_line = view(counts, by_column ? a.cols : a.rows);
    if (is_empty(a)) return write_zeros(call, per_line, total);
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    if (!descr->is_general()) return rocsparse_status_not_implemented;
    if (!descr->is_sorted()) return rocsparse_status_requires_sorted_storage;
    if (any_null(a.values.data, counts.data, total.data)) return rocsparse_status_invalid_pointer;
    const waveblas_matrix lines = by_column ? waveblas_transposed(view(a)) : view(a);
    return call.status(waveblas_count_nonzeros(call.native(), lines, per_line, total));
}

struct Conversion {
    rocsparse_format format;
    const _rocsparse_mat_descr* descr;
    Dense a;
    Indices counts;
    Array values;
    Indices major;
    Indices minor;

    [[nodiscard]] int64_t lines() const { return count_lines(format, a.rows, a.cols); }

    [[nodiscard]] bool lacks_an_array() const {
        return any_null(a.values.data, counts.data, values.data, major.data, minor.data);
    }

    [[nodiscard]] rocsparse_status run(const Call& call) const {
        const auto sparse = view(format, a.rows, a.cols, WAVEBLAS_UNKNOWN_ENTRIES, values, major,
                                 minor, descr->base);
        return call.status(
            waveblas_dense_to_sparse(call.native(), view(a), view(counts, lines()), sparse));
    }
};

rocsparse_status to_compressed(const Call& call, const Conversion& c) {
    if (any_negative(c.a.rows, c.a.cols) || ld_is_short(c.a)) return rocsparse_status_invalid_size;
    if (is_empty(c.a) && c.major.data == nullptr) return rocsparse_status_success;
    if (c.descr == nullptr) return rocsparse_status_invalid_pointer;
    if (is_empty(c.a)) {
        return call.status(write_empty_offsets(call.native(), c.major, c.lines(), c.descr->base));
    }
    if (!c.descr->is_sorted()) return rocsparse_status_requires_sorted_storage;
    if (!c.descr->is_general()) return rocsparse_status_not_implemented;
    if (c.lacks_an_array()) return rocsparse_status_invalid_pointer;
    return c.run(call);
}

rocsparse_status to_coo(const Call& call, const Conversion& c) {
    if (any_negative(c.a.rows, c.a.cols)) return rocsparse_status_invalid_size;
    if (c.descr == nullptr) return rocsparse_status_invalid_pointer;
    if (!c.descr->is_sorted()) return rocsparse_status_requires_sorted_storage;
    if (ld_is_short(c.a)) return rocsparse_status_invalid_size;
    if (is_empty(c.a)) return rocsparse_status_success;
    if (c.lacks_an_array()) return rocsparse_status_invalid_pointer;
    if (!c.descr->is_general()) return rocsparse_status_not_implemented;
    return c.run(call);
}

rocsparse_status convert(const Call& call, const Conversion& c) {
    return c.format == rocsparse_format_coo ? to_coo(call, c) : to_compressed(call, c);
}

rocsparse_status convert_typed(const Call& call, const char* stem, const Conversion& c) {
    call.trace(Typed{c.values.type, stem}, c.a.rows, c.a.cols, c.descr, c.a.values, c.a.ld,
               c.counts, c.values, c.major, c.minor);
    return convert(call, c);
}

}  // namespace

rocsparse_status adapters::nnz(const Call& call, rocsparse_direction dir, int64_t m, int64_t n,
                               rocsparse_mat_descr descr, Array A, int64_t ld,
                               Indices nnz_per_row_columns, Indices nnz_total_dev_host_ptr) {
    call.trace(Typed{A.type, "nnz"}, dir, m, n, descr, A, ld, nnz_per_row_columns,
               nnz_total_dev_host_ptr);
    if (!is_valid(dir)) return rocsparse_status_invalid_value;
    return count(call, dir == rocsparse_direction_column, descr,
                 {m, n, ld, A, rocsparse_order_column}, nnz_per_row_columns,
                 call.result(nnz_total_dev_host_ptr.native(), nnz_total_dev_host_ptr.data));
}

rocsparse_status adapters::dense2csr(const Call& call, int64_t m, int64_t n,
                                     rocsparse_mat_descr descr, Array A, int64_t ld,
                                     Indices nnz_per_rows, Array csr_val, Indices csr_row_ptr,
                                     Indices csr_col_ind) {
    const Dense a{m, n, ld, A, rocsparse_order_column};
    return convert_typed(
        call, "dense2csr",
        {rocsparse_format_csr, descr, a, nnz_per_rows, csr_val, csr_row_ptr, csr_col_ind});
}

rocsparse_status adapters::dense2csc(const Call& call, int64_t m, int64_t n,
                                     rocsparse_mat_descr descr, Array A, int64_t ld,
                                     Indices nnz_per_columns, Array csc_val, Indices csc_col_ptr,
                                     Indices csc_row_ind) {
    const Dense a{m, n, ld, A, rocsparse_order_column};
    return convert_typed(
        call, "dense2csc",
        {rocsparse_format_csc, descr, a, nnz_per_columns, csc_val, csc_col_ptr, csc_row_ind});
}

rocsparse_status adapters::dense2coo(const Call& call, int64_t m, int64_t n,
                                     rocsparse_mat_descr descr, Array A, int64_t ld,
                                     Indices nnz_per_rows, Array coo_val, Indices coo_row_ind,
                                     Indices coo_col_ind) {
    const Dense a{m, n, ld, A, rocsparse_order_column};
    return convert_typed(
        call, "dense2coo",
        {rocsparse_format_coo, descr, a, nnz_per_rows, coo_val, coo_row_ind, coo_col_ind});
}

rocsparse_status adapters::dense_to_sparse(const Call& call, rocsparse_const_dnmat_descr mat_A,
                                           rocsparse_spmat_descr mat_B,
                                           rocsparse_dense_to_sparse_alg alg, size_t* buffer_size,
                                           void* temp_buffer) {
    call.trace("rocsparse_dense_to_sparse", mat_A, mat_B, alg, buffer_size, temp_buffer);
    if (any_null(mat_A, mat_B)) return rocsparse_status_invalid_pointer;
    if (alg != rocsparse_dense_to_sparse_alg_default) return rocsparse_status_invalid_value;
    if (buffer_size == nullptr && temp_buffer == nullptr) return rocsparse_status_invalid_pointer;
    _rocsparse_spmat_descr& b = *mat_B;
    if (!has_supported_indices(b) || !has_letter(b.values.type)) {
        return rocsparse_status_not_implemented;
    }

    // The buffer carries the count of each line from the second call to the third.
    const Indices counts{temp_buffer, major_array(b).type};
    const Conversion conversion{b.format, &b.attributes,  *mat_A,        counts,
                                b.values, major_array(b), minor_array(b)};
    const size_t count_bytes = size_of(counts.native());
    if (is_too_large(conversion.lines(), count_bytes)) return rocsparse_status_invalid_size;
    if (temp_buffer == nullptr) return answer(out(buffer_size, conversion.lines() * count_bytes));
    if (mat_A->values.type != b.values.type) return rocsparse_status_not_implemented;
    b.plan.retire();
    if (buffer_size != nullptr) return convert(call, conversion);
    return count(call, b.format == rocsparse_format_csc, &b.attributes, *mat_A, counts,
                 waveblas_host_result(WAVEBLAS_I64, &b.nnz));
}

}  // namespace waveblas::compat::rocsparse
