#include "dense/level1/asum/asum.hpp"

using namespace waveblas;

waveblas_status waveblas_asum(waveblas_handle handle, waveblas_vector x, waveblas_result result) {
    return run_reduction(handle, "asum", asum_table(), {x, x, result});
}
