#include "dense/level3/gemm/gemm_launch.hpp"

namespace waveblas {

template void launch_gemm<Half>(Context&, const GemmCall&);
template void launch_gemm<BFloat16>(Context&, const GemmCall&);

}  // namespace waveblas
