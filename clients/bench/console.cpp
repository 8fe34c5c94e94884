#include "bench/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>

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
    for (const std::string& argument : arguments) {
        const bool plain = !argument.empty() && std::ranges::all_of(argument, is_plain_in_shell);
        line += ' ';
        line += plain ? argument : quoted(argument, '\'', R"('\'')");
    }
    return line;
}

std::string csv_field(std::string_view text) {
    const bool plain = text.find_first_of(",\"\r\n") == std::string_view::npos;
    return plain ? std::string(text) : quoted(text, '"', R"("")");
}

}  // namespace waveblas::clients
