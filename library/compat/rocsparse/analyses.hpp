// What a mat_info or a descriptor keeps for the solves, the factorisations and SpGEMM.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "rocsparse/device_array.hpp"

namespace waveblas::compat::rocsparse {

/// A native solve or factor plan, or none. Copies share it.
class SolverPlan {
public:
    using Create = waveblas_status (*)(waveblas_handle, waveblas_sparse_matrix, waveblas_plan*);

    waveblas_status make(const Session& session, Create create, const waveblas_sparse_matrix& a);

    explicit operator bool() const { return native_ != nullptr; }
    /// Whether it was made from the very arrays of `a`.
    [[nodiscard]] bool was_made_for(const waveblas_sparse_matrix& a) const;
    [[nodiscard]] int64_t missing_diagonal() const;

    /// Makes it anew, if there is one that was made from other arrays than those of `a`.
    waveblas_status follow(const Session& session, Create create, const waveblas_sparse_matrix& a) {
        return !native_ || was_made_for(a) ? WAVEBLAS_SUCCESS : make(session, create, a);
    }

    /// `a` with the plan. Without one, the call lacks its analysis, and is refused.
    [[nodiscard]] waveblas_sparse_matrix attached_to(const waveblas_sparse_matrix& a) const;

private:
    std::shared_ptr<waveblas_analysis> native_;
    waveblas_sparse_matrix subject_{};
};

/// One for each triangle, as it is stored and transposed.
class SolvePlans {
public:
    SolverPlan& operator()(rocsparse_fill_mode fill_mode, rocsparse_operation op) {
        return plans_[2 * fill_mode + (op == rocsparse_operation_none ? 0 : 1)];
    }

private:
    std::array<SolverPlan, 4> plans_;
};

/// The pivots that the latest analysis and the latest solve or factorisation found.
class PivotRecord {
public:
    enum Kind : uint8_t { zero, singular };

    /// For an analysis of `a`. Unless that `resets` the record, what it held still counts.
    void enter_pattern(const Session& session, const SolverPlan& plan,
                       const waveblas_sparse_matrix& a, bool resets);

    /// Where a solve or a factorisation of `a` is to report `count` kinds of pivot.
    [[nodiscard]] waveblas_result result_for(const waveblas_sparse_matrix& a, int count);

    /// The first such row or block row, with the index base, or -1. It waits for the stream.
    [[nodiscard]] rocsparse_int position(const Session& session, Kind kind) const;

private:
    void set_subject(const waveblas_sparse_matrix& a);

    DeviceArray rows_;                ///< One for each kind.
    std::array<bool, 2> reported_{};  ///< Which of those count.
    int64_t missing_diagonal_ = -1;
    int64_t block_side_ = 1;
    int base_ = 0;
};

/// The addresses that numeric_boost was given.
struct Boost {
    Scalar tolerance;
    Scalar value;
};

struct Analyses {
    SolvePlans csrsv, csrsm, bsrsv, csritsv;
    SolverPlan csrilu0, csric0, bsrilu0, bsric0;
    bool has_csritsv = false;
    PivotRecord pivots;
    double tolerance = 0;
    std::optional<Boost> boost;
};

/// Those of `C = alpha * A * B + beta * D` that the size stage found.
struct Terms {
    bool product;
    bool sum;
};

}  // namespace waveblas::compat::rocsparse
