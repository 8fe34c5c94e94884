// Splits a plain or gzipped text file into words and numbers, on lines of any length.
#pragma once

#include <zlib.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matrix_market/matrix_market.hpp"

#ifndef WAVEBLAS_SCANNER_BUFFER_BYTES  // The fuzzer sets its own.
#define WAVEBLAS_SCANNER_BUFFER_BYTES 65536
#endif

namespace waveblas::clients::matrix_market {

/// Every failure is an Error that names the file and the current line. `what` says, for that
/// message, which field was expected.
class Scanner {
public:
    static constexpr size_t buffer_bytes = WAVEBLAS_SCANNER_BUFFER_BYTES;

    /// Words are parted by line breaks and by `blanks`.
    explicit Scanner(const std::filesystem::path& path, std::string_view blanks = " \t");

    /// Moves to the next word, on this line or a later one. False at the end of the file.
    bool seek_word();
    /// The same, but passes over comments too.
    bool seek_data();

    // These stay on the current line. A word lasts until the next call.
    std::string_view word(std::string_view what);
    int64_t integer(std::string_view what, int64_t least, int64_t most);
    double real(std::string_view what);
    void expect_line_end();

    /// Zero for a pipe.
    int64_t bytes_on_disk() const { return bytes_on_disk_; }
    /// The most text that the file can hold; unknown for a pipe.
    std::optional<double> capacity() const { return capacity_; }

    /// Returns `parse()`. Damage to a gzip stream garbles the text long before the checksum shows
    /// it, so if `parse` fails, the rest is unpacked to find the true cause.
    template <class Parse>
    auto blaming_gzip(Parse parse) {
        try {
            return parse();
        } catch (const Error&) {
            check_gzip_stream();
            throw;
        }
    }

    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void fail_expected(std::string_view what, std::string_view found) const;

private:
    static bool is_line_break(char c) { return c == '\n' || c == '\r'; }
    bool is_separator(char c) const { return separators_[static_cast<unsigned char>(c)]; }
    bool has_text() { return next_ != words_end_ || refill(); }
    bool line_has_word();
    void skip_line();
    bool refill();
    void check_gzip_stream();
    size_t read_bytes(char* to, size_t most);
    int64_t integer_of_word(std::string_view what, int64_t least, int64_t most);
    double real_of_word(std::string_view what);
    static const char* append_digits(const char* next, uint64_t& number);

    std::string name_;
    std::unique_ptr<gzFile_s, decltype(&gzclose)> file_;
    int64_t bytes_on_disk_ = 0;
    std::optional<double> capacity_;
    std::array<bool, 256> separators_{};
    std::vector<char> buffer_;
    const char* next_;
    const char* words_end_;  // Follows a separator, so that no word before it is cut in two.
    const char* text_end_;
    int64_t line_number_ = 1;
};

// What follows runs for every line, so it is inline. Plain numbers are most of a file, and are read
// in one pass; any other word, and every error, is left to a function that ends in _of_word.

inline bool Scanner::seek_word() {
    int64_t line_breaks = 0;  // Those after the last word are not counted.
    for (char previous = 0; has_text(); previous = *next_++) {
        if (!is_separator(*next_)) {
            line_number_ += line_breaks;
            return true;
        }
        if (*next_ == '\r' || (*next_ == '\n' && previous != '\r')) ++line_breaks;
    }
    return false;
}

inline bool Scanner::seek_data() {
    if (words_end_ - next_ > 1 && next_[0] == '\n' && !is_separator(next_[1]) && next_[1] != '%') {
        ++next_;
        ++line_number_;
        return true;
    }
    for (; seek_word(); skip_line()) {
        if (*next_ != '%') return true;
    }
    return false;
}

inline bool Scanner::line_has_word() {
    for (; has_text(); ++next_) {
        if (!is_separator(*next_)) return true;
        if (is_line_break(*next_)) break;
    }
    return false;
}

inline void Scanner::expect_line_end() {
    if (!line_has_word()) return;
    if (*next_ != '%') fail_expected("the end of the line", word(""));
    skip_line();
}

/// Returns the end of the digits. `number` wraps if they are too many.
inline const char* Scanner::append_digits(const char* next, uint64_t& number) {
    for (; *next >= '0' && *next <= '9'; ++next) number = 10 * number + (*next - '0');
    return next;
}

inline int64_t Scanner::integer(std::string_view what, int64_t least, int64_t most) {
    if (line_has_word()) {
        uint64_t digits = 0;
        const char* const last = append_digits(next_, digits);
        const auto number = static_cast<int64_t>(digits);
        if (is_separator(*last) && last - next_ <= std::numeric_limits<int64_t>::digits10 &&
            number >= least && number <= most) {
            next_ = last;
            return number;
        }
    }
    return integer_of_word(what, least, most);
}

inline double Scanner::real(std::string_view what) {
    // So few digits are exact in a double, as are these, so their quotient is correctly rounded.
    static constexpr std::array powers_of_ten = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    if (line_has_word()) {
        const int is_negative = *next_ == '-' ? 1 : 0;
        const char* const first = next_ + is_negative;
        uint64_t digits = 0;
        const char* const point = append_digits(first, digits);
        const char* const fraction = *point == '.' ? point + 1 : point;
        const char* const last = *point == '.' ? append_digits(fraction, digits) : point;
        if (is_separator(*last) && point != first && last - first <= std::ssize(powers_of_ten)) {
            next_ = last;
            const auto size = static_cast<double>(static_cast<int64_t>(digits));
            return std::copysign(last == point ? size : size / powers_of_ten[last - fraction],
                                 -is_negative);
        }
    }
    return real_of_word(what);
}

}  // namespace waveblas::clients::matrix_market
