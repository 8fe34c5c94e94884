// A file that the bench was asked to write.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <vector>

namespace waveblas::clients {

class OutputFile {
public:
    /// Fails now, not after the run, if the file cannot be written or is one of those `in_use`.
    OutputFile(std::filesystem::path path, const std::vector<std::filesystem::path>& in_use);

    /// False for a pipe, a device or a link, which is written through instead.
    [[nodiscard]] bool is_replaceable() const { return is_replaceable_; }

    /// An older file stays whole until the new one is, and a warning says that it was replaced.
    void write(const std::function<void(std::ostream&)>& contents);

private:
    std::filesystem::path path_;
    bool is_replaceable_;
    bool holds_older_data_;
};

}  // namespace waveblas::clients
