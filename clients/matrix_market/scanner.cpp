#include "matrix_market/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <locale>
#include <sstream>
#include <system_error>

namespace waveblas::clients::matrix_market {
namespace {

constexpr double deflate_best_ratio = 1032;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// The SuiteSparse collection serves each matrix in a .tar.gz, which zlib gladly opens.
bool is_tar_archive(std::string_view start) {
    constexpr size_t mark_at = 257;
    return start.size() > mark_at && start[mark_at - 1] == '\0' &&
           start.substr(mark_at).starts_with("ustar");
}

/// std::from_chars, which ignores the locale, held to the whole word and allowing a leading plus.
template <typename Number>
std::errc parse(std::string_view word, Number& number) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    const auto [stop, error] = std::from_chars(word.begin(), word.end(), number);
    return stop == word.end() ? error : std::errc::invalid_argument;
}

/// Fortran writes 1.5D+03, and drops the letter before three digits: 1.5-300.
std::string with_c_exponent(std::string_view word) {
    std::string text(word);
    const auto is_significand = [](char c) { return (c >= '0' && c <= '9') || c == '.'; };
    const auto mark = std::find_if_not(text.begin() + 1, text.end(), is_significand);
    if (mark == text.end()) return text;
    if (is_exponent_mark(*mark)) *mark = 'e';
    if ((*mark == '+' || *mark == '-') && std::find(text.begin(), mark, '.') != mark) {
        text.insert(mark, 'e');
    }
    return text;
}

/// For a number that std::from_chars calls out of range. A stream refuses only the large ones.
bool is_too_large(const std::string& number) {
    std::istringstream stream(number);
    stream.imbue(std::locale::classic());
    double value = 0;
    return !(stream >> value);
}

}  // namespace

Scanner::Scanner(const std::filesystem::path& path, std::string_view blanks)
    : name_(path.string()),
      file_(nullptr, gzclose),
      buffer_(buffer_bytes + 1),
      next_(buffer_.data()),
      words_end_(next_),
      text_end_(next_) {
    separators_['\n'] = separators_['\r'] = true;
    for (const unsigned char blank : blanks) separators_[blank] = true;

    file_.reset(gzopen(path.c_str(), "rb"));
    if (!file_) throw Error(fmt::format("{}: {}", name_, std::generic_category().message(errno)));
    refill();
    if (std::filesystem::is_regular_file(path)) {
        bytes_on_disk_ = static_cast<int64_t>(std::filesystem::file_size(path));
        const double ratio = gzdirect(file_.get()) != 0 ? 1 : deflate_best_ratio;
        capacity_ = ratio * static_cast<double>(bytes_on_disk_);
    }

    const std::string_view start(next_, text_end_);
    if (is_tar_archive(start)) fail("this is a tar archive; unpack it, and name the matrix inside");
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
        fail("the text is in UTF-16; save it as UTF-8");
    }
    if (start.starts_with(byte_order_mark)) next_ += byte_order_mark.size();
}

size_t Scanner::read_bytes(char* to, size_t most) {
    // Once its input has run out at the end of a full read, zlib reports a clean end without
    // asking whether the stream is whole. This makes it look again.
    if (gzdirect(file_.get()) == 0) gzclearerr(file_.get());
    const int count = gzread(file_.get(), to, static_cast<unsigned>(most));
    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status == Z_ERRNO) fail(std::generic_category().message(errno));
    if (status == Z_BUF_ERROR && count <= 0) fail("the gzip stream is cut short");
    if (count < 0) fail("the gzip stream is corrupt");
    return static_cast<size_t>(count);
}

bool Scanner::refill() {
    char* const start = buffer_.data();
    size_t size = text_end_ - words_end_;
    std::memmove(start, words_end_, size);
    next_ = words_end_ = text_end_ = start;
    while (words_end_ == start) {
        if (size == buffer_bytes) fail(fmt::format("a word is longer than {} KiB", size >> 10));
        const size_t added = read_bytes(start + size, buffer_bytes - size);
        if (added == 0 && size > 0) start[size++] = '\n';  // The last line lacks its own.
        size += added;
        start[size] = '\0';
        if (size == 0) return false;
        words_end_ = text_end_ = start + size;
        while (words_end_ != start && !is_separator(words_end_[-1])) --words_end_;
    }
    return true;
}

void Scanner::check_gzip_stream() {
    if (gzdirect(file_.get()) != 0) return;
    std::vector<char> rest(buffer_bytes);
    while (read_bytes(rest.data(), rest.size()) > 0) {
    }
}

bool Scanner::seek_word() {
    const int64_t line_of_last_word = line_number_;
    for (char previous = 0; has_text(); previous = *next_++) {
        if (!is_separator(*next_)) return true;
        if (*next_ == '\r' || (*next_ == '\n' && previous != '\r')) ++line_number_;
    }
    line_number_ = line_of_last_word;  // An early end is reported there.
    return false;
}

bool Scanner::seek_past_comments() {
    for (; seek_word(); skip_line()) {
        if (*next_ != '%') return true;
    }
    return false;
}

bool Scanner::line_has_word() {
    for (; has_text(); ++next_) {
        if (!is_separator(*next_)) return true;
        if (is_line_break(*next_)) break;
    }
    return false;
}

void Scanner::skip_line() {
    while (has_text() && !is_line_break(*next_)) ++next_;
}

/// Only blanks and a comment may follow the last field.
void Scanner::skip_line_tail() {
    if (!line_has_word()) return;
    if (*next_ != '%') fail_expected("the end of the line", word(""));
    skip_line();
}

std::string_view Scanner::word(std::string_view what) {
    if (!line_has_word()) fail(fmt::format("the line ends before {}", what));
    const char* const first = next_;
    const char* last = first;
    while (!is_separator(*last)) ++last;
    next_ = last;
    return {first, last};
}

int64_t Scanner::integer_of_word(std::string_view what, int64_t least, int64_t most) {
    const std::string_view text = word(what);
    int64_t number = 0;
    const std::errc error = parse(text, number);
    if (error == std::errc::result_out_of_range) {
        fail_expected(fmt::format("{} within 64 bits", what), text);
    }
    if (error != std::errc{}) fail_expected(what, text);
    if (number >= least && number <= most) return number;
    if (most == INT64_MAX) {
        fail(fmt::format("expected {} to be {} or more, found {}", what, least, number));
    }
    fail(fmt::format("expected {} from {} to {}, found {}", what, least, most, number));
}

double Scanner::real_of_word(std::string_view what) {
    const std::string_view text = word(what);
    double number = 0;
    if (parse(text, number) == std::errc{}) return number;

    const std::string respelled = with_c_exponent(text);
    const std::errc error = parse(respelled, number);
    if (error == std::errc{}) return number;
    if (error != std::errc::result_out_of_range) fail_expected(what, text);
    if (is_too_large(respelled)) {
        fail_expected(fmt::format("{} within the range of a double", what), text);
    }
    return text.starts_with('-') ? -0.0 : 0.0;
}

void Scanner::fail(std::string_view cause) const {
    throw Error(fmt::format("{}:{}: {}", name_, line_number_, cause));
}

void Scanner::fail_expected(std::string_view what, std::string_view found) const {
    constexpr size_t longest_quote = 40;
    fail(fmt::format("expected {}, found {:?}", what, found.substr(0, longest_quote)));
}

}  // namespace waveblas::clients::matrix_market
