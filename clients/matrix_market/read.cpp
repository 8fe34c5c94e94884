#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <initializer_list>
#include <numeric>
#include <string_view>
#include <utility>

#include "matrix_market/matrix_market.hpp"
#include "matrix_market/scanner.hpp"

namespace waveblas::clients::matrix_market {
namespace {

enum class Format { coordinate, array };
enum class Field { real, complex, pattern };
enum class Symmetry { general, symmetric, skew, hermitian };

struct Header {
    Format format{};
    Field field{};
    Symmetry symmetry{};
    int64_t rows = 0;
    int64_t cols = 0;
    int64_t stored = 0;  // Lines of data.
};

struct Entry {
    int64_t row;
    int64_t col;
    Value value;
};

bool matches(std::string_view word, std::string_view lower_case) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::ranges::equal(word, lower_case, {}, lower);
}

template <typename Meaning>
Meaning read_keyword(Scanner& scanner, std::string_view what,
                     std::initializer_list<std::pair<std::string_view, Meaning>> keywords) {
    const std::string_view word = scanner.word(what);
    for (const auto& [keyword, meaning] : keywords) {
        if (matches(word, keyword)) return meaning;
    }
    scanner.fail_expected(what, word);
}

Header read_banner(Scanner& scanner) {
    if (!scanner.next_line()) scanner.fail("the file is empty");
    const std::string_view mark = scanner.word("the banner");
    if (!matches(mark, "%%matrixmarket") && !matches(mark, "%matrixmarket")) {
        scanner.fail_expected("the banner %%MatrixMarket", mark);
    }
    const std::string_view object = scanner.word("the word matrix");
    if (!matches(object, "matrix")) scanner.fail_expected("the word matrix", object);

    Header header;
    header.format =
        read_keyword<Format>(scanner, "a format (coordinate or array)",
                             {{"coordinate", Format::coordinate}, {"array", Format::array}});
    header.field = read_keyword<Field>(scanner, "a field (real, integer, complex or pattern)",
                                       {{"real", Field::real},
                                        {"double", Field::real},
                                        {"integer", Field::real},
                                        {"unsigned-integer", Field::real},
                                        {"complex", Field::complex},
                                        {"pattern", Field::pattern}});
    header.symmetry = read_keyword<Symmetry>(
        scanner, "a symmetry (general, symmetric, skew-symmetric or hermitian)",
        {{"general", Symmetry::general},
         {"symmetric", Symmetry::symmetric},
         {"skew-symmetric", Symmetry::skew},
         {"hermitian", Symmetry::hermitian}});
    scanner.expect_line_end();
    if (header.format == Format::array && header.field == Field::pattern) {
        scanner.fail("an array has values, so its field cannot be pattern");
    }
    return header;
}

int64_t read_count(Scanner& scanner, std::string_view what) {
    const int64_t count = scanner.integer(what);
    if (count < 0) scanner.fail(fmt::format("{} is negative: {}", what, count));
    return count;
}

/// In floating point, as the sizes are not yet known to be sane.
double array_length(const Header& header) {
    const auto rows = static_cast<double>(header.rows);
    if (header.symmetry == Symmetry::general) return rows * static_cast<double>(header.cols);
    return rows * (header.symmetry == Symmetry::skew ? rows - 1 : rows + 1) / 2;
}

Header read_header(Scanner& scanner, double memory_limit) {
    Header header = read_banner(scanner);
    if (!scanner.next_data_line()) scanner.fail("the file ends before its sizes");
    header.rows = read_count(scanner, "the number of rows");
    header.cols = read_count(scanner, "the number of columns");
    const double stored = header.format == Format::coordinate
                              ? static_cast<double>(read_count(scanner, "the number of entries"))
                              : array_length(header);
    scanner.expect_line_end();

    const bool mirrored = header.symmetry != Symmetry::general;
    if (mirrored && header.rows != header.cols) {
        scanner.fail(fmt::format("a matrix with a symmetry must be square, not {} x {}",
                                 header.rows, header.cols));
    }
    constexpr double shortest_line = 2;
    if (const auto capacity = scanner.capacity(); capacity && stored * shortest_line > *capacity) {
        scanner.fail(fmt::format("the file is too short to hold {:.0f} entries", stored));
    }
    // Entries are held twice while they are sorted. Columns count, since callers transpose.
    const double lines = static_cast<double>(header.rows) + static_cast<double>(header.cols);
    const double bytes = lines * sizeof(int64_t) + stored * (mirrored ? 4 : 2) * sizeof(Entry);
    if (bytes > std::min(memory_limit, 0x1p62)) {
        scanner.fail(
            fmt::format("{} x {} with {:.0f} entries needs {:.1f} GB; the limit is {:g} GB",
                        header.rows, header.cols, stored, bytes / 1e9, memory_limit / 1e9));
    }
    header.stored = static_cast<int64_t>(stored);
    return header;
}

int64_t read_index(Scanner& scanner, std::string_view what, int64_t size) {
    const int64_t index = scanner.integer(what);
    if (index < 1 || index > size) {
        scanner.fail(fmt::format("expected {} from 1 to {}, found {}", what, size, index));
    }
    return index - 1;
}

Value read_value(Scanner& scanner, Field field) {
    if (field == Field::pattern) return 1;
    const double real = scanner.real("a value");
    return {real, field == Field::complex ? scanner.real("an imaginary part") : 0};
}

Entry mirror_image(const Entry& entry, Symmetry symmetry) {
    Entry image{entry.col, entry.row, entry.value};
    if (symmetry == Symmetry::skew) image.value = -entry.value;
    if (symmetry == Symmetry::hermitian) image.value = std::conj(entry.value);
    return image;
}

/// An array lists its columns in turn; with a symmetry, only their part in the lower triangle.
int64_t first_array_row(int64_t col, Symmetry symmetry) {
    if (symmetry == Symmetry::general) return 0;
    return symmetry == Symmetry::skew ? col + 1 : col;
}

std::deque<Entry> read_entries(Scanner& scanner, const Header& header) {
    std::deque<Entry> entries;  // Grows with what the file holds, not with what it claims.
    bool has_lower = false;
    bool has_upper = false;
    Entry entry{first_array_row(0, header.symmetry) - 1, 0, {}};

    for (int64_t count = 0; count < header.stored; ++count) {
        if (!scanner.next_data_line()) {
            scanner.fail(fmt::format("the file ends after {} of {} entries", count, header.stored));
        }
        if (header.format == Format::coordinate) {
            entry.row = read_index(scanner, "a row", header.rows);
            entry.col = read_index(scanner, "a column", header.cols);
        } else if (++entry.row == header.rows) {
            entry.row = first_array_row(++entry.col, header.symmetry);
        }
        entry.value = read_value(scanner, header.field);
        scanner.expect_line_end();

        if (header.format == Format::array && entry.value == 0.0) continue;
        entries.push_back(entry);
        if (header.symmetry == Symmetry::general || entry.row == entry.col) continue;
        entries.push_back(mirror_image(entry, header.symmetry));

        // Mirroring a file that lists the whole matrix would silently double it.
        (entry.row > entry.col ? has_lower : has_upper) = true;
        if (has_lower && has_upper) {
            scanner.fail(
                "entries lie on both sides of the diagonal: list one triangle, or call "
                "the matrix general");
        }
    }
    if (scanner.next_data_line()) {
        scanner.fail(fmt::format("more entries than the {} that the header gives", header.stored));
    }
    return entries;
}

/// A counting sort. It is stable, so the rows of the usual file, listed by column, come out sorted.
Matrix group_by_row(const Header& header, const std::deque<Entry>& entries) {
    Matrix matrix{header.rows, header.cols, header.field == Field::complex, {}, {}, {}};
    matrix.offsets.resize(header.rows + 1);
    matrix.columns.resize(entries.size());
    matrix.values.resize(entries.size());

    // Each offset starts at the end of its row, and falls to the start as the row is filled.
    for (const Entry& entry : entries) ++matrix.offsets[entry.row];
    std::partial_sum(matrix.offsets.begin(), matrix.offsets.end(), matrix.offsets.begin());
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        const int64_t slot = --matrix.offsets[entry->row];
        matrix.columns[slot] = entry->col;
        matrix.values[slot] = entry->value;
    }
    return matrix;
}

