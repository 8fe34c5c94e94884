// What a plan holds: the boundaries that each wavefront of spmv would otherwise search for.
#pragma once

#include <memory>

#include "runtime/plan.hpp"
#include "sparse/products/spmv/spmv_schedule.hpp"

namespace waveblas {

struct SpmvPlan : waveblas_analysis {
    static constexpr Kind own_kind = Kind::spmv;

    SpmvPlan(int of_device, const waveblas_sparse_matrix& a)
        : waveblas_analysis(own_kind, of_device), lines(a) {}

    waveblas_sparse_matrix lines;  ///< The matrix that was analysed, as CSR or COO.
    SpmvSchedule schedule{};
    /// One more than there are partitions, in device memory. Null for COO, or without entries.
    std::shared_ptr<Allocation> boundaries;
};

/// Checks that the matrix's plan, if it has one, is its own.
void check_plan(const Context& context, const char* name, const waveblas_sparse_matrix& a);

/// The plan's boundaries, for a launch. A graph that captures it keeps them alive.
const Boundary* boundaries_for_launch(const Context& context, const SpmvPlan& plan);

/// Queues the search for all the boundaries of a CSR matrix.
void find_boundaries(const Context& context, const waveblas_sparse_matrix& a,
                     const SpmvSchedule& schedule, Boundary* boundaries);

}  // namespace waveblas
