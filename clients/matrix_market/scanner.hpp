// Splits a plain or gzipped text file into words and numbers, on lines of any length.
#pragma once

#include <zlib.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matrix_market/matrix_market.hpp"
#include "matrix_market/short_number.hpp"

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
    bool ends_word(const char* end) const { return end != nullptr && is_separator(*end); }
    bool has_text() { return next_ != words_end_ || refill(); }
    bool line_has_word();
    bool seek_past_comments();
    void skip_line();
    void skip_line_tail();
    bool refill();
    void check_gzip_stream();
    size_t read_bytes(char* to, size_t most);
    int64_t integer_of_word(std::string_view what, int64_t least, int64_t most);
    double real_of_word(std::string_view what);
    static const char* past_blanks(const char* next);

    std::string name_;
    std::unique_ptr<gzFile_s, decltype(&gzclose)> file_;
    int64_t bytes_on_disk_ = 0;
    std::optional<double> capacity_;
    std::array<bool, 256> separators_{};
    std::vector<char> buffer_;
    const char* next_;
    const char* words_end_;  // Follows a separator, so that no word before it is cut in two.
    const char* text_end_;   // Holds a zero.
    int64_t line_number_ = 1;
};

// What follows runs for every line, so it is inline. It knows only short numbers and single line
// breaks, and needs no bounds: it stops at the zero that follows the text. The general functions
// take all else, such as a word that the buffer cuts in two, and every error.

inline bool Scanner::seek_data() {
    const char* const line_feed = *next_ == '\r' ? next_ + 1 : next_;
    if (*line_feed == '\n') {
        const char* const first = past_blanks(line_feed + 1);
        if (*first != '\0' && *first != '%' && !is_separator(*first)) {
            next_ = first;
            ++line_number_;
            return true;
        }
    }
    return seek_past_comments();
}

inline void Scanner::expect_line_end() {
    if (!is_line_break(*next_)) skip_line_tail();
}

inline const char* Scanner::past_blanks(const char* next) {
    while (*next == ' ' || *next == '\t') ++next;
    return next;
}

inline int64_t Scanner::integer(std::string_view what, int64_t least, int64_t most) {
    const char* const first = past_blanks(next_);
    const auto [number, end] = short_digits(*first == '+' ? first + 1 : first);
    if (!ends_word(end) || number < least || number > most) {
        return integer_of_word(what, least, most);
    }
    next_ = end;
    return number;
}

inline double Scanner::real(std::string_view what) {
    const auto [number, end] = short_real(past_blanks(next_));
    if (!ends_word(end)) return real_of_word(what);
    next_ = end;
    return number;
}

}  // namespace waveblas::clients::matrix_market
