// A whole text file, as an editor may have saved it.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>

namespace waveblas::clients {

/// Drops a byte-order mark. Throws std::system_error with the file's name.
inline std::string read_text_file(const std::filesystem::path& path) {
    std::ifstream file(path);
    file.peek();  // A folder opens, and fails only when it is read.
    if (file.fail()) throw std::system_error(errno, std::generic_category(), path.string());
    std::ostringstream contents;
    contents << file.rdbuf();

    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string text = contents.str();
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

}  // namespace waveblas::clients
