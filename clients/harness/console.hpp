// Text for people and for shells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace waveblas::clients {

/// One line on stderr, after the program's name.
void warn(std::string_view message);

/// Replaces the line of progress, if stderr is a terminal. Empty text clears it.
void show_progress(std::string_view text);

/// The command that runs the bench with these arguments, quoted for a POSIX shell.
std::string command_line(const std::vector<std::string>& arguments);

/// The text, escaped as in C if it holds control characters or is not UTF-8.
std::string printable(std::string_view text);

std::string csv_field(std::string_view text);

/// Split at white space.
std::vector<std::string> words_of(const std::string& text);

}  // namespace waveblas::clients
