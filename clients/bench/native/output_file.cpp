#include "bench/native/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "harness/console.hpp"

namespace waveblas::clients {
namespace {

namespace fs = std::filesystem;

std::system_error cannot_write(const fs::path& path, int cause) {
    return {cause, std::generic_category(), fmt::format("cannot write {}", path.string())};
}

/// By name too, as neither need exist yet.
bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code absent;
    return fs::equivalent(a, b, absent) ||
           fs::absolute(a).lexically_normal() == fs::absolute(b).lexically_normal();
}

}  // namespace

OutputFile::OutputFile(fs::path path, const std::vector<fs::path>& in_use)
    : path_(std::move(path)),
      is_replaceable_(!fs::is_symlink(path_) && !fs::is_other(path_)),
      holds_older_data_(fs::is_regular_file(path_) && !fs::is_empty(path_)) {
    for (const fs::path& other : in_use) {
        if (other.empty() || !same_file(path_, other)) continue;
        throw std::invalid_argument(
            fmt::format("will not overwrite {}, which this run also uses", other.string()));
    }
    if (fs::is_directory(path_)) throw cannot_write(path_, EISDIR);
    const fs::path target = fs::exists(path_) ? path_ : fs::absolute(path_).parent_path();
    if (access(target.c_str(), W_OK) != 0) throw cannot_write(path_, errno);
}

void OutputFile::write(const std::function<void(std::ostream&)>& contents) {
    const fs::path partial =
        is_replaceable_ ? fs::path(fmt::format("{}.{}.part", path_.string(), getpid())) : path_;
    std::ofstream out(partial, std::ios::binary);
    contents(out);
    out.close();
    if (!out) {
        const int cause = errno;
        if (is_replaceable_) fs::remove(partial);
        throw cannot_write(path_, cause);
    }
    if (is_replaceable_) fs::rename(partial, path_);
    if (std::exchange(holds_older_data_, false)) warn(fmt::format("replaced {}", path_.string()));
}

}  // namespace waveblas::clients
