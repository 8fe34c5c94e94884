// One program under three names: rocblas-bench and rocsparse-bench are links to waveblas-bench.
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "bench/tools.hpp"

int main(int argc, char** argv) {
    using namespace waveblas::clients;
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // Each result shows at once, even in a pipe.

    const std::string name = std::filesystem::path(argv[0]).filename();
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (name == "rocblas-bench") return run_rocblas_bench(arguments);
    if (name == "rocsparse-bench") return run_rocsparse_bench(arguments);
    return run_waveblas_bench(arguments);
}
