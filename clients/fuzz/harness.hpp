// What the fuzz targets share.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace waveblas::clients::fuzz {

/// A broken promise is a finding, like a crash.
inline void require(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", promise);
    std::abort();
}

/// The only file that a target reads or writes, in a temporary folder of its own.
class InputFile {
public:
    InputFile() {
        std::string folder = std::filesystem::temp_directory_path() / "waveblas-fuzz-XXXXXX";
        require(mkdtemp(folder.data()) != nullptr, "a temporary folder can be made");
        path_ = std::filesystem::path(folder) / "input";
    }
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile() { std::filesystem::remove_all(path_.parent_path()); }

    const std::filesystem::path& path() const { return path_; }

    const std::filesystem::path& holding(std::string_view bytes) const {
        std::filesystem::remove(path_);  // Some file systems flush a file that is overwritten.
        std::ofstream(path_, std::ios::binary) << bytes;
        return path_;
    }

private:
    std::filesystem::path path_;
};

}  // namespace waveblas::clients::fuzz
