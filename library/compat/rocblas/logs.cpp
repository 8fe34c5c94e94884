#include "rocblas/logs.hpp"

#include <pthread.h>
#include <rocblas/rocblas.h>

#include <cstdlib>
#include <map>
#include <mutex>

namespace waveblas::compat::rocblas {

struct Profile {
    LogFile file;
    std::map<std::string, int64_t> call_counts;
};

namespace {

std::mutex profiles_mutex;
/// By path. Never destroyed, because the destructors of a program's statics may still make calls.
std::map<std::string, Profile>* profiles = nullptr;

/// So that a child does not find the lock held by a thread that it lacks.
[[gnu::constructor]] void hold_profiles_across_forks() {
    const auto unlock = [] { profiles_mutex.unlock(); };
    pthread_atfork([] { profiles_mutex.lock(); }, unlock, unlock);
}

const char* path_variable(const char* specific) {
    return std::getenv(specific) != nullptr ? specific : "ROCBLAS_LOG_PATH";
}

Profile& open_profile(const char* variable) {
    const char* path = std::getenv(variable);
    const std::lock_guard lock(profiles_mutex);
    if (profiles == nullptr) profiles = new std::map<std::string, Profile>;
    return profiles->insert({path != nullptr ? path : "", {LogFile(variable), {}}}).first->second;
}

}  // namespace

/// Runs after the destructors of whatever uses this library.
[[gnu::destructor]] void write_profiles() try {
    const std::lock_guard lock(profiles_mutex);
    if (profiles == nullptr) return;
    for (const auto& [path, profile] : *profiles) {
        for (const auto& [keys, count] : profile.call_counts) {
            profile.file.write("- { " + keys + ", call_count: " + std::to_string(count) + " }\n");
        }
    }
} catch (const std::bad_alloc&) {
    std::fputs("waveblas: out of memory while writing the profile log\n", stderr);
}

void count_call(Profile& profile, const std::string& keys) {
    const std::lock_guard lock(profiles_mutex);
    ++profile.call_counts[keys];
}

Logs::Logs(unsigned long layers) {
    if ((layers & rocblas_layer_mode_log_trace) != 0) {
        trace.emplace(path_variable("ROCBLAS_LOG_TRACE_PATH"));
    }
    if ((layers & rocblas_layer_mode_log_bench) != 0) {
        bench.emplace(path_variable("ROCBLAS_LOG_BENCH_PATH"));
    }
    if ((layers & rocblas_layer_mode_log_profile) != 0) {
        profile = &open_profile(path_variable("ROCBLAS_LOG_PROFILE_PATH"));
    }
}

}  // namespace waveblas::compat::rocblas
