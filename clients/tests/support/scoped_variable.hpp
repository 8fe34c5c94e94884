// Sets an environment variable until the end of a scope.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace waveblas::clients {

class ScopedVariable {
public:
    ScopedVariable(const char* name, const char* value) : name_(name) {
        if (const char* old = std::getenv(name)) old_ = old;
        setenv(name, value, 1);
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

private:
    const char* name_;
    std::optional<std::string> old_;
};

/// Handles that are made in this scope write the logs with these `names` to a file.
struct ScopedLog {
    ScopedLog(const char* names, const std::string& path)
        : logs("WAVEBLAS_LOG", names), file("WAVEBLAS_LOG_FILE", path.c_str()) {}

    ScopedVariable logs, file;
};

}  // namespace waveblas::clients
