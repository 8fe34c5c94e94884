// What the process prints if it crashes.
#pragma once

#include <unistd.h>

#include <csignal>
#include <string>
#include <string_view>
#include <utility>

namespace waveblas::clients {

/// While this lives, a fatal signal first writes the text to stdout. There is one at a time.
class CrashMessage {
public:
    explicit CrashMessage(std::string text) : text_(std::move(text)) {
        current_ = text_;
        for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV}) {
            std::signal(signal, print);
        }
    }
    CrashMessage(const CrashMessage&) = delete;
    CrashMessage& operator=(const CrashMessage&) = delete;
    ~CrashMessage() { current_ = {}; }

private:
    static void print(int signal) {
        [[maybe_unused]] const auto written =
            write(STDOUT_FILENO, current_.data(), current_.size());
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }

    static inline std::string_view current_;
    std::string text_;
};

}  // namespace waveblas::clients
