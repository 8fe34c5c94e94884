// ILU0, IC0 and the sweeps towards ILU0.
#pragma once

#include "api/dispatch.hpp"
#include "sparse/primitives/pattern_plan.hpp"
#include "sparse/primitives/report.hpp"

namespace waveblas {

/// LU cuts longer rows into *segments* of this many entries, which are worked on side by side.
constexpr int factor_segment = 128;

/// The pattern in sorted CSR, and the rows in the order of the lower triangle's levels.
struct FactorPlan : PatternPlan {
    static constexpr Kind own_kind = Kind::factor;
    using PatternPlan::PatternPlan;

    int64_t entries = 0;
    int64_t longest_row = 0;
    int64_t level_count = 0;
    waveblas_type entry_type = WAVEBLAS_I32;  ///< Of `offsets`, `lower_counts` and `places`.

    // In device memory.
    int32_t* rows = nullptr;  ///< By level.
    void* offsets = nullptr;
    void* lower_counts = nullptr;  ///< Of each row's entries before the diagonal.
    int32_t* columns = nullptr;
    void* places = nullptr;              ///< Of each entry's value.
    int64_t* segment_offsets = nullptr;  ///< By level. Null if no row is cut.
};

/// Fills in a plan whose subject has rows.
void analyse_factors(Context& context, FactorPlan& plan);

enum class Factorisation : uint8_t { lu, cholesky, lu_sweep };

/// Checked.
struct Ilu0Call {
    Factorisation kind;
    const FactorPlan& plan;
    waveblas_sparse_matrix a;
    Report report;  ///< The pivots or, in a sweep, the norms.
    Scalar threshold = {};
    Scalar boost = {};
    const void* iterate = nullptr;  ///< What a sweep updates.
};

DispatchTable<Ilu0Call> ilu0_table();

}  // namespace waveblas
