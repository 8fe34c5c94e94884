/* How the program ends when something is wrong. */
#pragma once

enum { exit_not_converged = 1, exit_bad_input = 2, exit_system_failure = 3 };

/** Prints a message, formatted as by printf(), and exits with `status`. */
__attribute__((noreturn, format(printf, 2, 3))) void fail(int status, const char* format, ...);
