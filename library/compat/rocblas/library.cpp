// The functions that concern the library as a whole.
#include <hip/hip_runtime_api.h>
#include <rocblas/rocblas.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "rocblas/logs.hpp"

#define QUOTE(text) #text
#define DOTTED(major, minor, patch, tweak) \
    QUOTE(major) "." QUOTE(minor) "." QUOTE(patch) "." QUOTE(tweak)

namespace {

constexpr char version[] = DOTTED(ROCBLAS_VERSION_MAJOR, ROCBLAS_VERSION_MINOR,
                                  ROCBLAS_VERSION_PATCH, ROCBLAS_VERSION_TWEAK);

}  // namespace

void rocblas_initialize() {}

void rocblas_abort() {
    waveblas::compat::rocblas::write_profiles();
    static_cast<void>(std::fflush(nullptr));
    static_cast<void>(std::signal(SIGABRT, SIG_DFL));
    std::abort();
}

rocblas_pointer_mode rocblas_pointer_to_mode(void* ptr) {
    if (ptr == nullptr) return rocblas_pointer_mode_host;
    hipPointerAttribute_t attributes{};
    if (hipPointerGetAttributes(&attributes, ptr) != hipSuccess) {
        static_cast<void>(hipGetLastError());  // HIP 5 answers so for ordinary host memory.
        return rocblas_pointer_mode_host;
    }
    return attributes.devicePointer == ptr ? rocblas_pointer_mode_device
                                           : rocblas_pointer_mode_host;
}

rocblas_status rocblas_get_version_string_size(size_t* len) {
    if (len == nullptr) return rocblas_status_invalid_pointer;
    *len = sizeof version;
    return rocblas_status_success;
}

rocblas_status rocblas_get_version_string(char* buf, size_t len) {
    if (buf == nullptr) return rocblas_status_invalid_pointer;
    if (len < sizeof version) return rocblas_status_invalid_size;
    std::memcpy(buf, version, sizeof version);
    return rocblas_status_success;
}
