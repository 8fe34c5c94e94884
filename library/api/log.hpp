// The logs that WAVEBLAS_LOG turns on.
#pragma once

#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <string>

namespace waveblas {

class CallDescription;

class Log {
public:
    /// Null if WAVEBLAS_LOG names no log.
    static std::unique_ptr<Log> from_environment();

    /// Called once the arguments have passed their checks.
    void record(const CallDescription& call);
    void record_failure(const std::string& message);
    void write_profile();

    [[nodiscard]] bool marks_ranges() const { return ranges_; }

private:
    void write_line(std::string line);

    bool trace_ = false;
    bool bench_ = false;
    bool profile_ = false;
    bool ranges_ = false;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
    std::map<std::string, int64_t> call_counts_;
};

/// Shows as a named range in the vendor's profiler for as long as it lives.
class ProfilerRange {
public:
    explicit ProfilerRange(const char* routine);
    ProfilerRange(const ProfilerRange&) = delete;
    ProfilerRange& operator=(const ProfilerRange&) = delete;
    ~ProfilerRange();
};

}  // namespace waveblas
