// What the fuzz targets share.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

/// Recording the stack of every allocation slows a run. Replay a finding with
/// ASAN_OPTIONS=malloc_context_size=30 to see them.
extern "C" [[gnu::used]] inline const char* __asan_default_options() {
    return "malloc_context_size=2:quarantine_size_mb=16";
}

namespace waveblas::clients::fuzz {

/// A broken promise is a finding, like a crash.
inline void require(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", promise);
    std::abort();
}

/// The only file that a target reads or writes. It lies in memory.
class InputFile {
public:
    InputFile() { require(descriptor_ >= 0, "a file can be made"); }
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile() { close(descriptor_); }

    const std::filesystem::path& path() const { return path_; }

    const std::filesystem::path& holding(std::string_view bytes) const {
        require(pwrite(descriptor_, bytes.data(), bytes.size(), 0) == std::ssize(bytes) &&
                    ftruncate(descriptor_, std::ssize(bytes)) == 0,
                "the file can be written");
        return path_;
    }

private:
    int descriptor_ = memfd_create("input", 0);
    std::filesystem::path path_ = "/dev/fd/" + std::to_string(descriptor_);
};

}  // namespace waveblas::clients::fuzz
