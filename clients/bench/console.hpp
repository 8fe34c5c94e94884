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

std::string csv_field(std::string_view text);

}  // namespace waveblas::clients
