#include "dense/level3/gemm/gemm_launch.hpp"

namespace waveblas {

template void launch_gemm<int8_t>(Context&, const GemmCall&);

}  // namespace waveblas
