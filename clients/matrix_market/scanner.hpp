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

namespace waveblas::clients::matrix_market {

/// Every failure is an Error that names the file and the current line. `what` says, for that
/// message, which field was expected.
class Scanner {
public:
    static constexpr size_t buffer_bytes = size_t{64} << 10;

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
    bool is_separator(char c) const { return separators_[static_cast<unsigned char>(c)]; }
    bool has_text() { return next_ != words_end_ || refill(); }
    bool line_has_word();
    void skip_line();
    bool refill();
    void check_gzip_stream();
    size_t read_bytes(char* to, size_t most);
    int64_t integer_of_word(std::string_view what, int64_t least, int64_t most);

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

}  // namespace waveblas::clients::matrix_market
