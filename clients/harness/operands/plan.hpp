// The owner of a sparse matrix's plan.
#pragma once

#include <waveblas/waveblas.h>

#include <memory>

#include "harness/runtime.hpp"

namespace waveblas::clients {

class Plan {
public:
    /// A null plan.
    Plan() = default;

    /// Made on a handle of its own, since a plan serves any. Throws std::runtime_error.
    explicit Plan(const waveblas_sparse_matrix& a) {
        const Handle handle;
        waveblas_plan plan = nullptr;
        check_status(waveblas_create_spmv_plan(handle, a, &plan), handle);
        plan_.reset(plan);
    }

    /// Implicit, so that a Plan can be passed to the C API.
    operator waveblas_plan() const { return plan_.get(); }

private:
    struct Destroy {
        void operator()(waveblas_plan plan) const { waveblas_destroy_plan(plan); }
    };

    std::unique_ptr<waveblas_analysis, Destroy> plan_;
};

}  // namespace waveblas::clients
