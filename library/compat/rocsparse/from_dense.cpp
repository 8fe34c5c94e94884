// nnz, dense2csr, dense2csc, dense2coo and dense_to_sparse.
#include <algorithm>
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

    [[nodiscard]] bool is_coo() const { return format == rocsparse_format_coo; }
    [[nodiscard]] int64_t lines() const { return count_lines(format, a.rows, a.cols); }

    /// The typed routines are not told `nnz`, so they need every array.
    [[nodiscard]] bool lacks_an_array(int64_t nnz) const {
        return any_null(a.values.data, counts.data) || (!is_coo() && major.data == nullptr) ||
               (nnz != 0 && any_null(values.data, major.data, minor.data));
    }

    [[nodiscard]] rocsparse_status check_compressed(int64_t nnz) const {
        if (any_negative(a.rows, a.cols) || ld_is_short(a)) return rocsparse_status_invalid_size;
        if (is_empty(a) && major.data == nullptr) return rocsparse_status_success;
        if (descr == nullptr) return rocsparse_status_invalid_pointer;
        if (is_empty(a)) return rocsparse_status_success;
        if (!descr->is_sorted()) return rocsparse_status_requires_sorted_storage;
        if (!descr->is_general()) return rocsparse_status_not_implemented;
        return lacks_an_array(nnz) ? rocsparse_status_invalid_pointer : rocsparse_status_success;
    }

    [[nodiscard]] rocsparse_status check_coo(int64_t nnz) const {
        if (any_negative(a.rows, a.cols)) return rocsparse_status_invalid_size;
        if (descr == nullptr) return rocsparse_status_invalid_pointer;
        if (!descr->is_sorted()) return rocsparse_status_requires_sorted_storage;
        if (ld_is_short(a)) return rocsparse_status_invalid_size;
        if (is_empty(a)) return rocsparse_status_success;
        if (lacks_an_array(nnz)) return rocsparse_status_invalid_pointer;
        return descr->is_general() ? rocsparse_status_success : rocsparse_status_not_implemented;
    }

    [[nodiscard]] rocsparse_status check(int64_t nnz) const {
        return is_coo() ? check_coo(nnz) : check_compressed(nnz);
    }

    [[nodiscard]] waveblas_status run(waveblas_handle handle, int64_t nnz) const {
        if (!is_empty(a)) {
            const auto sparse =
                view(format, a.rows, a.cols, nnz, values, major, minor, descr->base);
            return waveblas_dense_to_sparse(handle, view(a), view(counts, lines()), sparse);
        }
        if (is_coo() || major.data == nullptr) return WAVEBLAS_SUCCESS;
        return write_empty_offsets(handle, major, lines(), descr->base);
    }
};

/// Makes lines `first` to `end - 1` empty, by repeating the offset at which they start.
waveblas_status append_empty_lines(waveblas_handle handle, Indices offsets, int64_t first,
                                   int64_t end) {
    if (first == end) return WAVEBLAS_SUCCESS;
    const waveblas_type type = offsets.native();
    const auto from = [&](int64_t line, int64_t increment) {
        return waveblas_dense_vector(type, advanced(offsets.data, type, line), end - first,
                                     increment);
    };
    return waveblas_copy(handle, from(first, 0), from(first + 1, 1));
}

/// The last stage of dense_to_sparse, whose `b` may be larger than the dense matrix.
rocsparse_status fill(const Call& call, const Conversion& c, _rocsparse_spmat_descr& b) {
    if (const auto status = c.check(b.nnz)) return status;
    int64_t nnz = b.nnz;
    if (!b.nnz_was_counted && !call.session().capturing()) {
        const auto status = waveblas_count_nonzeros(call.native(), view(c.a),
                                                    view(Indices{nullptr, c.counts.type}, c.a.rows),
                                                    waveblas_host_result(WAVEBLAS_I64, &nnz));
        if (status != WAVEBLAS_SUCCESS) return call.status(status);
        if (nnz > b.nnz) return rocsparse_status_invalid_size;
    }
    if (const auto status = c.run(call.native(), nnz)) return call.status(status);
    b.nnz = nnz;
    if (c.is_coo()) return rocsparse_status_success;
    return call.status(append_empty_lines(call.native(), c.major, c.lines(),
                                          count_lines(b.format, b.rows, b.cols)));
}

rocsparse_status convert_typed(const Call& call, const char* stem, const Conversion& c) {
    call.trace(Typed{c.values.type, stem}, c.a.rows, c.a.cols, c.descr, c.a.values, c.a.ld,
               c.counts, c.values, c.major, c.minor);
    if (const auto status = c.check(WAVEBLAS_UNKNOWN_ENTRIES)) return status;
    return call.status(c.run(call.native(), WAVEBLAS_UNKNOWN_ENTRIES));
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
    if (!has_supported_indices(b) || !has_letter(b.values.type) || any_batched(*mat_A, b)) {
        return rocsparse_status_not_implemented;
    }

    // The buffer carries the count of each line from the second call to the third.
    const Indices counts{temp_buffer, major_array(b).type};
    const Conversion conversion{b.format, &b.attributes,  *mat_A,        counts,
                                b.values, major_array(b), minor_array(b)};
    const size_t count_bytes = size_of(counts.native());
    if (is_too_large(std::max(conversion.lines(), count_lines(b.format, b.rows, b.cols)),
                     count_bytes)) {
        return rocsparse_status_invalid_size;
    }
    // A size of zero would leave the caller a null buffer, and every call would ask for the size.
    const size_t buffer_bytes = std::max<int64_t>(conversion.lines(), 1) * count_bytes;
    if (temp_buffer == nullptr) return answer(out(buffer_size, buffer_bytes));
    if (mat_A->values.type != b.values.type) return rocsparse_status_not_implemented;
    if (!covers(b, mat_A->rows, mat_A->cols)) return rocsparse_status_invalid_size;
    b.plan.retire();
    if (buffer_size != nullptr) return fill(call, conversion, b);
    const auto status = count(call, b.format == rocsparse_format_csc, &b.attributes, *mat_A, counts,
                              waveblas_host_result(WAVEBLAS_I64, &b.nnz));
    b.nnz_was_counted = status == rocsparse_status_success;
    return status;
}

}  // namespace waveblas::compat::rocsparse
