// What every test program may use, whichever libraries it links.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <cstdlib>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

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

/// Sets an environment variable until the end of a scope.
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

/// Each way to take a member from every list, in the order of nested loops. Ints may be in braces.
template <class A = std::vector<int>, class B = std::vector<int>>
auto combinations(const A& first, const B& second) {
    std::vector<std::pair<typename A::value_type, typename B::value_type>> all;
    for (const auto& a : first) {
        for (const auto& b : second) all.emplace_back(a, b);
    }
    return all;
}

template <class A = std::vector<int>, class B = std::vector<int>, class C = std::vector<int>>
auto combinations(const A& first, const B& second, const C& third) {
    std::vector<std::tuple<typename A::value_type, typename B::value_type, typename C::value_type>>
        all;
    for (const auto& [a, b] : combinations(first, second)) {
        for (const auto& c : third) all.emplace_back(a, b, c);
    }
    return all;
}

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

}  // namespace waveblas::clients
