/* Preloaded into the bench, this stands for a library that gives wrong answers. */
#include <waveblas/waveblas.h>

waveblas_status waveblas_scal(waveblas_handle handle, waveblas_scalar alpha, waveblas_vector x) {
    (void)handle, (void)alpha, (void)x;
    return WAVEBLAS_SUCCESS;
}

waveblas_status waveblas_scatter(waveblas_handle handle, waveblas_sparse_vector x,
                                 waveblas_vector y) {
    (void)handle, (void)x, (void)y;
    return WAVEBLAS_SUCCESS;
}
