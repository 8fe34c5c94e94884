#include "common/log_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace waveblas::compat {

LogFile::LogFile(const char* variable) {
    const char* path = std::getenv(variable);
    if (path == nullptr) return;
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0644);
    if (std::FILE* file = descriptor >= 0 ? fdopen(descriptor, "a") : nullptr) {
        file_ = {file, std::fclose};
        return;
    }
    std::fprintf(stderr, "waveblas: cannot open %s '%s': %s; logging to stderr\n", variable, path,
                 std::strerror(errno));
    if (descriptor >= 0) close(descriptor);
}

void LogFile::write(const std::string& record) const {
    std::FILE* file = file_ ? file_.get() : stderr;
    // A full disk loses records, but is no reason to fail the call.
    static_cast<void>(std::fputs(record.c_str(), file));
    static_cast<void>(std::fflush(file));
}

}  // namespace waveblas::compat
