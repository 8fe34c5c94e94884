// A call's arguments, in the one form that all the variants of a family share.
#pragma once

#include <rocblas/rocblas.h>

#include <cstdint>

#include "common/values.hpp"

namespace waveblas::compat::rocblas {

enum class Form { plain, batched, strided_batched };

/// Which symbol was called.
struct Variant {
    const char* symbol;
    const char* family;
    const char* suffix;  ///< Such as "_batched_ex"; never with "_64".
    Form form;
    bool ex;
    bool wide;
    const char* const* argument_names;
};

struct Batch {
    Form form;
    int64_t count;

    [[nodiscard]] waveblas_batch native(int64_t stride) const {
        if (form == Form::plain) return waveblas_unbatched();
        return form == Form::batched ? waveblas_pointers(count, 0)
                                     : waveblas_strided(count, stride);
    }
};

struct Execution {
    rocblas_datatype type;
};

struct Scalar {
    const void* data;
    rocblas_datatype type;
};

// The views below are for operands whose type has been accepted.

struct Vector {
    const void* data;
    rocblas_datatype type;
    int64_t increment;
    int64_t stride;

    [[nodiscard]] waveblas_vector view(int64_t n, Batch batch) const {
        return waveblas_vector_batch(waveblas_dense_vector(*native_type(type), data, n, increment),
                                     batch.native(stride));
    }
};

struct Matrix {
    const void* data;
    rocblas_datatype type;
    int64_t ld;
    int64_t stride;

    /// The matrix after `operation`, which then has `rows` and `cols`.
    [[nodiscard]] waveblas_matrix view(int64_t rows, int64_t cols, Batch batch,
                                       rocblas_operation operation = rocblas_operation_none) const {
        waveblas_matrix a = operation == rocblas_operation_none
                                ? waveblas_col_major(*native_type(type), data, rows, cols, ld)
                                : waveblas_row_major(*native_type(type), data, rows, cols, ld);
        a.batch = batch.native(stride);
        if (operation == rocblas_operation_conjugate_transpose) a.flags = WAVEBLAS_CONJUGATE;
        return a;
    }
};

constexpr bool is_valid(rocblas_operation operation) {
    return operation >= rocblas_operation_none &&
           operation <= rocblas_operation_conjugate_transpose;
}

}  // namespace waveblas::compat::rocblas
