#include "harness/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <iterator>
#include <sstream>

namespace waveblas::clients {
namespace {

std::string quoted(std::string_view text, char quote, std::string_view escaped_quote) {
    std::string result(1, quote);
    for (const char& c : text) result += c == quote ? escaped_quote : std::string_view(&c, 1);
    return result + quote;
}

bool is_plain_in_shell(unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("+-./_").find(c) != std::string_view::npos;
}

bool is_printable(std::string_view text) {
    // Of printable text, fmt escapes only these two characters.
    const size_t escapes = std::ranges::count(text, '"') + std::ranges::count(text, '\\');
    return fmt::format("{:?}", text).size() == text.size() + escapes + 2;
}

/// Spells bytes that a line of UTF-8 cannot hold. Not every sh has $'...'.
std::string through_printf(std::string_view text) {
    const size_t length = text.find_last_not_of('\n') + 1;  // $(...) would drop those at the end.
    std::string octal;
    for (const unsigned char c : text.substr(0, length)) {
        const bool plain = is_plain_in_shell(c) && c != '-';
        octal += plain ? std::string(1, c) : fmt::format("\\{:03o}", c);
    }
    const std::string word = fmt::format(R"sh("$(printf '{}')")sh", octal);
    return length == text.size() ? word : fmt::format("{}'{}'", word, text.substr(length));
}

std::string shell_word(const std::string& text) {
    if (!text.empty() && std::ranges::all_of(text, is_plain_in_shell)) return text;
    return is_printable(text) ? quoted(std::string_view(text), '\'', R"('\'')")
                              : through_printf(text);
}

}  // namespace

void warn(std::string_view message) {
    show_progress("");
    fmt::print(stderr, "{}: {}\n", program_invocation_short_name, message);
}

void show_progress(std::string_view text) {
    if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\x1b[K{}", text);
}

std::string command_line(const std::vector<std::string>& arguments) {
    std::string line = "waveblas-bench";
    for (const std::string& argument : arguments) line.append(" ").append(shell_word(argument));
    return line;
}

std::string printable(std::string_view text) {
    return is_printable(text) ? std::string(text) : fmt::format("{:?}", text);
}

std::string csv_field(std::string_view text) {
    const bool plain = text.find_first_of(",\"\r\n") == std::string_view::npos;
    return plain ? std::string(text) : quoted(text, '"', R"("")");
}

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace waveblas::clients
