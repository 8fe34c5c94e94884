/* Prints the target of the library that was loaded. */
#include <stdio.h>
#include <waveblas/waveblas.h>

int main(void) {
    puts(waveblas_backend());
    return 0;
}
