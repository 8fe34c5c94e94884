// Random Matrix Market files of every kind, with a checksum of the matrix that each describes.
#pragma once

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients::matrix_market {

struct FileKind {
    std::string layout;  ///< "array", or the order of a coordinate file.
    std::string field;
    std::string symmetry;
    /// Short: a value has one digit, and the matrix is so dense that its indices are short too.
    /// Long: a value has up to 17, and a coordinate file lists eight entries a row.
    /// Fortran: long, with a D exponent.
    std::string numbers;
};

struct SampleFile {
    std::string text;
    uint64_t checksum = 0;
};

using Position = std::pair<int64_t, int64_t>;  // Row and column.

/// A checksum is the sum of these, so that the order of the entries does not matter.
inline uint64_t entry_hash(int64_t row, int64_t col, Value value) {
    const auto bits = [](double part) { return std::bit_cast<uint64_t>(part + 0.0); };  // No -0.
    uint64_t hash = row;
    for (const uint64_t word : {uint64_t(col), bits(value.real()), bits(value.imag())}) {
        hash = std::rotl(hash * 0x9E3779B97F4A7C15, 32) + word;
    }
    return hash * (hash >> 32 | 1);
}

class Writer {
public:
    explicit Writer(const FileKind& kind) : kind_(kind) {}

    SampleFile write(double lines) && {
        const double elements = is_general_ ? lines : 2 * lines;
        if (is_array_) {
            write_array(std::llround(std::sqrt(elements)));
        } else {
            write_coordinates(std::llround(is_short_ ? std::sqrt(4 * elements) : lines / 8), lines);
        }
        return {fmt::to_string(text_), checksum_};
    }

private:
    template <class... Arguments>
    void print(const Arguments&... arguments) {
        fmt::format_to(fmt::appender(text_), arguments...);
    }

    void write_array(int64_t side) {
        print(FMT_COMPILE("%%MatrixMarket matrix array {} {}\n{} {}\n"), kind_.field,
              kind_.symmetry, side, side);
        for (int64_t col = 0; col < side; ++col) {
            for (int64_t row = 0; row < side; ++row) {
                if (is_stored(row, col)) write_value(row, col);
            }
        }
    }

    void write_coordinates(int64_t side, double lines) {
        std::vector<Position> positions;
        while (static_cast<double>(positions.size()) < lines) {
            const Position position(random_() % side, random_() % side);
            if (is_stored(position.first, position.second)) positions.push_back(position);
        }
        const bool by_column = kind_.layout == "by column";
        std::ranges::sort(positions, {}, [=](const Position& at) {
            return by_column ? at.second * side + at.first : at.first * side + at.second;
        });
        positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
        if (kind_.layout == "shuffled") std::ranges::shuffle(positions, random_);

        print(FMT_COMPILE("%%MatrixMarket matrix coordinate {} {}\n{} {} {}\n"), kind_.field,
              kind_.symmetry, side, side, positions.size());
        for (const auto& [row, col] : positions) {
            print(FMT_COMPILE("{} {}"), row + 1, col + 1);
            if (!is_pattern_) text_.push_back(' ');
            write_value(row, col);
        }
    }

    bool is_stored(int64_t row, int64_t col) const {
        return is_general_ || row > col || (row == col && !is_skew_);
    }

    /// Ends the line too.
    void write_value(int64_t row, int64_t col) {
        Value value = is_pattern_ ? 1 : write_number();
        if (is_complex_) {
            text_.push_back(' ');
            value.imag(write_number());
        }
        text_.push_back('\n');

        if (is_array_ && value == 0.0) return;
        checksum_ += entry_hash(row, col, value);
        if (is_general_ || row == col) return;
        if (is_hermitian_) value = std::conj(value);
        checksum_ += entry_hash(col, row, is_skew_ ? -value : value);
    }

    double write_number() {
        if (is_short_) {
            const auto digit = static_cast<int>(random_() % 10);
            if (is_real_) print(FMT_COMPILE("0."));
            print(FMT_COMPILE("{}"), digit);
            return is_real_ ? digit / 10.0 : digit;
        }
        const double fraction = std::uniform_real_distribution(-1.0, 1.0)(random_);
        const double number = is_real_ || is_complex_ ? fraction : std::round(1e15 * fraction);
        if (is_fortran_) {
            print(FMT_COMPILE("{:.16E}"), number);
            *std::find(text_.end() - std::size("E+00"), text_.end(), 'E') = 'D';
        } else {
            print(FMT_COMPILE("{}"), number);
        }
        return number;
    }

    const FileKind& kind_;
    const bool is_array_ = kind_.layout == "array";
    const bool is_pattern_ = kind_.field == "pattern";
    const bool is_real_ = kind_.field == "real";
    const bool is_complex_ = kind_.field == "complex";
    const bool is_general_ = kind_.symmetry == "general";
    const bool is_skew_ = kind_.symmetry == "skew-symmetric";
    const bool is_hermitian_ = kind_.symmetry == "hermitian";
    const bool is_short_ = kind_.numbers == "short";
    const bool is_fortran_ = kind_.numbers == "Fortran";
    std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): runs must compare.
    fmt::memory_buffer text_;
    uint64_t checksum_ = 0;
};

inline bool exists(const FileKind& kind) {
    if (kind.numbers == "Fortran") return kind.field == "real" && kind.symmetry == "general";
    if (kind.symmetry == "hermitian") return kind.field == "complex";
    return kind.field != "pattern" || (kind.layout != "array" && kind.symmetry != "skew-symmetric");
}

inline std::vector<FileKind> file_kinds() {
    std::vector<FileKind> kinds;
    for (const char* layout : {"by row", "by column", "shuffled", "array"}) {
        for (const char* field : {"pattern", "integer", "real", "complex"}) {
            for (const char* symmetry : {"general", "symmetric", "skew-symmetric", "hermitian"}) {
                for (const char* numbers : {"short", "long", "Fortran"}) {
                    kinds.push_back({layout, field, symmetry, numbers});
                }
            }
        }
    }
    std::erase_if(kinds, [](const FileKind& kind) { return !exists(kind); });
    return kinds;
}

/// Of about that many bytes.
inline SampleFile sample_file(const FileKind& kind, double bytes) {
    constexpr double trial_lines = 1e5;
    const auto trial_bytes = static_cast<double>(Writer(kind).write(trial_lines).text.size());
    return Writer(kind).write(trial_lines * bytes / trial_bytes);
}

/// Covers the position and value of every entry. Zero unless the columns of each row rise.
inline uint64_t checksum(const Matrix& matrix) {
    uint64_t sum = 0;
    for (int64_t row = 0; row < matrix.rows; ++row) {
        int64_t previous = -1;
        for (int64_t slot = matrix.offsets[row]; slot < matrix.offsets[row + 1]; ++slot) {
            if (matrix.columns[slot] <= previous) return 0;
            previous = matrix.columns[slot];
            sum += entry_hash(row, previous, matrix.values[slot]);
        }
    }
    return sum;
}

}  // namespace waveblas::clients::matrix_market
