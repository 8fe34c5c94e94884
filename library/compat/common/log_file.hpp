#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace waveblas::compat {

/// Where one log goes.
class LogFile {
public:
    /// Truncates the file that `variable` names. Without such a file the log goes to stderr, and if
    /// it cannot be opened a message there says why.
    explicit LogFile(const char* variable);

    /// Appends the record in one piece, so that handles and threads can share a file.
    void write(const std::string& record) const;

private:
    std::shared_ptr<std::FILE> file_;
};

}  // namespace waveblas::compat
