#include "hipblas/forward.hpp"

#include <iterator>

namespace waveblas::compat::hipblas {

hipblasStatus_t to_status(rocblas_status status) {
    switch (status) {
        case rocblas_status_success:
        case rocblas_status_perf_degraded:
        case rocblas_status_size_increased:
        case rocblas_status_size_unchanged: return HIPBLAS_STATUS_SUCCESS;
        case rocblas_status_invalid_handle: return HIPBLAS_STATUS_NOT_INITIALIZED;
        case rocblas_status_invalid_pointer:
        case rocblas_status_invalid_size:
        case rocblas_status_invalid_value: return HIPBLAS_STATUS_INVALID_VALUE;
        case rocblas_status_not_implemented: return HIPBLAS_STATUS_NOT_SUPPORTED;
        case rocblas_status_memory_error: return HIPBLAS_STATUS_ALLOC_FAILED;
        case rocblas_status_internal_error: return HIPBLAS_STATUS_INTERNAL_ERROR;
        case rocblas_status_arch_mismatch: return HIPBLAS_STATUS_ARCH_MISMATCH;
        default: return HIPBLAS_STATUS_UNKNOWN;
    }
}

rocblas_datatype execution_type(hipDataType a, hipDataType b, hipDataType c,
                                hipblasComputeType_t compute) {
    const struct {
        hipDataType factors, output;
        hipblasComputeType_t compute;
        rocblas_datatype execution;
    } tuples[] = {{HIP_R_16F, HIP_R_16F, HIPBLAS_COMPUTE_16F, rocblas_datatype_f16_r},
                  {HIP_R_16F, HIP_R_16F, HIPBLAS_COMPUTE_32F, rocblas_datatype_f32_r},
                  {HIP_R_16F, HIP_R_32F, HIPBLAS_COMPUTE_32F, rocblas_datatype_f32_r},
                  {HIP_R_16BF, HIP_R_16BF, HIPBLAS_COMPUTE_32F, rocblas_datatype_f32_r},
                  {HIP_R_16BF, HIP_R_32F, HIPBLAS_COMPUTE_32F, rocblas_datatype_f32_r},
                  {HIP_R_32F, HIP_R_32F, HIPBLAS_COMPUTE_32F, rocblas_datatype_f32_r},
                  {HIP_C_32F, HIP_C_32F, HIPBLAS_COMPUTE_32F, rocblas_datatype_f32_c},
                  {HIP_R_64F, HIP_R_64F, HIPBLAS_COMPUTE_64F, rocblas_datatype_f64_r},
                  {HIP_C_64F, HIP_C_64F, HIPBLAS_COMPUTE_64F, rocblas_datatype_f64_c},
                  {HIP_R_8I, HIP_R_32I, HIPBLAS_COMPUTE_32I, rocblas_datatype_i32_r}};
    for (const auto& each : tuples) {
        if (a == each.factors && b == a && c == each.output && compute == each.compute)
            return each.execution;
    }
    // A program for hipBLAS 2 gives the type of its data. As a compute type that suits none of
    // these.
    const bool is_full = a == HIP_R_32F || a == HIP_R_64F || a == HIP_C_32F || a == HIP_C_64F;
    if (is_full && b == a && c == a && static_cast<int>(compute) == static_cast<int>(a))
        return as<rocblas_datatype>(a);
    return rocblas_datatype_invalid;
}

}  // namespace waveblas::compat::hipblas

hipblasStatus_t hipblasCreate(hipblasHandle_t* handle) {
    if (handle == nullptr) return HIPBLAS_STATUS_HANDLE_IS_NULLPTR;
    rocblas_handle created = nullptr;
    const rocblas_status status = rocblas_create_handle(&created);
    if (status != rocblas_status_success) return waveblas::compat::hipblas::to_status(status);
    *handle = created;
    return hipblasSetAtomicsMode(created, HIPBLAS_ATOMICS_NOT_ALLOWED);
}

const char* hipblasStatusToString(hipblasStatus_t status) {
    constexpr const char* names[] = {
        "HIPBLAS_STATUS_SUCCESS",        "HIPBLAS_STATUS_NOT_INITIALIZED",
        "HIPBLAS_STATUS_ALLOC_FAILED",   "HIPBLAS_STATUS_INVALID_VALUE",
        "HIPBLAS_STATUS_MAPPING_ERROR",  "HIPBLAS_STATUS_EXECUTION_FAILED",
        "HIPBLAS_STATUS_INTERNAL_ERROR", "HIPBLAS_STATUS_NOT_SUPPORTED",
        "HIPBLAS_STATUS_ARCH_MISMATCH",  "HIPBLAS_STATUS_HANDLE_IS_NULLPTR",
        "HIPBLAS_STATUS_INVALID_ENUM",   "HIPBLAS_STATUS_UNKNOWN"};
    return static_cast<size_t>(status) < std::size(names) ? names[status]
                                                          : "<undefined hipblasStatus_t value>";
}
