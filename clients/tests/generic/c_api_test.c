/* The header is C99, and a C program links and runs. Needs no device memory, and so no GPU header.
 */
#include <stdio.h>
#include <string.h>
#include <waveblas/waveblas.h>

enum { passed = 0, failed = 1, skipped = 77 };

int main(void) {
    waveblas_handle handle = NULL;
    const waveblas_status created = waveblas_create(&handle);
    if (created != WAVEBLAS_SUCCESS) {
        puts(waveblas_last_error(NULL));
        return created == WAVEBLAS_NO_DEVICE ? skipped : failed;
    }

    /* Structs that are built in C must reach the library intact: it accepts these, and finds the
     * one thing wrong with those. */
    const waveblas_matrix a = waveblas_col_major(WAVEBLAS_F32, NULL, 0, 4, 1);
    const waveblas_matrix c = waveblas_row_major(WAVEBLAS_F32, NULL, 4, 0, 1);
    const waveblas_scalar one = waveblas_real(1);
    const waveblas_status good = waveblas_geam(handle, one, waveblas_transposed(a), one, c, c);
    const waveblas_status bad = waveblas_geam(handle, one, a, one, c, c);
    const int explained =
        strcmp(waveblas_last_error(handle), "geam: a has 0 rows, expected 4") == 0;
    printf("%s, then %s: %s\n", waveblas_status_name(good), waveblas_status_name(bad),
           waveblas_last_error(handle));
    waveblas_destroy(handle);
    return good == WAVEBLAS_SUCCESS && bad == WAVEBLAS_INVALID_SIZE && explained ? passed : failed;
}
