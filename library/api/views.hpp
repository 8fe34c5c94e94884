// Predicates and conversions for views that have passed their checks.
#pragma once

#include "api/formats.hpp"
#include "api/types.hpp"

namespace waveblas {

/// Whether `data` is an array of pointers to the members.
inline bool is_indirect(const waveblas_matrix& a) {
    return a.batch.kind == WAVEBLAS_BATCH_POINTERS;
}

inline bool starts_at_output(const waveblas_matrix& input, const waveblas_matrix& output) {
    return input.data == output.data && input.batch.offset == output.batch.offset &&
           is_indirect(input) == is_indirect(output);
}

/// Whether each element of the input is the output's own.
inline bool is_output(const waveblas_matrix& input, const waveblas_matrix& output) {
    return starts_at_output(input, output) &&
           (output.rows <= 1 || input.row_stride == output.row_stride) &&
           (output.cols <= 1 || input.col_stride == output.col_stride) &&
           (output.batch.count <= 1 ||
            (input.batch.kind == output.batch.kind && input.batch.stride == output.batch.stride));
}

constexpr uint32_t triangle_flags = uint32_t{WAVEBLAS_LOWER} | WAVEBLAS_UPPER;
constexpr uint32_t mirror_flags = uint32_t{WAVEBLAS_SYMMETRIC} | WAVEBLAS_HERMITIAN;
constexpr uint32_t storage_flags = uint32_t{WAVEBLAS_BANDED} | WAVEBLAS_PACKED;
constexpr uint32_t structure_flags =
    triangle_flags | mirror_flags | storage_flags | WAVEBLAS_UNIT_DIAGONAL;

template <class View>
constexpr bool has_any(const View& view, uint32_t flags) {
    return (view.flags & flags) != 0;
}

/// The count of diagonals that a banded matrix stores.
inline int64_t band_diagonals(const waveblas_matrix& a) {
    return int64_t{waveblas_lower_bandwidth(a)} + waveblas_upper_bandwidth(a) + 1;
}

inline bool is_col_major(const waveblas_matrix& a) {
    return a.row_stride == 1 &&
           a.col_stride >= (has_any(a, WAVEBLAS_BANDED) ? band_diagonals(a) : a.rows);
}

/// The matrix or its transpose, whichever is column-major.
inline waveblas_matrix as_stored(const waveblas_matrix& a) {
    return is_col_major(a) ? a : waveblas_transposed(a);
}

/// The array that holds a matrix, as a column-major matrix without structure.
inline waveblas_matrix storage_of(const waveblas_matrix& a) {
    waveblas_matrix array = as_stored(a);
    if (has_any(a, WAVEBLAS_BANDED) && array.rows > 0) {
        const int64_t reach = array.rows + waveblas_upper_bandwidth(array);
        if (array.cols > reach) array.cols = reach;
        array.rows = band_diagonals(a);
    }
    if (has_any(a, WAVEBLAS_PACKED)) {
        array.rows = array.col_stride = a.rows * (a.rows + 1) / 2;
        array.cols = 1;
    }
    array.flags = 0;
    array.reserved[0] = 0;
    return array;
}

inline int64_t leading_dimension(const waveblas_matrix& a) {
    return is_col_major(a) ? a.col_stride : a.row_stride;
}

inline bool is_empty(const waveblas_matrix& a) {
    return a.rows == 0 || a.cols == 0 || a.batch.count == 0;
}

inline bool is_empty(const waveblas_vector& x) {
    return x.size == 0 || x.batch.count == 0;
}

template <class View>
bool is_conjugated(const View& view) {
    return has_any(view, WAVEBLAS_CONJUGATE);
}

/// Whether each entry off the diagonal also stands for its mirror image.
template <class Matrix>
bool is_mirrored(const Matrix& a) {
    return has_any(a, mirror_flags);
}

/// As the bench's `--kind` has it.
template <class Matrix>
const char* symmetry_name(const Matrix& a) {
    if (!is_mirrored(a)) return "general";
    return has_any(a, WAVEBLAS_HERMITIAN) ? "hermitian" : "symmetric";
}

/// The vector as a matrix of one column. Its row stride need not be 1.
inline waveblas_matrix as_column(const waveblas_vector& x) {
    return {x.data, x.type, x.flags, x.size, 1, x.increment, 0, x.batch, {}};
}

/// An array as a matrix of one column.
inline waveblas_matrix as_column(const void* data, int32_t type, int64_t size) {
    return waveblas_col_major(static_cast<waveblas_type>(type), data, size, 1, size);
}

/// The vector in each of `cols` columns.
inline waveblas_matrix repeated(const waveblas_vector& x, int64_t cols) {
    waveblas_matrix a = as_column(x);
    a.cols = cols;
    return a;
}

/// An array from element `count` on. Null stays null.
inline const void* advanced(const void* array, int32_t type, int64_t count) {
    return array != nullptr ? static_cast<const char*>(array) + count * type_info(type).size
                            : nullptr;
}

/// A rectangle of each member of a matrix in plain storage. It has no structure.
inline waveblas_matrix block_of(waveblas_matrix a, int64_t row, int64_t col, int64_t rows,
                                int64_t cols) {
    const int64_t corner = row * a.row_stride + col * a.col_stride;
    if (is_indirect(a)) {
        a.batch.offset += corner;
    } else {
        a.data = advanced(a.data, a.type, corner);
    }
    a.flags &= ~structure_flags;
    a.rows = rows;
    a.cols = cols;
    return a;
}

/// A square on the diagonal. It keeps the structure.
inline waveblas_matrix diagonal_block_of(const waveblas_matrix& a, int64_t first, int64_t side) {
    waveblas_matrix block = block_of(a, first, first, side, side);
    block.flags = a.flags;
    return block;
}

/// The transpose, which is also conjugated if `mirrored` is Hermitian.
inline waveblas_matrix mirror_image(const waveblas_matrix& a, const waveblas_matrix& mirrored) {
    const waveblas_matrix transpose = waveblas_transposed(a);
    return has_any(mirrored, WAVEBLAS_HERMITIAN) ? waveblas_conjugated(transpose) : transpose;
}

/// A plain matrix at `data`, with the shape, the layout and the members of `a`, and no gaps.
inline waveblas_matrix compact_like(const waveblas_matrix& a, const void* data) {
    const auto type = static_cast<waveblas_type>(a.type);
    waveblas_matrix compact = is_col_major(a)
                                  ? waveblas_col_major(type, data, a.rows, a.cols, a.rows)
                                  : waveblas_row_major(type, data, a.rows, a.cols, a.cols);
    if (a.batch.kind != WAVEBLAS_BATCH_NONE)
        compact.batch = waveblas_strided(a.batch.count, a.rows * a.cols);
    return compact;
}

inline waveblas_sparse_matrix member_of(waveblas_sparse_matrix a, int64_t number) {
    a.values = advanced(a.values, a.type, number * a.batch.stride);
    a.row_indices = advanced(a.row_indices, a.indexing.index_type, number * a.index_stride);
    a.col_indices = advanced(a.col_indices, a.indexing.index_type, number * a.index_stride);
    if (has_offsets(a))
        a.offsets = advanced(a.offsets, a.indexing.offset_type, number * a.offset_stride);
    a.batch = waveblas_unbatched();
    a.offset_stride = a.index_stride = 0;
    return a;
}

/// In a format without offsets, their type is taken to be that of the indices.
inline waveblas_indexing indexing_of(const waveblas_sparse_matrix& a) {
    waveblas_indexing indexing = a.indexing;
    if (!has_offsets(a)) indexing.offset_type = indexing.index_type;
    return indexing;
}

/// The matrix or its transpose, whichever has the lines of its storage as rows. CSC becomes CSR.
inline waveblas_sparse_matrix by_lines(const waveblas_sparse_matrix& a) {
    return lines_are_columns(a) ? waveblas_sparse_transposed(a) : a;
}

}  // namespace waveblas
