#include "fail.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void fail(int status, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    verrx(status, format, arguments);
}

void* allocate(size_t count, size_t size) {
    void* memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL) fail(exit_system_failure, "out of host memory");
    return memory;
}
