#pragma once

#include <rocblas/rocblas.h>

#include <ostream>
#include <stdexcept>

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

class BlasHandle {
public:
    explicit BlasHandle(bool device_scalars = false) {
        if (rocblas_create_handle(&handle_) != success) throw std::runtime_error("no handle");
        if (device_scalars) rocblas_set_pointer_mode(handle_, rocblas_pointer_mode_device);
    }
    BlasHandle(const BlasHandle&) = delete;
    BlasHandle& operator=(const BlasHandle&) = delete;
    ~BlasHandle() { rocblas_destroy_handle(handle_); }

    operator rocblas_handle() const { return handle_; }

private:
    rocblas_handle handle_ = nullptr;
};

}  // namespace waveblas::clients::blas
