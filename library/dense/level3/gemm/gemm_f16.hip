#include "dense/level3/gemm/gemm_launch.hpp"

namespace waveblas {

template void launch_gemm<Half>(Context&, const GemmCall&);

}  // namespace waveblas
