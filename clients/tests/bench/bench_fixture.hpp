// Runs waveblas-bench as a user would: from a shell, in a folder of its own.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/scratch_folder.hpp"

namespace waveblas::clients {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

inline std::vector<std::string> split(const std::string& text, char separator) {
    std::istringstream stream(text);
    std::vector<std::string> parts;
    for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
    return parts;
}

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

/// Starts a command whose scal and scatter do nothing.
inline const std::string with_idle_routines =
    "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=libwaveblas_idle_routines.so "
    "LD_LIBRARY_PATH=$BIN/../lib:$LD_LIBRARY_PATH ";

/// What a tool printed after the device, which ends with an empty line.
inline std::vector<std::string> result_lines(const Outcome& outcome) {
    const size_t gap = outcome.out.find("\n\n");
    if (gap == std::string::npos) return {};
    return split(outcome.out.substr(gap + 2), '\n');
}

class Bench : public testing::Test {
protected:
    void SetUp() override {
        int devices = 0;
        if (hipGetDeviceCount(&devices) != hipSuccess || devices == 0) {
            GTEST_SKIP() << "there is no usable GPU";
        }
    }

    /// `waveblas-bench` is on the PATH, and `$BIN` is its folder.
    Outcome shell(const std::string& command) const {
        // The tests lie beside the bench, wherever the build folder has been moved to.
        setenv("BIN", std::filesystem::canonical("/proc/self/exe").parent_path().c_str(), 1);
        setenv("SCRATCH", folder.path().c_str(), 1);
        const std::string script =
            "cd \"$SCRATCH\" && PATH=$BIN:$PATH && {\n" + command + "\n} >.out 2>.err";
        const int status = std::system(script.c_str());
        return {WEXITSTATUS(status), folder.read(".out"), folder.read(".err")};
    }

    Outcome bench(const std::string& flags) const { return shell("waveblas-bench " + flags); }

    ScratchFolder folder;
};

}  // namespace waveblas::clients
