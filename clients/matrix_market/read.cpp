#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>

#include "matrix_market/array_assembly.hpp"
#include "matrix_market/assembly.hpp"
#include "matrix_market/claims.hpp"
#include "matrix_market/matrix_market.hpp"
#include "matrix_market/scanner.hpp"

namespace waveblas::clients::matrix_market {
namespace {

enum class Format { coordinate, array };
enum class Field { real, complex, pattern };

struct Header {
    Format format{};
    Field field{};
    Shape shape;
    int64_t stored = 0;  // Lines of data.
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
    if (!scanner.seek_word()) scanner.fail("the file is empty");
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
                                        {"float", Field::real},
                                        {"single", Field::real},
                                        {"double", Field::real},
                                        {"int", Field::real},
                                        {"integer", Field::real},
                                        {"unsigned-integer", Field::real},
                                        {"complex", Field::complex},
                                        {"pattern", Field::pattern}});
    header.shape.symmetry = read_keyword<Symmetry>(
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

double array_length(const Shape& shape) {
    const auto rows = static_cast<double>(shape.rows);
    if (shape.symmetry == Symmetry::general) return rows * static_cast<double>(shape.cols);
    return rows * (shape.symmetry == Symmetry::skew ? std::max(rows - 1, 0.0) : rows + 1) / 2;
}

int words_in_line(const Header& header) {
    const int indices = header.format == Format::coordinate ? 2 : 0;
    if (header.field == Field::pattern) return indices;
    return indices + (header.field == Field::complex ? 2 : 1);
}

Header read_header(Scanner& scanner, double memory_limit) {
    const auto count = [&](std::string_view what) { return scanner.integer(what, 0, INT64_MAX); };
    Header header = read_banner(scanner);
    Shape& shape = header.shape;
    if (!scanner.seek_data()) scanner.fail("the file ends before its sizes");
    shape.rows = count("the number of rows");
    shape.cols = count("the number of columns");
    const double stored = header.format == Format::coordinate
                              ? static_cast<double>(count("the number of entries"))
                              : array_length(shape);
    scanner.expect_line_end();

    if (shape.symmetry != Symmetry::general && shape.rows != shape.cols) {
        scanner.fail(fmt::format("a matrix with a symmetry must be square, not {} x {}", shape.rows,
                                 shape.cols));
    }
    check_claim(scanner, {shape, stored, stored * words_in_line(header)}, memory_limit);
    header.stored = static_cast<int64_t>(stored);
    return header;
}

template <class Number>
Number read_value(Scanner& scanner, Field field) {
    if (field == Field::pattern) return 1;
    Number value = scanner.real("a value");
    if constexpr (std::is_same_v<Number, Value>) value.imag(scanner.real("an imaginary part"));
    return value;
}

/// Calls `read_line` at the start of each line of data.
template <class ReadLine>
void read_lines(Scanner& scanner, int64_t lines, ReadLine read_line) {
    scanner.blaming_gzip([&] {
        for (int64_t count = 0; count < lines; ++count) {
            if (!scanner.seek_data()) {
                scanner.fail(fmt::format("the file ends after {} of {} entries", count, lines));
            }
            read_line();
        }
        if (scanner.seek_data()) {
            scanner.fail(fmt::format("more entries than the {} that the header gives", lines));
        }
    });
}

template <class Number>
Matrix read_array(Scanner& scanner, const Header& header) {
    HostVector<Number> elements = room_for<Number>(header.stored, scanner);
    int64_t nonzeros = 0;
    read_lines(scanner, header.stored, [&] {
        const auto value = read_value<Number>(scanner, header.field);
        scanner.expect_line_end();
        elements.push_back(value);
        nonzeros += value != 0.0 ? 1 : 0;
    });
    return assemble_array(elements, nonzeros, header.shape);
}

template <class Number>
Matrix read_coordinates(Scanner& scanner, const Header& header) {
    const Shape& shape = header.shape;
    Entries<Number> entries = room_for<Entry<Number>>(header.stored, scanner);
    bool has_lower = false;
    bool has_upper = false;
    read_lines(scanner, header.stored, [&] {
        const auto row = static_cast<uint32_t>(scanner.integer("a row", 1, shape.rows) - 1);
        const auto col = static_cast<uint32_t>(scanner.integer("a column", 1, shape.cols) - 1);
        entries.push_back({row, col, read_value<Number>(scanner, header.field)});
        scanner.expect_line_end();

        // Mirroring a file that lists the whole matrix would silently double it.
        has_lower |= row > col;
        has_upper |= row < col;
        if (shape.symmetry != Symmetry::general && has_lower && has_upper) {
            scanner.fail(
                "entries lie on both sides of the diagonal: list one triangle, or call "
                "the matrix general");
        }
    });
    return assemble(std::move(entries), shape);
}

template <class Number>
Matrix read_body(Scanner& scanner, const Header& header) {
    return header.format == Format::array ? read_array<Number>(scanner, header)
                                          : read_coordinates<Number>(scanner, header);
}

}  // namespace

Matrix read(const std::filesystem::path& path, double memory_limit) {
    Scanner scanner(path);
    const Header header = read_header(scanner, memory_limit);
    return header.field == Field::complex ? read_body<Value>(scanner, header)
                                          : read_body<double>(scanner, header);
}

Sizes read_sizes(const std::filesystem::path& path, double memory_limit) {
    Scanner scanner(path);
    const Header header = read_header(scanner, memory_limit);
    return {header.shape.rows, header.shape.cols, header.field == Field::complex};
}

}  // namespace waveblas::clients::matrix_market
