// What the front layer knows about each datatype.
#pragma once

#include <waveblas/waveblas.h>

#include <array>

namespace waveblas {

struct TypeInfo {
    const char* name;
    const char* bench_name;
    int size;
    waveblas_type real;     ///< The type of one part of a number.
    waveblas_type compute;  ///< The type in which arithmetic on such data is done.
};

constexpr bool is_type(int32_t type) {
    return type >= WAVEBLAS_I8 && type <= WAVEBLAS_C64;
}

inline const TypeInfo& type_info(int32_t type) {
    static constexpr std::array<TypeInfo, 9> table{{
        {"i8", "i8_r", 1, WAVEBLAS_I8, WAVEBLAS_I32},
        {"i32", "i32_r", 4, WAVEBLAS_I32, WAVEBLAS_I32},
        {"i64", "i64_r", 8, WAVEBLAS_I64, WAVEBLAS_I64},
        {"f16", "f16_r", 2, WAVEBLAS_F16, WAVEBLAS_F32},
        {"bf16", "bf16_r", 2, WAVEBLAS_BF16, WAVEBLAS_F32},
        {"f32", "f32_r", 4, WAVEBLAS_F32, WAVEBLAS_F32},
        {"f64", "f64_r", 8, WAVEBLAS_F64, WAVEBLAS_F64},
        {"c32", "f32_c", 8, WAVEBLAS_F32, WAVEBLAS_C32},
        {"c64", "f64_c", 16, WAVEBLAS_F64, WAVEBLAS_C64},
    }};
    return table[type - WAVEBLAS_I8];
}

constexpr bool is_complex(int32_t type) {
    return type == WAVEBLAS_C32 || type == WAVEBLAS_C64;
}

inline bool is_double_precision(int32_t type) {
    return type_info(type).real == WAVEBLAS_F64;
}

/// Whether a double must be rounded to serve as a scalar of this type.
inline bool is_single_precision(int32_t type) {
    return type_info(type_info(type).compute).real == WAVEBLAS_F32;
}

inline int alignment_of(int32_t type) {
    return type_info(type_info(type).real).size;
}

}  // namespace waveblas
