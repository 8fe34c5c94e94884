// The two programs that the compatible bench can be started as. Each returns its exit status.
#pragma once

#include <string>
#include <vector>

namespace waveblas::clients {

int run_rocblas_bench(const std::vector<std::string>& arguments);
int run_rocsparse_bench(const std::vector<std::string>& arguments);

}  // namespace waveblas::clients
