#include "bench/smtx.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

#include "bench/text_file.hpp"

namespace waveblas::clients {

SparseMatrix read_smtx(const std::filesystem::path& path) {
    std::string text = read_text_file(path);
    std::ranges::replace(text, ',', ' ');
    std::istringstream numbers(text);
    const auto next = [&](std::string_view what, std::int64_t least, std::int64_t most) {
        std::int64_t number = 0;
        if (numbers >> number && number >= least && number <= most) return number;
        const std::string found = numbers ? std::to_string(number) : "no number";
        throw std::runtime_error(fmt::format("{}: expected {} from {} to {}, found {}",
                                             path.string(), what, least, most, found));
    };

    constexpr std::int64_t largest = std::numeric_limits<std::int32_t>::max();
    SparseMatrix matrix{.rows = next("a number of rows", 0, largest),
                        .cols = next("a number of columns", 0, largest)};
    const std::int64_t entries = next("a number of entries", 0, matrix.rows * matrix.cols);
    next("a first offset", 0, 0);
    for (std::int64_t row = 1; row <= matrix.rows; ++row) {
        const std::int64_t least = row == matrix.rows ? entries : matrix.offsets.back();
        matrix.offsets.push_back(next("an offset", least, entries));
    }
    while (std::ssize(matrix.columns) < entries) {
        matrix.columns.push_back(next("a column", 0, matrix.cols - 1));
    }
    if (std::string rest; numbers >> rest) {
        throw std::runtime_error(fmt::format("{}: more entries than the {} that the header gives",
                                             path.string(), entries));
    }
    return matrix;
}

}  // namespace waveblas::clients
