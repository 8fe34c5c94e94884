// What every test program may use, whichever libraries it links.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <string>

namespace waveblas::clients {

/// Skips the test if there is no device.
class NeedsDevice : public testing::Test {
protected:
    void SetUp() override {
        int count = 0;
        if (hipGetDeviceCount(&count) != hipSuccess || count == 0)
            GTEST_SKIP() << "there is no usable GPU";
    }
};

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

}  // namespace waveblas::clients
