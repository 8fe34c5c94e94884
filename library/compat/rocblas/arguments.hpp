// A call's arguments, in the one form that all the variants of a family share.
#pragma once

#include <rocblas/rocblas.h>

#include <algorithm>
#include <cstdint>

#include "common/values.hpp"

namespace waveblas::compat::rocblas {

enum class Form { plain, batched, strided_batched };

/// What a family's declaration says about its logs.
struct LogRules {
    const char* type_flags;  ///< Such as " -r f32_r". Empty for an _ex form.
    /// The bench line of an _ex form has its types at the end, and not each beside its operand.
    bool ex_types_last = false;
    bool batch_count_after_result = false;
    bool untyped_scalars = false;  ///< They share a type, and have no field of their own for it.
    bool untyped_matrices = false;
    bool scalars_by_address = false;  ///< In the trace alone.
    /// As 0, 1, -1, or 2 for any other value. Even an _ex form then waits for a device scalar.
    bool scalars_in_profile = false;
    bool math_mode = false;  ///< A replay needs it, unless it is the default.
    /// A replay needs to know whether the last matrix is the one before it.
    bool may_be_in_place = false;
};

/// Which symbol was called.
struct Variant {
    const char* symbol;
    const char* family;
    const char* suffix;  ///< Such as "_batched_ex"; never with "_64".
    Form form;
    bool ex;
    bool wide;
    const char* const* argument_names;
    LogRules log;
};

struct Batch {
    Form form;
    int64_t count;

    [[nodiscard]] waveblas_batch native(int64_t stride) const {
        if (form == Form::plain) return waveblas_unbatched();
        if (form == Form::batched) return waveblas_pointers(count, 0);
        return waveblas_strided(count, count == 1 ? 0 : stride);  // It may be junk if unused.
    }
};

struct Execution {
    rocblas_datatype type;
};

struct Scalar {
    const void* data;
    rocblas_datatype type;
};

/// One number for each member of a batch.
struct Result {
    void* data;
    rocblas_datatype type;
};

/// The same for iamax and iamin. rocblas_datatype has no name for a 64-bit integer.
struct Positions {
    void* data;
    waveblas_type type;
};

/// `x`, starting `steps` increments further on. Null data stays null.
inline waveblas_vector advanced(waveblas_vector x, int64_t steps) {
    if (x.data == nullptr) return x;
    const uint64_t elements = static_cast<uint64_t>(steps) * static_cast<uint64_t>(x.increment);
    if (x.batch.kind == WAVEBLAS_BATCH_POINTERS) {
        x.batch.offset = static_cast<int64_t>(x.batch.offset + elements);
    } else {
        x.data = compat::advanced(x.data, static_cast<waveblas_type>(x.type), elements);
    }
    return x;
}

/// Element `i` of `x` alone.
inline waveblas_vector element(waveblas_vector x, int64_t i) {
    x = advanced(x, i);
    x.size = x.increment = 1;
    return x;
}

// The views below are for operands whose type has been accepted.

struct Vector {
    const void* data;
    rocblas_datatype type;
    int64_t increment;
    int64_t stride;

    /// BLAS passes the lowest address, and the native library takes that of element 0.
    [[nodiscard]] waveblas_vector view(int64_t n, Batch batch, uint32_t flags = 0) const {
        waveblas_vector x = waveblas_dense_vector(*native_type(type), data, n, increment);
        x.batch = batch.native(stride);
        x.flags = flags;
        return increment < 0 ? advanced(x, 1 - n) : x;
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

/// Contiguous elements: a packed matrix, or the numbers of a rotation.
struct Packed {
    const void* data;
    rocblas_datatype type;
    int64_t stride;

    [[nodiscard]] waveblas_vector view(int64_t n, Batch batch) const {
        return Vector{data, type, 1, stride}.view(n, batch);
    }
};

/// The inverted diagonal blocks that trsm_ex is offered.
struct Blocks {
    const void* data;
    rocblas_datatype type;
    int64_t size;
    int64_t stride;
};

/// An input that is not read may have junk for strides, which the native checks would refuse.
inline waveblas_matrix if_read(bool is_read, waveblas_matrix input) {
    if (is_read) return input;
    input.data = nullptr;
    input.batch = waveblas_unbatched();
    input.row_stride = 1;
    if ((input.flags & WAVEBLAS_BANDED) != 0) {
        input.col_stride = 1;
        return waveblas_banded(input, 0, 0);
    }
    input.col_stride = std::max<int64_t>(input.rows, 1);
    return input;
}

constexpr bool is_valid(rocblas_operation operation) {
    return operation >= rocblas_operation_none &&
           operation <= rocblas_operation_conjugate_transpose;
}

/// Whether a routine of level 1 may work on `data` in the type `execution`.
constexpr bool can_execute(rocblas_datatype data, rocblas_datatype execution) {
    switch (data) {
        case rocblas_datatype_f16_r:
            return execution == data || execution == rocblas_datatype_f32_r;
        case rocblas_datatype_bf16_r: return execution == rocblas_datatype_f32_r;
        case rocblas_datatype_f32_r:
        case rocblas_datatype_f64_r:
        case rocblas_datatype_f32_c:
        case rocblas_datatype_f64_c: return execution == data;
        default: return false;
    }
}

constexpr rocblas_datatype real_type(rocblas_datatype type) {
    if (type == rocblas_datatype_f32_c) return rocblas_datatype_f32_r;
    return type == rocblas_datatype_f64_c ? rocblas_datatype_f64_r : type;
}

}  // namespace waveblas::compat::rocblas
