// The sparse routines on each file in a folder.
#include <algorithm>
#include <stdexcept>

#include "bench/native/suites/suite.hpp"
#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients {
namespace {

using fmt::format;

std::vector<std::filesystem::path> matrix_files(const std::filesystem::path& folder) {
    if (!std::filesystem::is_directory(folder)) {
        throw std::invalid_argument("--suite matrices needs a folder as its --matrices-dir");
    }
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::string name = entry.path().filename().string();
        if (name.ends_with(".mtx") || name.ends_with(".mtx.gz")) files.push_back(entry.path());
    }
    if (files.empty()) {
        throw std::invalid_argument(format("{} holds no .mtx or .mtx.gz file", folder.string()));
    }
    std::ranges::sort(files);
    return files;
}

/// Zero for a broken file, whose cases then run and report it.
matrix_market::Sizes sizes_of(const std::filesystem::path& file, double memory_limit) {
    try {
        return matrix_market::read_sizes(file, memory_limit);
    } catch (const matrix_market::Error&) {
        return {};
    }
}

}  // namespace

std::vector<SuiteCase> matrices_suite(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    const std::vector<int> widths = choice.quick ? std::vector{32} : std::vector{32, 128, 512};
    const double largest_output = choice.quick ? 1e8 : 2e9;
    for (const std::filesystem::path& file : matrix_files(choice.folder)) {
        std::string name = file.filename().string();
        name.erase(name.rfind(".mtx"));
        const matrix_market::Sizes sizes = sizes_of(file, 1e9 * choice.mtx_limit_gb);
        // One precision, whatever the values, keeps the files comparable.
        const std::string type(sizes.is_complex ? c32.flag : f32.flag);
        const auto add = [&](const char* family, const std::string& note,
                             const std::string& flags) {
            std::vector<std::string>& arguments = suite.add(family, name + note, flags).arguments;
            arguments.insert(arguments.end(), {"-r", type, "--mtx", file.string()});
        };
        for (const int m : widths) add("gemmi", format(" m={}", m), format("-f gemmi -m {}", m));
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
