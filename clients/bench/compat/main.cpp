// One program under two names: rocsparse-bench is a link to rocblas-bench.

#include <cstdio>
#include <filesystem>

#include "bench/compat/compat_run.hpp"

int main(int argc, char** argv) {
    using namespace waveblas::clients;
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // Each result shows at once, even in a pipe.
    const bool is_sparse = std::filesystem::path(argv[0]).filename() == "rocsparse-bench";
    return (is_sparse ? run_rocsparse_bench : run_rocblas_bench)({argv + 1, argv + argc});
}
