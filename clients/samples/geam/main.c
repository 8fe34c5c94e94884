#include <err.h>
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <waveblas/waveblas.h>

int main(void) {
    waveblas_handle handle;
    if (waveblas_create(&handle)) errx(1, "%s", waveblas_last_error(NULL));
    float host[4] = {1, 2, 3, 4}, *device;
    if (hipMalloc((void**)&device, 2 * sizeof host)) errx(1, "out of device memory");
    if (hipMemcpy(device, host, sizeof host, hipMemcpyHostToDevice)) errx(1, "upload failed");

    waveblas_matrix a = waveblas_row_major(WAVEBLAS_F32, device, 2, 2, 2);
    waveblas_matrix c = waveblas_row_major(WAVEBLAS_F32, device + 4, 2, 2, 2);
    if (waveblas_geam(handle, waveblas_real(10), a, waveblas_real(1), waveblas_transposed(a), c))
        errx(1, "%s", waveblas_last_error(handle));
    if (hipMemcpy(host, c.data, sizeof host, hipMemcpyDeviceToHost)) errx(1, "download failed");
    printf("10 a + transpose(a) = [%g %g; %g %g]\n", host[0], host[1], host[2], host[3]);
    return hipFree(device) || waveblas_destroy(handle);
}
