#include "dense/level3/gemm/gemm_launch.hpp"

namespace waveblas {

template void launch_gemm<double>(Context&, const GemmCall&);

}  // namespace waveblas
