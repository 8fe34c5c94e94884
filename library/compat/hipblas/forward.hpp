// What hipBLAS's generated functions are written in.
#pragma once

#include <hipblas/hipblas.h>
#include <rocblas/rocblas.h>

#include "common/twins.hpp"

namespace waveblas::compat {

template <>
inline constexpr auto twins<hipblasOperation_t> =
    std::array{std::pair{HIPBLAS_OP_N, rocblas_operation_none},
               std::pair{HIPBLAS_OP_T, rocblas_operation_transpose},
               std::pair{HIPBLAS_OP_C, rocblas_operation_conjugate_transpose}};

template <>
inline constexpr auto twins<hipblasFillMode_t> =
    std::array{std::pair{HIPBLAS_FILL_MODE_UPPER, rocblas_fill_upper},
               std::pair{HIPBLAS_FILL_MODE_LOWER, rocblas_fill_lower},
               std::pair{HIPBLAS_FILL_MODE_FULL, rocblas_fill_full}};

template <>
inline constexpr auto twins<hipblasDiagType_t> =
    std::array{std::pair{HIPBLAS_DIAG_NON_UNIT, rocblas_diagonal_non_unit},
               std::pair{HIPBLAS_DIAG_UNIT, rocblas_diagonal_unit}};

template <>
inline constexpr auto twins<hipblasSideMode_t> =
    std::array{std::pair{HIPBLAS_SIDE_LEFT, rocblas_side_left},
               std::pair{HIPBLAS_SIDE_RIGHT, rocblas_side_right},
               std::pair{HIPBLAS_SIDE_BOTH, rocblas_side_both}};

template <>
inline constexpr auto twins<hipblasPointerMode_t> =
    std::array{std::pair{HIPBLAS_POINTER_MODE_HOST, rocblas_pointer_mode_host},
               std::pair{HIPBLAS_POINTER_MODE_DEVICE, rocblas_pointer_mode_device}};

template <>
inline constexpr auto twins<hipblasAtomicsMode_t> =
    std::array{std::pair{HIPBLAS_ATOMICS_NOT_ALLOWED, rocblas_atomics_not_allowed},
               std::pair{HIPBLAS_ATOMICS_ALLOWED, rocblas_atomics_allowed}};

template <>
inline constexpr auto twins<hipblasMath_t> =
    std::array{std::pair{HIPBLAS_DEFAULT_MATH, rocblas_default_math},
               std::pair{HIPBLAS_XF32_XDL_MATH, rocblas_xf32_xdl_math_op}};

template <>
inline constexpr auto twins<hipblasGemmAlgo_t> =
    std::array{std::pair{HIPBLAS_GEMM_DEFAULT, rocblas_gemm_algo_standard}};

template <>
inline constexpr auto twins<hipDataType> = std::array{
    std::pair{HIP_R_32F, rocblas_datatype_f32_r},   std::pair{HIP_R_64F, rocblas_datatype_f64_r},
    std::pair{HIP_C_32F, rocblas_datatype_f32_c},   std::pair{HIP_C_64F, rocblas_datatype_f64_c},
    std::pair{HIP_R_16F, rocblas_datatype_f16_r},   std::pair{HIP_C_16F, rocblas_datatype_f16_c},
    std::pair{HIP_R_16BF, rocblas_datatype_bf16_r}, std::pair{HIP_C_16BF, rocblas_datatype_bf16_c},
    std::pair{HIP_R_8I, rocblas_datatype_i8_r},     std::pair{HIP_C_8I, rocblas_datatype_i8_c},
    std::pair{HIP_R_8U, rocblas_datatype_u8_r},     std::pair{HIP_C_8U, rocblas_datatype_u8_c},
    std::pair{HIP_R_32I, rocblas_datatype_i32_r},   std::pair{HIP_C_32I, rocblas_datatype_i32_c},
    std::pair{HIP_R_32U, rocblas_datatype_u32_r},   std::pair{HIP_C_32U, rocblas_datatype_u32_c}};

namespace hipblas {

template <class... Enums>
hipblasStatus_t check_enums(Enums... values) {
    return (is_known(values) && ...) ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_ENUM;
}

inline hipblasStatus_t check_enums(hipblasMath_t mode) {
    return is_known(mode) ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_SUPPORTED;
}

hipblasStatus_t to_status(rocblas_status status);

/// gemm_ex's compute type or, for a tuple that GemmEx lacks, one that gemm_ex does not implement.
rocblas_datatype execution_type(hipDataType a, hipDataType b, hipDataType c,
                                hipblasComputeType_t compute);

}  // namespace hipblas
}  // namespace waveblas::compat
