#pragma once

#include <optional>

#include "api/dispatch.hpp"
#include "sparse/primitives/pattern_plan.hpp"
#include "sparse/primitives/report.hpp"

namespace waveblas {

/// The entries that a lane loads before it waits for their rows.
constexpr int terms_per_lane = 4;

/// A wavefront's work: neighbouring slots of one level, with a team of lanes for each.
struct alignas(16) SolveTask {
    int32_t first_slot;
    int32_t slots;
    int32_t team_log2;
    int32_t gate;  ///< A slot of a few levels before, or -1.
};

/// A triangle's rows in the order of their levels. A row's place in that order is its *slot*.
struct SolvePlan : PatternPlan {
    static constexpr Kind own_kind = Kind::solve;
    using PatternPlan::PatternPlan;

    int64_t level_count = 0;
    int64_t task_count = 0;
    waveblas_type term_type = WAVEBLAS_I32;  ///< Of `starts` and `places`.

    // In device memory. A slot's terms are its diagonal entries, and then the others in their
    // order.
    SolveTask* tasks = nullptr;
    int32_t* rows = nullptr;     ///< By slot.
    void* starts = nullptr;      ///< Two for each slot, where each kind begins, and then the end.
    int32_t* sources = nullptr;  ///< The slot of each term's column.
    void* places = nullptr;      ///< Of each term's value.
};

/// Fills in a plan whose subject has rows.
void analyse_triangle(Context& context, SolvePlan& plan);

/// `a * c = alpha * b`, checked. The strides may be any.
struct SptrsmCall {
    const SolvePlan& plan;
    Scalar alpha;
    waveblas_sparse_matrix a;
    waveblas_matrix b;
    waveblas_matrix c;
    Report zero_pivot;
    std::optional<Report> residual;  ///< Makes it a sweep.
};

DispatchTable<SptrsmCall> sptrsm_table();

}  // namespace waveblas
