// A profile log, of rocBLAS or of waveblas, as command lines.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace waveblas::clients {

struct ProfiledCall {
    int line = 0;
    std::string function;                ///< As -f takes it.
    std::vector<std::string> arguments;  ///< From -f on.
};

/// A C function's name is split into its types and one of the `known_functions`; if it holds none
/// of them, it stays whole. Throws std::runtime_error if the file is no profile, or has no calls.
std::vector<ProfiledCall> read_profile(const std::filesystem::path& path,
                                       const std::vector<std::string>& known_functions);

}  // namespace waveblas::clients
