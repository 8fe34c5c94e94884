// The few numbers that a routine gives beside its output: counts, rows of pivots, and norms.
#pragma once

#include "api/call_description.hpp"

namespace waveblas {

/// In device memory: a 64-bit integer, or the bits of a double.
using ReportWord = unsigned long long;

/// A result that gets `count` numbers. It is not wanted if its data is null.
struct Report {
    enum Kind : uint8_t { integers, reals };

    const char* name;
    waveblas_result result;
    Kind kind;
    int count = 1;

    [[nodiscard]] bool is_wanted() const { return result.data != nullptr; }

    /// Checks the result, and that the stream can be waited for if that is on the host.
    void check(const Context& context, bool required = false) const;
    void check_apart(const char* output_name, const waveblas_matrix& output) const;

    CallDescription& describe(CallDescription& description) const {
        return is_wanted() ? description.result(result) : description.shape("result", "none");
    }

    /// Converts the words to the result's type, and stores them if they are wanted.
    void deliver(const Context& context, const ReportWord* words) const;
    /// The same for a host result, from words that have been fetched.
    void store_on_host(const ReportWord* words) const;
};

}  // namespace waveblas
