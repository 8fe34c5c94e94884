// Where the logs of ROCBLAS_LAYER go.
#pragma once

#include <optional>
#include <string>

#include "common/log_file.hpp"

namespace waveblas::compat::rocblas {

struct Profile;

/// Counts a call with these keys. Profiles belong to the process, and are written as it exits.
void count_call(Profile& profile, const std::string& keys);

/// For a process that will not exit normally.
void write_profiles();

struct Logs {
    /// Opens those that `layers` has a bit of rocblas_layer_mode for.
    explicit Logs(unsigned long layers);

    std::optional<LogFile> trace;
    std::optional<LogFile> bench;
    Profile* profile = nullptr;
};

}  // namespace waveblas::compat::rocblas
