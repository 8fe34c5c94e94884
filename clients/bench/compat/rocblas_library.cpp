#include "bench/compat/rocblas_library.hpp"

#include <stdexcept>

#include "common/errors.hpp"

namespace waveblas::clients {

void check_rocblas(rocblas_status status, const std::string& function) {
    if (status == rocblas_status_success) return;
    if (status == rocblas_status_not_implemented) {
        throw Unsupported(function + " has no such combination of types");
    }
    throw std::runtime_error(function + " returned " + rocblas_status_to_string(status));
}

std::string rocblas_version() {
    size_t size = 0;
    check_rocblas(rocblas_get_version_string_size(&size), "rocblas_get_version_string_size");
    std::string version(size - 1, ' ');
    check_rocblas(rocblas_get_version_string(version.data(), size), "rocblas_get_version_string");
    return version;
}

rocblas_operation to_rocblas(Op op) {
    if (!transposes(op)) return rocblas_operation_none;
    return conjugates(op) ? rocblas_operation_conjugate_transpose : rocblas_operation_transpose;
}

rocblas_datatype to_rocblas(waveblas_type type) {
    switch (type) {
        case WAVEBLAS_F16: return rocblas_datatype_f16_r;
        case WAVEBLAS_BF16: return rocblas_datatype_bf16_r;
        case WAVEBLAS_F32: return rocblas_datatype_f32_r;
        case WAVEBLAS_F64: return rocblas_datatype_f64_r;
        case WAVEBLAS_C32: return rocblas_datatype_f32_c;
        case WAVEBLAS_C64: return rocblas_datatype_f64_c;
        default: return rocblas_datatype_invalid;
    }
}

Rocblas::Rocblas(bool wide, bool atomics_allowed, std::int64_t workspace_bytes)
    : wide_(wide), workspace_(workspace_bytes), handle_(nullptr, rocblas_destroy_handle) {
    rocblas_handle created = nullptr;
    check_rocblas(rocblas_create_handle(&created), "rocblas_create_handle");
    handle_.reset(created);

    const auto atomics = atomics_allowed ? rocblas_atomics_allowed : rocblas_atomics_not_allowed;
    check_rocblas(rocblas_set_atomics_mode(created, atomics), "rocblas_set_atomics_mode");
    if (workspace_bytes == 0) return;
    check_rocblas(rocblas_set_workspace(created, workspace_.data(), workspace_.size()),
                  "rocblas_set_workspace");
}

void Rocblas::set_scalars_on_device(bool on_device) const {
    const auto mode = on_device ? rocblas_pointer_mode_device : rocblas_pointer_mode_host;
    check_rocblas(rocblas_set_pointer_mode(handle(), mode), "rocblas_set_pointer_mode");
}

}  // namespace waveblas::clients
