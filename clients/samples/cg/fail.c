#include "fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void fail(int status, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("waveblas-cg: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}
