#include "dense/level3/gemm/gemm_launch.hpp"

namespace waveblas {

template void launch_gemm<Complex<float>>(Context&, const GemmCall&);
template void launch_gemm<Complex<double>>(Context&, const GemmCall&);

}  // namespace waveblas
