// Runs each routine that pairs a sparse vector with a dense one, for tests of what they share.
#pragma once

#include <gtest/gtest.h>

#include "routines/axpyi/case.hpp"
#include "routines/gather/case.hpp"
#include "routines/sparse_dot/case.hpp"

namespace waveblas::clients {

/// Calls `visit(name, case)` with a fresh case of each routine that takes the type of `vectors`.
template <class Visit>
void for_each_routine(const IndexedParameters& vectors, Visit visit) {
    const auto run = [&](const char* name, auto&& routine) {
        SCOPED_TRACE(testing::Message()
                     << name << ": " << vectors.entries << " of " << vectors.size << ", pattern "
                     << static_cast<int>(vectors.pattern) << ", "
                     << format_of(vectors.index_type).name << " base " << vectors.base
                     << ", increment " << vectors.y.increment << ", misalignments "
                     << vectors.value_misalignment << ' ' << vectors.y.misalignment);
        visit(name, routine);
    };
    run("gather", GatherCase({vectors}));
    if (vectors.type != WAVEBLAS_I32) run("sparse_dot", SparseDotCase({vectors}));

    // The rest write to `y`, so no two entries may share an element of it.
    if (vectors.pattern == IndexPattern::repeating || vectors.y.increment == 0) return;
    run("gather_zero", GatherCase({.vectors = vectors, .zeroes = true}));
    if (format_of(vectors.type).is_integer()) return;
    run("sparse_axpy", AxpyiCase({vectors}));
    run("sparse_axpby", AxpyiCase({.vectors = vectors, .beta = ScalarParameters{{-0.7, 0.4}}}));
}

}  // namespace waveblas::clients
