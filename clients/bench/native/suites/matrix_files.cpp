#include "bench/native/suites/matrix_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace waveblas::clients {
namespace {

matrix_market::Sizes sizes_of(const std::filesystem::path& file, double memory_limit) {
    try {
        return matrix_market::read_sizes(file, memory_limit);
    } catch (const matrix_market::Error&) {
        return {};
    }
}

}  // namespace

std::vector<MatrixFile> matrix_files(const SuiteChoice& choice) {
    if (!std::filesystem::is_directory(choice.folder)) {
        throw std::invalid_argument(
            fmt::format("--suite {} needs a folder as its --matrices-dir", choice.name));
    }
    std::vector<MatrixFile> files;
    for (const auto& entry : std::filesystem::directory_iterator(choice.folder)) {
        const std::string name = entry.path().filename().string();
        if (!name.ends_with(".mtx") && !name.ends_with(".mtx.gz")) continue;
        files.push_back({entry.path(), name.substr(0, name.rfind(".mtx")),
                         sizes_of(entry.path(), 1e9 * choice.mtx_limit_gb)});
    }
    if (files.empty()) {
        throw std::invalid_argument(
            fmt::format("{} holds no .mtx or .mtx.gz file", choice.folder.string()));
    }
    std::ranges::sort(files, {}, &MatrixFile::path);
    return files;
}

}  // namespace waveblas::clients
