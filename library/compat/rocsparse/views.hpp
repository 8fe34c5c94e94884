// The native views of upstream's operands, once their types have been accepted.
#pragma once

#include "rocsparse/descriptors.hpp"

namespace waveblas::compat::rocsparse {

inline waveblas_vector view(Array x, int64_t size) {
    return waveblas_dense_vector(x.native(), x.data, size, 1);
}

inline waveblas_vector view(Indices x, int64_t size) {
    return waveblas_dense_vector(x.native(), x.data, size, 1);
}

/// The operands of a routine on a sparse vector and a dense one.
struct VectorPair {
    int64_t nnz;
    Array values;
    Indices indices;
    Array y;
    rocsparse_index_base base;
    /// That of y, which bounds the indices. Typed routines are not told it, and take it to be all
    /// that an index can reach.
    int64_t size = int64_t{INT32_MAX} + 1;

    /// y may be longer than x.
    static VectorPair of(const _rocsparse_spvec_descr& x, const _rocsparse_dnvec_descr& y) {
        return {x.nnz, x.values, x.indices, y.values, x.base, y.size};
    }

    [[nodiscard]] bool lacks_an_array() const {
        return any_missing(nnz, values.data, indices.data, y.data);
    }

    [[nodiscard]] waveblas_sparse_vector sparse() const {
        return waveblas_indexed_vector(values.native(), size, nnz, indices.data, values.data,
                                       indexing(indices, indices, base));
    }

    [[nodiscard]] waveblas_vector dense() const { return view(y, size); }
};

using Dense = _rocsparse_dnmat_descr;

/// Whether a matrix's descriptor has at least this many rows and columns.
template <class Descriptor>
bool covers(const Descriptor& a, int64_t rows, int64_t cols) {
    return a.rows >= rows && a.cols >= cols;
}

template <class... Descriptors>
bool any_batched(const Descriptors&... a) {
    return ((a.batch_count > 1) || ...);
}

inline bool is_empty(const Dense& a) {
    return any_zero(a.rows, a.cols);
}

inline bool ld_is_short(const Dense& a) {
    return a.ld < (a.order == rocsparse_order_row ? a.cols : a.rows);
}

/// The first `rows` x `cols` elements, whatever size the descriptor has.
inline waveblas_matrix view(const Dense& a, int64_t rows, int64_t cols) {
    const auto layout = a.order == rocsparse_order_row ? waveblas_row_major : waveblas_col_major;
    return layout(a.values.native(), a.values.data, rows, cols, a.ld);
}

inline waveblas_matrix view(const Dense& a) {
    return view(a, a.rows, a.cols);
}

/// op(a), as a `rows` x `cols` matrix. One member is shared by a whole batch.
inline waveblas_matrix operand(rocsparse_operation op, const Dense& a, int64_t rows, int64_t cols) {
    waveblas_matrix result = op == rocsparse_operation_none
                                 ? view(a, rows, cols)
                                 : waveblas_transposed(view(a, cols, rows));
    if (op == rocsparse_operation_conjugate_transpose) result = waveblas_conjugated(result);
    if (a.batch_count > 1) result.batch = waveblas_strided(a.batch_count, a.batch_stride);
    return result;
}

/// Whether op(a) has at least this many rows and columns.
inline bool covers(rocsparse_operation op, const Dense& a, int64_t rows, int64_t cols) {
    return op == rocsparse_operation_none ? covers(a, rows, cols) : covers(a, cols, rows);
}

/// The offsets or, in COO, the row indices.
inline Indices major_array(const _rocsparse_spmat_descr& a) {
    return a.format == rocsparse_format_csc ? a.col_array : a.row_array;
}

inline Indices minor_array(const _rocsparse_spmat_descr& a) {
    return a.format == rocsparse_format_csc ? a.row_array : a.col_array;
}

inline bool has_supported_indices(const _rocsparse_spmat_descr& a) {
    return minor_array(a).is_supported() && major_array(a).type >= minor_array(a).type;
}

/// A general, unbatched matrix. `major` and `minor` are as above.
inline waveblas_sparse_matrix view(rocsparse_format format, int64_t rows, int64_t cols, int64_t nnz,
                                   Array values, Indices major, Indices minor,
                                   rocsparse_index_base base) {
    const auto make = format == rocsparse_format_csr   ? waveblas_csr
                      : format == rocsparse_format_csc ? waveblas_csc
                                                       : waveblas_coo;
    return make(values.native(), rows, cols, nnz, major.data, minor.data, values.data,
                indexing(major, minor, base));
}

inline waveblas_sparse_matrix view(const _rocsparse_spmat_descr& a) {
    return view(a.format, a.rows, a.cols, a.nnz, a.values, major_array(a), minor_array(a),
                a.attributes.base);
}

/// Unsigned integers are only moved here, so signed ones of their size will do.
inline waveblas_sparse_matrix as_moved(_rocsparse_spmat_descr a) {
    if (a.values.type == rocsparse_datatype_u8_r) a.values.type = rocsparse_datatype_i8_r;
    if (a.values.type == rocsparse_datatype_u32_r) a.values.type = rocsparse_datatype_i32_r;
    return view(a);
}

/// The columns of a CSC matrix, or the rows of another.
inline int64_t count_lines(rocsparse_format format, int64_t rows, int64_t cols) {
    return format == rocsparse_format_csc ? cols : rows;
}

/// A sparse matrix without its values.
struct Pattern {
    rocsparse_format format;
    int64_t m;
    int64_t n;
    int64_t nnz;
    Indices major;
    Indices minor;

    [[nodiscard]] bool is_coo() const { return format == rocsparse_format_coo; }
    [[nodiscard]] bool is_empty() const { return any_zero(m, n, nnz); }

    /// The count that makes the first index array necessary.
    [[nodiscard]] int64_t major_count() const { return is_coo() ? nnz : count_lines(format, m, n); }

    [[nodiscard]] rocsparse_status check() const {
        if (any_negative(m, n, nnz)) return rocsparse_status_invalid_size;
        return any_missing(major_count(), major.data) || any_missing(nnz, minor.data)
                   ? rocsparse_status_invalid_pointer
                   : rocsparse_status_success;
    }

    [[nodiscard]] waveblas_sparse_matrix with(Array values, rocsparse_index_base base) const {
        return view(format, m, n, nnz, values, major, minor, base);
    }
};

inline waveblas_sparse_matrix apply(rocsparse_operation op, const waveblas_sparse_matrix& a) {
    if (op == rocsparse_operation_none) return a;
    const waveblas_sparse_matrix transposed = waveblas_sparse_transposed(a);
    return op == rocsparse_operation_transpose ? transposed
                                               : waveblas_sparse_conjugated(transposed);
}

/// Writes the offsets of `lines` empty lines, unless the array is null.
inline waveblas_status write_empty_offsets(waveblas_handle handle, Indices offsets, int64_t lines,
                                           rocsparse_index_base base) {
    if (offsets.data == nullptr) return WAVEBLAS_SUCCESS;
    return waveblas_indices_to_offsets(handle, view(Indices{nullptr, offsets.type}, 0), base,
                                       view(offsets, lines + 1));
}

}  // namespace waveblas::compat::rocsparse
