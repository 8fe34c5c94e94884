#include "dense/level3/gemm/gemm_launch.hpp"

namespace waveblas {

template void launch_gemm<float>(Context&, const GemmCall&);

}  // namespace waveblas