void sort_rows_and_sum_repeats(Matrix& matrix) {
    const auto by_column = [](const Entry& a, const Entry& b) { return a.col < b.col; };
    std::vector<Entry> entries;
    int64_t kept = 0;
    for (int64_t row = 0; row < matrix.rows; ++row) {
        entries.clear();
        for (int64_t slot = matrix.offsets[row]; slot < matrix.offsets[row + 1]; ++slot) {
            entries.push_back({row, matrix.columns[slot], matrix.values[slot]});
        }
        if (!std::ranges::is_sorted(entries, by_column)) std::ranges::sort(entries, by_column);

        matrix.offsets[row] = kept;
        for (const Entry& entry : entries) {
            if (kept > matrix.offsets[row] && entry.col == matrix.columns[kept - 1]) {
                matrix.values[kept - 1] += entry.value;
            } else {
                matrix.columns[kept] = entry.col;
                matrix.values[kept++] = entry.value;
            }
        }
    }
    matrix.offsets.back() = kept;
    matrix.columns.resize(kept);
    matrix.values.resize(kept);
}

}  // namespace

Matrix read(const std::filesystem::path& path, double memory_limit) {
    Scanner scanner(path);
    const Header header = read_header(scanner, memory_limit);
    Matrix matrix = group_by_row(header, read_entries(scanner, header));
    sort_rows_and_sum_repeats(matrix);
    return matrix;
}

Sizes read_sizes(const std::filesystem::path& path, double memory_limit) {
    Scanner scanner(path);
    const Header header = read_header(scanner, memory_limit);
    return {header.rows, header.cols, header.field == Field::complex};
}

}  // namespace waveblas::clients::matrix_market
