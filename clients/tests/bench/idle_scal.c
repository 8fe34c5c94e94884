/* Preloaded into the bench, this stands for a library that gives wrong answers. */
#include <waveblas/waveblas.h>

waveblas_status waveblas_scal(waveblas_handle handle, waveblas_scalar alpha, waveblas_vector x) {
    (void)handle, (void)alpha, (void)x;
    return WAVEBLAS_SUCCESS;
}
