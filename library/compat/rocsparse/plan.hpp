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
    /// wait for the device.
    void retire() { current_ = false; }

    /// `a`, with the plan if it was made for `a`. A graph gets none: it would go on using this one
    /// after the program had refilled the offsets and analysed them again.
    [[nodiscard]] waveblas_sparse_matrix attached_to(const Session& session,
                                                     const waveblas_sparse_matrix& a) const {
        return serves(a) && !session.capturing() ? waveblas_sparse_planned(a, native_.get()) : a;
    }

private:
    [[nodiscard]] bool serves(const waveblas_sparse_matrix& a) const;

    std::shared_ptr<waveblas_analysis> native_;
    waveblas_sparse_matrix subject_{};
    bool current_ = false;
};

}  // namespace waveblas::compat::rocsparse
