#pragma once

#include <ostream>

#include "call_tables/rocblas.hpp"
#include "tests/compat/support.hpp"

inline void PrintTo(rocblas_status status, std::ostream* out) {
    *out << rocblas_status_to_string(status);
}

namespace waveblas::clients::blas {

inline constexpr auto success = rocblas_status_success;
inline constexpr auto invalid_handle = rocblas_status_invalid_handle;
inline constexpr auto invalid_pointer = rocblas_status_invalid_pointer;
inline constexpr auto invalid_size = rocblas_status_invalid_size;
inline constexpr auto invalid_value = rocblas_status_invalid_value;
inline constexpr auto not_implemented = rocblas_status_not_implemented;

inline constexpr auto N = rocblas_operation_none;
inline constexpr auto T = rocblas_operation_transpose;
inline constexpr auto H = rocblas_operation_conjugate_transpose;

inline constexpr auto f16 = rocblas_datatype_f16_r;
inline constexpr auto bf16 = rocblas_datatype_bf16_r;
inline constexpr auto f32 = rocblas_datatype_f32_r;
inline constexpr auto f64 = rocblas_datatype_f64_r;
inline constexpr auto c32 = rocblas_datatype_f32_c;
inline constexpr auto c64 = rocblas_datatype_f64_c;
inline constexpr auto i8 = rocblas_datatype_i8_r;
inline constexpr auto i32 = rocblas_datatype_i32_r;
inline constexpr auto standard = rocblas_gemm_algo_standard;

/// The types of a call: of its scalars or its result, of its inputs, of y, C and D, and of the
/// arithmetic.
constexpr Types types_of(rocblas_datatype scalar, rocblas_datatype x = f32,
                         rocblas_datatype y = f32, rocblas_datatype execution = f32) {
    return {.a = x,
            .alpha = scalar,
            .b = x,
            .c = y,
            .d = y,
            .execution = execution,
            .result = scalar,
            .x = x,
            .y = y};
}

/// The six of a name such as "saxpy" or "axpy_ex", the plain one first.
inline std::vector<Variant> variants(const std::string& name) {
    const bool ex = name.ends_with("_ex");
    const std::string stem = "rocblas_" + name.substr(0, name.rfind("_ex"));
    std::vector<Variant> found;
    for (const Variant& v : all_variants()) {
        if (v.ex == ex && v.symbol == stem + v.suffix + (v.wide ? "_64" : "")) found.push_back(v);
    }
    EXPECT_EQ(found.size(), 6) << name;
    return found;
}

struct BlasHandle : Owned<rocblas_handle, rocblas_destroy_handle> {
    explicit BlasHandle(bool device_scalars = false) : Owned(rocblas_create_handle) {
        if (device_scalars) rocblas_set_pointer_mode(*this, rocblas_pointer_mode_device);
    }
};

}  // namespace waveblas::clients::blas
