#include "dense/level3/gemm/gemm.hpp"
#include "device/numbers.hpp"

namespace waveblas {

#include "generated/gemm_table.inc"

}  // namespace waveblas
