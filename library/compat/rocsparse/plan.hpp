// The native plan behind csrmv_analysis and the preprocess stage of spmv.
#pragma once

#include <memory>

#include "common/session.hpp"

namespace waveblas::compat::rocsparse {

/// A plan, or none. Copies share it.
class Plan {
public:
    /// Replaces the plan with one for the CSR matrix `a`. Products are right without a plan, so
    /// during graph capture, or if memory is short, this succeeds and leaves none.
    waveblas_status make(const Session& session, const waveblas_sparse_matrix& a);

    /// Takes the plan out of use, but keeps its memory until the next is made. Freeing it would
    /// wait for the device and break a capture, and a graph may still refer to it.
    void retire() { current_ = false; }

    [[nodiscard]] bool serves(const waveblas_sparse_matrix& a) const;

    /// `a`, with the plan if that serves it.
    [[nodiscard]] waveblas_sparse_matrix attached_to(const waveblas_sparse_matrix& a) const {
        return serves(a) ? waveblas_sparse_planned(a, native_.get()) : a;
    }

private:
    std::shared_ptr<waveblas_analysis> native_;
    waveblas_sparse_matrix subject_{};
    bool current_ = false;
};

}  // namespace waveblas::compat::rocsparse
