// The files that a suite takes from --matrices-dir.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/native/suites.hpp"
#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients {

struct MatrixFile {
    std::filesystem::path path;
    std::string name;
    matrix_market::Sizes sizes;  ///< Zero for a broken file, whose cases then run and report it.
};

/// In the order of their names. Throws std::invalid_argument if there are none.
std::vector<MatrixFile> matrix_files(const SuiteChoice& choice);

}  // namespace waveblas::clients
