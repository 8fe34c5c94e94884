// Exports the header's inline functions, for bindings to other languages.
#define WAVEBLAS_INLINE WAVEBLAS_API __attribute__((used)) inline
#include <waveblas/waveblas.h>
