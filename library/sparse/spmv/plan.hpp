// What a plan holds: the borders that each wavefront of spmv would otherwise search for.
#pragma once

#include <memory>

#include "sparse/spmv/share_schedule.hpp"

struct waveblas_analysis {
    struct Free {
        void operator()(waveblas::Border* memory) const { static_cast<void>(hipFree(memory)); }
    };

    int device;
    waveblas_sparse_matrix lines;  ///< The matrix that was analysed, as CSR or COO.
    waveblas::ShareSchedule schedule{};
    /// One more than there are shares, in device memory. Null for COO, or without entries.
    std::unique_ptr<waveblas::Border, Free> borders;
};

namespace waveblas {

/// Checks that the matrix's plan, if it has one, is its own.
void check_plan(const Context& context, const char* name, const waveblas_sparse_matrix& a);

/// Queues the search for all the borders of a CSR matrix.
void find_borders(const Context& context, const waveblas_sparse_matrix& a,
                  const ShareSchedule& schedule, Border* borders);

}  // namespace waveblas
