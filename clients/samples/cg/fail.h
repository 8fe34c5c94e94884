/* How the program ends when something is wrong. */
#pragma once

#include <stddef.h>

enum { exit_not_converged = 1, exit_bad_input = 2, exit_system_failure = 3 };

/** Prints a message, formatted as by printf(), and exits with `status`. */
__attribute__((noreturn, format(printf, 2, 3))) void fail(int status, const char* format, ...);

/** Zeros in host memory, for the caller to free. It fails if there is no room. */
void* allocate(size_t count, size_t size);
