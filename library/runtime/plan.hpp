// What every plan has. Each routine that makes plans derives its own kind.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>

struct waveblas_analysis {
    enum class Kind : uint8_t { spmv, solve, factor };

    waveblas_analysis(Kind of_kind, int of_device) : kind(of_kind), device(of_device) {}
    waveblas_analysis(const waveblas_analysis&) = delete;
    waveblas_analysis& operator=(const waveblas_analysis&) = delete;
    virtual ~waveblas_analysis() = default;

    Kind kind;
    int device;
};

namespace waveblas {

/// The matrix's plan, or null if it has none of this kind: a routine ignores another's plan.
template <class Plan>
const Plan* plan_of(const waveblas_sparse_matrix& a) {
    return a.plan != nullptr && a.plan->kind == Plan::own_kind ? static_cast<const Plan*>(a.plan)
                                                               : nullptr;
}

}  // namespace waveblas
