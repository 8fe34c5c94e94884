// Checks of the views that callers pass. Each takes the argument's name, for its message.
#pragma once

#include <span>

#include "api/views.hpp"
#include "runtime/error.hpp"

namespace waveblas {

/// What a routine accepts in a view, beyond a plain one.
struct Accepts {
    bool conjugate = false;
    bool batch = false;
    bool unknown_entries = false;
    bool repeats = false;     ///< An increment of zero, or members that overlap.
    bool mirrored = false;    ///< Symmetric or Hermitian.
    bool triangular = false;  ///< Of a sparse matrix, any fill mode.
    bool unit_diagonal = false;
    bool banded = false;
    bool packed = false;
    bool blocks = false;  ///< BSR and BSC.
    bool slots = false;   ///< ELL.
};

constexpr Accepts dense_input{.conjugate = true, .batch = true, .repeats = true};
constexpr Accepts dense_output{.batch = true};

constexpr Accepts with_any_structure(Accepts accepts) {
    accepts.mirrored = accepts.triangular = accepts.unit_diagonal = true;
    accepts.banded = accepts.packed = true;
    return accepts;
}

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
/// For a routine that takes a structure in fewer types than a plain matrix.
void check_structured_type(const char* name, const waveblas_matrix& a);
void check_memory(int32_t memory);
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
/// For a square input that must be lower or upper, and may be banded or packed if `any_storage`.
void check_triangle(const char* name, const waveblas_matrix& a, int64_t order, int32_t type,
                    const waveblas_batch& output, bool any_storage = false);

}  // namespace waveblas
