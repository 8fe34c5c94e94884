#pragma once

#include <rocblas/rocblas.h>
#include <rocsparse/rocsparse.h>

namespace waveblas::clients {

struct Numbers {
    rocblas_float_complex c;
    rocsparse_double_complex z;
    rocblas_bfloat16 b;
    rocblas_half h;
};

/// Applies the types' operators to `*numbers`, in a kernel.
void launch_arithmetic(Numbers* numbers);

}  // namespace waveblas::clients
