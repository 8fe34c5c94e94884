// Products in which a tile takes its terms in *runs*: one on each side of the diagonal of a
// staircase, or one for a product and one for its transpose. gemm.hpp says how a call asks for
// that.
#pragma once

#include "dense/level3/gemm/gemm_panels.hpp"
#include "dense/level3/gemm/gemm_tile_order.hpp"

namespace waveblas {

/// Only the types of the structured routines have more than one plain run.
template <class T>
constexpr bool may_have_runs = sizeof(T) >= sizeof(float);

/// Of one run.
template <class T>
struct Factors {
    explicit Factors(const GemmCall& run) : a(run.a), b(waveblas_transposed(run.b)) {}

    Factor<T> a, b;
};

class TermRuns {
public:
    explicit TermRuns(const GemmCall& call) : steps_in_b_(step_of(call.b) > 0) {
        const waveblas_matrix stairs = steps_in_b_ ? waveblas_transposed(call.b) : call.a;
        is_lower_ = has_any(stairs, WAVEBLAS_LOWER);
        step_ = step_of(stairs);
        count_ = is_mirrored(stairs) || adds_transpose(call) ? 2 : 1;
    }

    /// The call with the factors of its second run.
    static GemmCall second_of(GemmCall call) {
        if (adds_transpose(call)) return transposed(call);
        for (waveblas_matrix* factor : {&call.a, &call.b}) {
            if (is_mirrored(*factor)) *factor = mirror_image(*factor, *factor);
        }
        return call;
    }

    [[nodiscard]] constexpr int count() const { return count_; }

    /// Whether later tiles have more terms. They should then be started first.
    [[nodiscard]] constexpr bool grow() const { return count_ == 1 && is_lower_; }

    /// Narrows a tile to a run, which may leave it no terms. It lies within one step, and the side
    /// of a triangle fits an `int`.
    [[nodiscard]] __device__ GemmTile narrow(GemmTile tile, int run) const {
        if (step_ == 0) return tile;
        const int corner = static_cast<int>(steps_in_b_ ? tile.col : tile.row) & -step_;
        int begin = static_cast<int>(tile.first_term), end = begin + static_cast<int>(tile.terms);
        if (is_lower_ == (run == 0)) {
            end = at_most(end, count_ == 1 ? corner + step_ : corner);
        } else {
            begin = at_least(begin, count_ == 1 ? corner : corner + step_);
        }
        tile.first_term = begin;
        tile.terms = end - begin;
        return tile;
    }

private:
    bool steps_in_b_;
    bool is_lower_;  ///< The stored side of the staircase, as rows by terms. Its run is the first.
    int step_;
    int count_;
};

}  // namespace waveblas
