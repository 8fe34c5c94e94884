#include "api/log.hpp"

#include <cerrno>
#include <sstream>
#include <system_error>

#include "api/call_description.hpp"
#include "runtime/environment.hpp"
#include "vendor.hpp"

namespace waveblas {

std::unique_ptr<Log> Log::from_environment() {
    const std::string names = environment("WAVEBLAS_LOG");
    if (names.empty()) return nullptr;

    auto log = std::make_unique<Log>();
    const std::map<std::string, bool*> switches{{"trace", &log->trace_},
                                                {"bench", &log->bench_},
                                                {"profile", &log->profile_},
                                                {"ranges", &log->ranges_}};
    std::istringstream list(names);
    for (std::string name; std::getline(list >> std::ws, name, ',');) {
        const auto found = switches.find(name);
        if (found == switches.end()) {
            fail(WAVEBLAS_INVALID_VALUE, "WAVEBLAS_LOG names '", name,
                 "', expected trace, bench, profile or ranges");
        }
        *found->second = true;
    }

    const std::string path = environment("WAVEBLAS_LOG_FILE");
    if (path.empty()) return log;
    // Appending, a whole line to a write, lets handles and processes share a file.
    log->file_ = {std::fopen(path.c_str(), "ae"), std::fclose};
    if (!log->file_) {
        const std::string cause = std::generic_category().message(errno);
        fail(WAVEBLAS_RUNTIME_ERROR, "cannot open WAVEBLAS_LOG_FILE '", path, "': ", cause);
    }
    return log;
}

void Log::record(const CallDescription& call) {
    if (trace_) write_line(call.trace_line());
    if (bench_) write_line(call.bench_line());
    if (profile_) ++call_counts_[call.profile_key()];
}

void Log::record_failure(const std::string& message) {
    if (trace_) write_line(join("error ", message));
}

void Log::write_profile() {
    for (const auto& [key, count] : call_counts_) {
        write_line(join("- { ", key, ", call_count: ", count, " }"));
    }
}

void Log::write_line(std::string line) {
    std::FILE* file = file_ ? file_.get() : stderr;
    line += '\n';
    // A full disk loses log lines, but is no reason to fail the call.
    static_cast<void>(std::fputs(line.c_str(), file));
    static_cast<void>(std::fflush(file));
}

ProfilerRange::ProfilerRange(const char* routine) {
    platform::push_range(join("waveblas_", routine).c_str());
}

ProfilerRange::~ProfilerRange() {
    platform::pop_range();
}

}  // namespace waveblas
