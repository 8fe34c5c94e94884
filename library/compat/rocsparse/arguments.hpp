// A call's arguments, in the one form that typed and generic routines share, and their checks.
#pragma once

#include <rocsparse/rocsparse.h>

#include <cstdint>

#include "common/values.hpp"
#include "rocsparse/enums.hpp"

namespace waveblas::compat::rocsparse {

struct Scalar {
    const void* data;
    rocsparse_datatype type;
};

/// A number that is passed as itself, and so is on the host.
struct Value {
    const void* data;
    rocsparse_datatype type;

    [[nodiscard]] Number number() const { return load_number(*native_type(type), data); }
};

/// Ends a call with a status, from however deep within it.
struct Refusal {
    rocsparse_status status;
};

inline void refuse_unless_success(rocsparse_status status) {
    if (status != rocsparse_status_success) throw Refusal{status};
}

struct Array {
    const void* data;
    rocsparse_datatype type;

    /// For an array whose type has been accepted.
    [[nodiscard]] waveblas_type native() const { return *native_type(type); }
};

struct Indices {
    const void* data;
    rocsparse_indextype type;

    [[nodiscard]] bool is_supported() const { return type != rocsparse_indextype_u16; }
    [[nodiscard]] waveblas_type native() const {
        return type == rocsparse_indextype_i64 ? WAVEBLAS_I64 : WAVEBLAS_I32;
    }
};

inline waveblas_indexing indexing(Indices offsets, Indices indices, rocsparse_index_base base) {
    return waveblas_indexing_of(offsets.native(), indices.native(), base);
}

/// Whether one of the arrays is null although it has `count` elements.
template <class... Pointers>
constexpr bool any_missing(int64_t count, Pointers... pointers) {
    return count > 0 && any_null(pointers...);
}

template <class... Sizes>
constexpr bool any_zero(Sizes... sizes) {
    return ((sizes == 0) || ...);
}

/// Whether the typed routines, too, come in this type.
constexpr bool has_letter(rocsparse_datatype type) {
    return type == rocsparse_datatype_f32_r || type == rocsparse_datatype_f64_r ||
           type == rocsparse_datatype_f32_c || type == rocsparse_datatype_f64_c;
}

/// Whether a sum of products of two `inputs` may have the type `sum`.
constexpr bool can_sum(rocsparse_datatype inputs, rocsparse_datatype sum) {
    if (inputs != rocsparse_datatype_i8_r) return inputs == sum && has_letter(sum);
    return sum == rocsparse_datatype_i32_r || sum == rocsparse_datatype_f32_r;
}

/// The size reported for a temp_buffer that is never used, since scratch memory belongs to the
/// native handle. Allocating it must still give callers a pointer that is not null.
inline constexpr size_t token_buffer_size = 4;

}  // namespace waveblas::compat::rocsparse
