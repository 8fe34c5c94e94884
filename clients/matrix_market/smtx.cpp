#include <fmt/format.h>

#include <string_view>

#include "matrix_market/assembly.hpp"
#include "matrix_market/claims.hpp"
#include "matrix_market/matrix_market.hpp"
#include "matrix_market/scanner.hpp"

namespace waveblas::clients::matrix_market {
namespace {

/// Line breaks mean nothing in this format.
int64_t read_number(Scanner& scanner, std::string_view what, int64_t least, int64_t most) {
    if (!scanner.seek_word()) scanner.fail(fmt::format("the file ends before {}", what));
    return scanner.integer(what, least, most);
}

Entries<double> read_entries(Scanner& scanner, const Shape& shape, int64_t count) {
    HostVector<int64_t> offsets = {read_number(scanner, "the first offset", 0, 0)};
    for (int64_t row = 1; row <= shape.rows; ++row) {
        const int64_t least = row == shape.rows ? count : offsets.back();
        offsets.push_back(read_number(scanner, "an offset", least, count));
    }

    Entries<double> entries = room_for<Entry<double>>(count, scanner);
    for (uint32_t row = 0; row < shape.rows; ++row) {
        while (std::ssize(entries) < offsets[row + 1]) {
            const int64_t col = read_number(scanner, "a column", 0, shape.cols - 1);
            entries.push_back({row, static_cast<uint32_t>(col), 1});
        }
    }
    if (scanner.seek_word()) {
        scanner.fail(fmt::format("more entries than the {} that the header gives", count));
    }
    return entries;
}

}  // namespace

Matrix read_smtx(const std::filesystem::path& path, double memory_limit) {
    Scanner scanner(path, " \t,");
    const int64_t rows = read_number(scanner, "the number of rows", 0, INT32_MAX);
    const int64_t cols = read_number(scanner, "the number of columns", 0, INT32_MAX);
    const int64_t count = read_number(scanner, "the number of entries", 0, rows * cols);
    const Shape shape{rows, cols};
    check_claim(scanner, {shape, static_cast<double>(count), static_cast<double>(count)},
                memory_limit);
    return assemble(scanner.blaming_gzip([&] { return read_entries(scanner, shape, count); }),
                    shape);
}

}  // namespace waveblas::clients::matrix_market
