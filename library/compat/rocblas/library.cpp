// The functions that concern the library as a whole.
#include <rocblas/rocblas.h>

#include <cstring>

#define QUOTE(text) #text
#define DOTTED(major, minor, patch, tweak) \
    QUOTE(major) "." QUOTE(minor) "." QUOTE(patch) "." QUOTE(tweak)

namespace {

constexpr char version[] = DOTTED(ROCBLAS_VERSION_MAJOR, ROCBLAS_VERSION_MINOR,
                                  ROCBLAS_VERSION_PATCH, ROCBLAS_VERSION_TWEAK);

}  // namespace

void rocblas_initialize() {}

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
