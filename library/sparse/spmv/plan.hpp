// What a plan holds: the borders that each wavefront of spmv would otherwise search for.
#pragma once

#include <memory>

#include "sparse/spmv/share_schedule.hpp"

struct waveblas_analysis {
    int device;
    waveblas_sparse_matrix lines;  ///< The matrix that was analysed, as CSR or COO.
    waveblas::ShareSchedule schedule{};
    /// One more than there are shares, in device memory. Null for COO, or without entries.
    std::shared_ptr<waveblas::Allocation> borders;
};

namespace waveblas {

/// Checks that the matrix's plan, if it has one, is its own.
void check_plan(const Context& context, const char* name, const waveblas_sparse_matrix& a);

/// The plan's borders, for a launch. A graph that captures it keeps them alive.
const Border* borders_for_launch(const Context& context, const waveblas_analysis& plan);

/// Queues the search for all the borders of a CSR matrix.
void find_borders(const Context& context, const waveblas_sparse_matrix& a,
                  const ShareSchedule& schedule, Border* borders);

}  // namespace waveblas
