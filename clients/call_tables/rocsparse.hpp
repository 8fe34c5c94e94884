// Every variant of librocsparse's routines, and one form of arguments for them all.
#pragma once

#include <rocsparse/rocsparse.h>

#include <optional>
#include <string_view>
#include <type_traits>

#include "call_tables/pointer.hpp"

namespace waveblas::clients::sparse {

/// Converts to whichever enum a parameter is.
struct Enum {
    constexpr Enum(int value = 0) : number(value) {}

    template <class Target>
        requires std::is_enum_v<Target>
    operator Target() const {
        return static_cast<Target>(number);
    }

    int number;
};

/// A variant takes those that it has. Names are upstream's, but for the ones with a comment.
struct Arguments {
    rocsparse_handle handle = nullptr;
    rocsparse_datatype type = rocsparse_datatype_f32_r;  ///< Picks among s, d, c and z.
    Enum trans_a = rocsparse_operation_none, trans_b = rocsparse_operation_none;
    rocsparse_int m = 0, n = 0, k = 0, nnz = 0;
    Pointer alpha = nullptr, beta = nullptr, descr = nullptr, info = nullptr;
    /// The sparse operand. `major` is its offsets or, in COO, its row indices, and `minor` its
    /// other indices.
    Pointer values = nullptr, major = nullptr, minor = nullptr;
    /// The output of a conversion between sparse formats.
    Pointer new_values = nullptr, new_major = nullptr, new_minor = nullptr;
    Enum idx_base = 0;
    Pointer mat_a = nullptr, mat_b = nullptr, mat_c = nullptr;
    Pointer x = nullptr, y = nullptr, a = nullptr, b = nullptr, c = nullptr;
    rocsparse_int lda = 0, ldb = 0, ldc = 0;
    Pointer counts = nullptr;  ///< Of the nonzeros in each row or column.
    Pointer result = nullptr;  ///< A sum, a count or a data status.
    Pointer perm = nullptr;
    Enum dir = 0, copy_values = 0, matrix_type = 0, uplo = 0, storage = 0;
    Enum compute_type = rocsparse_datatype_f32_r, alg = 0, stage = rocsparse_spmv_stage_compute;
    Pointer buffer_size = nullptr, temp_buffer = nullptr;
};

struct Variant {
    const char* symbol;
    std::string_view family;
    std::optional<rocsparse_datatype> type = std::nullopt;  ///< If its name has a letter.
    rocsparse_status (*call)(const Arguments&);
};

/// Throws std::invalid_argument if the family has neither a variant of that type nor an untyped
/// one.
const Variant& find_variant(std::string_view family, rocsparse_datatype type);

inline rocsparse_status call(std::string_view family, const Arguments& arguments) {
    return find_variant(family, arguments.type).call(arguments);
}

}  // namespace waveblas::clients::sparse
