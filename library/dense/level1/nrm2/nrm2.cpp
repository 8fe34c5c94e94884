#include "dense/level1/nrm2/nrm2.hpp"

using namespace waveblas;

waveblas_status waveblas_nrm2(waveblas_handle handle, waveblas_vector x, waveblas_result result) {
    return run_reduction(handle, "nrm2", nrm2_table(), {x, x, result});
}
