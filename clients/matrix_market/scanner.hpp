// Splits a plain or gzipped text file into lines, words and numbers.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waveblas::clients::matrix_market {

/// Every failure is an Error that names the file and the current line. `what` says, for that
/// message, which field was expected.
class Scanner {
public:
    explicit Scanner(const std::filesystem::path& path);

    /// Moves to the next line that is not blank. False at the end of the file.
    bool next_line();
    /// The same, but passes over comments too.
    bool next_data_line();

    std::string_view word(std::string_view what);
    int64_t integer(std::string_view what);
    double real(std::string_view what);
    void expect_line_end();

    /// The most text that the file can hold; unknown for a pipe.
    std::optional<double> capacity() const { return capacity_; }

    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void fail_expected(std::string_view what, std::string_view found) const;

private:
    bool refill();
    void skip_blanks();

    std::string name_;
    std::unique_ptr<gzFile_s, decltype(&gzclose)> file_;
    std::optional<double> capacity_;
    std::vector<char> buffer_;
    std::string_view unread_;  // Of the buffer, past the current line.
    std::string_view line_;    // What is left of the current line.
    int64_t line_number_ = 0;
};

}  // namespace waveblas::clients::matrix_market
