// Tests of the indices and offsets of checked views, on the device. Each waits for its verdict.
#pragma once

#include "runtime/context.hpp"

namespace waveblas {

/// What the elements of an array must satisfy.
struct IndexRule {
    int64_t lowest;
    int64_t highest;
    bool never_falls = false;

    static IndexRule within(int64_t extent, int64_t base) { return {base, base + extent - 1}; }
};

/// A device array of i32 or i64 that may hold anything.
struct UntrustedArray {
    const void* data;
    int32_t type;
    int64_t size;

    [[nodiscard]] int64_t fetch(const Context& context, int64_t position) const;

    /// The position of the first element that breaks the rule, or -1.
    [[nodiscard]] int64_t find_bad(Context& context, IndexRule rule) const;
};

// Checking mode. Each fails with the array and position of the first bad element.

void check_indices(Context& context, const char* name, const waveblas_sparse_vector& x);
void check_indices(Context& context, const char* name, const waveblas_sparse_matrix& a);
void check_indices(Context& context, const std::string& name, const UntrustedArray& array,
                   IndexRule rule);

/// The offsets must rise from the base to the base plus `entries`.
void check_offsets(Context& context, const std::string& name, const UntrustedArray& offsets,
                   int64_t base, int64_t entries);

/// The arrays have one type and size, and must be equal.
void check_equal(const Context& context, Scratch& scratch, const char* name,
                 const UntrustedArray& array, const void* expected);

}  // namespace waveblas
