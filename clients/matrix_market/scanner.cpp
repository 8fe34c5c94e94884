#include "matrix_market/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <system_error>

#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients::matrix_market {
namespace {

constexpr size_t longest_line = size_t{1} << 20;
constexpr double deflate_best_ratio = 1032;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

std::string_view first_line(std::string_view text) {
    return {text.begin(),
            std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; })};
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
    const size_t mark = text.find_first_of("dDeE+-", 1);
    if (mark == std::string::npos) return text;
    const bool has_letter = text[mark] != '+' && text[mark] != '-';
    if (has_letter || text.find('.') < mark) text.replace(mark, has_letter ? 1 : 0, 1, 'e');
    return text;
}

}  // namespace

Scanner::Scanner(const std::filesystem::path& path)
    : name_(path.string()), file_(gzopen(path.c_str(), "rb"), gzclose) {
    if (!file_) throw Error(fmt::format("{}: {}", name_, std::generic_category().message(errno)));
    if (std::filesystem::is_regular_file(path)) {
        const auto bytes = static_cast<double>(std::filesystem::file_size(path));
        capacity_ = gzdirect(file_.get()) != 0 ? bytes : bytes * deflate_best_ratio;
    }
    buffer_.resize(longest_line);
    refill();
    if (unread_.starts_with(byte_order_mark)) unread_.remove_prefix(byte_order_mark.size());
}

bool Scanner::refill() {
    const size_t kept = unread_.size();
    if (kept == buffer_.size()) fail("the next line is longer than 1 MiB");
    if (kept > 0) std::memmove(buffer_.data(), unread_.data(), kept);
    const int added =
        gzread(file_.get(), buffer_.data() + kept, static_cast<unsigned>(buffer_.size() - kept));

    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status == Z_ERRNO) fail(std::generic_category().message(errno));
    if (status == Z_BUF_ERROR && added <= 0) fail("the gzip stream is cut short");
    if (added < 0) fail("the gzip stream is corrupt");
    unread_ = {buffer_.data(), kept + static_cast<size_t>(added)};
    return added > 0;
}

bool Scanner::next_line() {
    for (line_ = {}; line_.empty(); skip_blanks()) {
        // The line, and room for a line break of two characters, must be in the buffer.
        line_ = first_line(unread_);
        for (bool more = true; more && line_.size() + 2 > unread_.size();) {
            more = refill();
            line_ = first_line(unread_);
        }
        if (unread_.empty()) return false;
        unread_.remove_prefix(line_.size());
        if (unread_.starts_with('\r')) unread_.remove_prefix(1);
        if (unread_.starts_with('\n')) unread_.remove_prefix(1);
        ++line_number_;
    }
    return true;
}

bool Scanner::next_data_line() {
    while (next_line()) {
        if (line_.front() != '%') return true;
    }
    return false;
}

void Scanner::skip_blanks() {
    while (!line_.empty() && is_blank(line_.front())) line_.remove_prefix(1);
}

std::string_view Scanner::word(std::string_view what) {
    if (line_.empty()) fail(fmt::format("the line ends before {}", what));
    const std::string_view found(line_.begin(),
                                 std::ranges::find_if(line_, [](char c) { return is_blank(c); }));
    line_.remove_prefix(found.size());
    skip_blanks();
    return found;
}

int64_t Scanner::integer(std::string_view what) {
    const std::string_view text = word(what);
    int64_t number = 0;
    const std::errc error = parse(text, number);
    if (error == std::errc::result_out_of_range) {
        fail_expected(fmt::format("{} within 64 bits", what), text);
    }
    if (error != std::errc{}) fail_expected(what, text);
    return number;
}

double Scanner::real(std::string_view what) {
    const std::string_view text = word(what);
    double number = 0;
    if (parse(text, number) == std::errc{}) return number;

    const std::string respelled = with_c_exponent(text);
    const std::errc error = parse(respelled, number);
    if (error == std::errc{}) return number;
    if (error != std::errc::result_out_of_range) fail_expected(what, text);
    const bool underflows = respelled.find("e-") != std::string::npos;
    if (!underflows) fail_expected(fmt::format("{} within the range of a double", what), text);
    return text.starts_with('-') ? -0.0 : 0.0;
}

void Scanner::expect_line_end() {
    if (!line_.empty() && line_.front() != '%') fail_expected("the end of the line", word(""));
}

void Scanner::fail(std::string_view cause) const {
    throw Error(fmt::format("{}:{}: {}", name_, std::max<int64_t>(line_number_, 1), cause));
}

void Scanner::fail_expected(std::string_view what, std::string_view found) const {
    constexpr size_t longest_quote = 40;
    fail(fmt::format("expected {}, found {:?}", what, found.substr(0, longest_quote)));
}

}  // namespace waveblas::clients::matrix_market
