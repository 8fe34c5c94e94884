// Checks of the views that callers pass, and questions about checked ones.
// Each check takes the argument's name, for its message.
#pragma once

#include <span>

#include "core/error.hpp"
#include "core/types.hpp"

namespace waveblas {

/// What a routine accepts in a view, beyond a plain one.
struct Accepts {
    bool conjugate = false;
    bool batch = false;
    bool unknown_entries = false;
    bool repeats = false;   ///< An increment or a batch stride of zero.
    bool mirrored = false;  ///< Symmetric or Hermitian.
};

constexpr Accepts dense_input{.conjugate = true, .batch = true, .repeats = true};
constexpr Accepts dense_output{.batch = true};

void check_type(const char* name, int32_t type);
/// `nested` is the reserved field of a struct within.
void check_reserved(const char* name, std::span<const int64_t> reserved, int32_t nested = 0);
void check_pointer(const char* name, const char* field, const void* pointer, int alignment);

/// Checks everything but the pointers: whether those are needed depends on the rest of the call.
void check_view(const char* name, const waveblas_vector& x, Accepts accepts = {});
void check_view(const char* name, const waveblas_matrix& a, Accepts accepts = {});
void check_view(const char* name, const waveblas_sparse_vector& x, Accepts accepts = {});
void check_view(const char* name, const waveblas_sparse_matrix& a, Accepts accepts = {});
void check_result(const char* name, const waveblas_result& result, int64_t count);

/// Checks the pointers of a view that the call will touch.
void check_data(const char* name, const waveblas_vector& x);
void check_data(const char* name, const waveblas_matrix& a);
void check_data(const char* name, const waveblas_sparse_vector& x);
void check_data(const char* name, const waveblas_sparse_matrix& a);

/// For a routine whose tuples leave out the indexing, since its kernels take every valid one.
void check_index_types(const char* name, const waveblas_sparse_matrix& a);
void check_same_type(const char* name, int32_t type, int32_t expected);
void check_extent(const char* name, const char* unit, int64_t extent, int64_t expected);

template <class Matrix>
void check_shape(const char* name, const Matrix& a, int64_t rows, int64_t cols) {
    check_extent(name, "rows", a.rows, rows);
    check_extent(name, "columns", a.cols, cols);
}

/// An input is unbatched, or has as many members as the output.
void check_members(const char* name, const waveblas_batch& input, const waveblas_batch& output);

/// Checks an input of a batched routine against its output.
void check_input(const char* name, const waveblas_vector& x, int64_t size, int32_t type,
                 const waveblas_batch& output, Accepts accepts = dense_input);
void check_input(const char* name, const waveblas_matrix& a, const waveblas_matrix& output);

inline bool starts_at_output(const waveblas_matrix& input, const waveblas_matrix& output) {
    return input.data == output.data && input.batch.offset == output.batch.offset;
}

/// Whether each element of the input is the output's own.
bool is_output(const waveblas_matrix& input, const waveblas_matrix& output);

/// An input that starts where the output does must be the output.
void check_aliasing(const char* name, const waveblas_matrix& input, const char* output_name,
                    const waveblas_matrix& output);

inline bool is_col_major(const waveblas_matrix& a) {
    return a.row_stride == 1 && a.col_stride >= a.rows;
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
    return (view.flags & WAVEBLAS_CONJUGATE) != 0;
}

/// Whether each entry off the diagonal also stands for its mirror image.
inline bool is_mirrored(const waveblas_sparse_matrix& a) {
    return (a.flags & (WAVEBLAS_SYMMETRIC | WAVEBLAS_HERMITIAN)) != 0;
}

/// The vector as a matrix of one column. Its row stride need not be 1.
inline waveblas_matrix as_column(const waveblas_vector& x) {
    return {x.data, x.type, x.flags, x.size, 1, x.increment, 0, x.batch, {}};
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

inline const char* format_name(const waveblas_sparse_matrix& a) {
    if (a.format == WAVEBLAS_COO) return "coo";
    return a.format == WAVEBLAS_CSR ? "csr" : "csc";
}

/// COO has no offsets, so their type is taken to be that of its indices.
inline waveblas_indexing indexing_of(const waveblas_sparse_matrix& a) {
    waveblas_indexing indexing = a.indexing;
    if (a.format == WAVEBLAS_COO) indexing.offset_type = indexing.index_type;
    return indexing;
}

/// The matrix as CSR if it is CSC, by transposing it. Its rows are then the lines of its storage.
inline waveblas_sparse_matrix by_lines(const waveblas_sparse_matrix& a) {
    return a.format == WAVEBLAS_CSC ? waveblas_sparse_transposed(a) : a;
}

}  // namespace waveblas
