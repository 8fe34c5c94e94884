// Kinds of bad command line, to which rocblas-bench and rocsparse-bench give statuses of their own.
#pragma once

#include <exception>
#include <new>
#include <stdexcept>
#include <string>

namespace waveblas::clients {

/// An unknown flag, or a value that is missing or cannot be read.
struct BadSyntax : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

struct UnknownFunction : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

struct NoSuchDevice : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

/// Types that the routine does not take, or a feature that the bench leaves out.
struct Unsupported : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

template <class Kind>
bool is(const std::exception& error) {
    return dynamic_cast<const Kind*>(&error) != nullptr;
}

inline std::string explain(const std::exception& error) {
    return is<std::bad_alloc>(error) ? "out of host memory" : error.what();
}

}  // namespace waveblas::clients
