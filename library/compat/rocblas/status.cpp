#include "rocblas/status.hpp"

namespace waveblas::compat::rocblas {

rocblas_status to_status(waveblas_status status, const Session& session) {
    switch (status) {
        case WAVEBLAS_SUCCESS: return rocblas_status_success;
        case WAVEBLAS_INVALID_POINTER: return rocblas_status_invalid_pointer;
        case WAVEBLAS_INVALID_SIZE: return rocblas_status_invalid_size;
        case WAVEBLAS_INVALID_VALUE:
            return session.native() == nullptr || session.device_is_current()
                       ? rocblas_status_invalid_value
                       : rocblas_status_invalid_handle;
        case WAVEBLAS_UNSUPPORTED_TYPES: return rocblas_status_not_implemented;
        case WAVEBLAS_OUT_OF_MEMORY: return rocblas_status_memory_error;
        case WAVEBLAS_WRONG_ARCHITECTURE: return rocblas_status_arch_mismatch;
        default: return rocblas_status_internal_error;
    }
}

rocblas_status to_status(hipError_t error) {
    switch (error) {
        case hipSuccess: return rocblas_status_success;
        case hipErrorOutOfMemory: return rocblas_status_memory_error;
        case hipErrorInvalidDevicePointer: return rocblas_status_invalid_pointer;
        case hipErrorInvalidDevice:
        case hipErrorInvalidHandle: return rocblas_status_invalid_handle;
        default: return rocblas_status_internal_error;
    }
}

}  // namespace waveblas::compat::rocblas

const char* rocblas_status_to_string(rocblas_status status) {
    switch (status) {
        case rocblas_status_success: return "rocblas_status_success";
        case rocblas_status_invalid_handle: return "rocblas_status_invalid_handle";
        case rocblas_status_not_implemented: return "rocblas_status_not_implemented";
        case rocblas_status_invalid_pointer: return "rocblas_status_invalid_pointer";
        case rocblas_status_invalid_size: return "rocblas_status_invalid_size";
        case rocblas_status_memory_error: return "rocblas_status_memory_error";
        case rocblas_status_internal_error: return "rocblas_status_internal_error";
        case rocblas_status_perf_degraded: return "rocblas_status_perf_degraded";
        case rocblas_status_size_query_mismatch: return "rocblas_status_size_query_mismatch";
        case rocblas_status_size_increased: return "rocblas_status_size_increased";
        case rocblas_status_size_unchanged: return "rocblas_status_size_unchanged";
        case rocblas_status_invalid_value: return "rocblas_status_invalid_value";
        case rocblas_status_continue: return "rocblas_status_continue";
        case rocblas_status_check_numerics_fail: return "rocblas_status_check_numerics_fail";
        case rocblas_status_excluded_from_build: return "rocblas_status_excluded_from_build";
        case rocblas_status_arch_mismatch: return "rocblas_status_arch_mismatch";
    }
    return "<undefined rocblas_status value>";
}
