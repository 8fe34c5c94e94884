// Compiles the functions that both targets share into the library, so that it exports them.
#include <hip/hip_runtime_api.h>

#include <hip/detail/shorthands.h>
