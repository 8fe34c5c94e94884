// The sparse routines on each file in a folder.
#include "bench/native/suites/matrix_files.hpp"
#include "bench/native/suites/suite.hpp"

namespace waveblas::clients {

std::vector<SuiteCase> matrices_suite(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    const std::vector<int> widths = choice.quick ? std::vector{32} : std::vector{32, 128, 512};
    const double largest_output = choice.quick ? 1e8 : 2e9;
    for (const MatrixFile& file : matrix_files(choice)) {
        const matrix_market::Sizes& sizes = file.sizes;
        // One precision, whatever the values, keeps the files comparable.
        const std::string type(sizes.is_complex ? c32.flag : f32.flag);
        const auto add = [&](const char* family, const std::string& note,
                             const std::string& flags) {
            std::vector<std::string>& arguments =
                suite.add(family, file.name + note, flags).arguments;
            arguments.insert(arguments.end(), {"-r", type, "--mtx", file.path.string()});
        };
        for (const int m : widths)
            add("gemmi", fmt::format(" m={}", m), fmt::format("-f gemmi -m {}", m));
        add("spmv", "", "-f csrmv");
        add("spmv", " planned", "-f csrmv --plan 1");
        const double elements = static_cast<double>(sizes.rows) * static_cast<double>(sizes.cols);
        if (elements * (sizes.is_complex ? 8 : 4) < largest_output) {
            add("sparse_to_dense", "", "-f csr2dense");
        }
    }
    return suite.cases;
}

}  // namespace waveblas::clients
