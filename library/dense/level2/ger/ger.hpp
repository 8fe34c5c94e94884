#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"
#include "api/views.hpp"

namespace waveblas {

/// `a = alpha * x * transpose(y) + a`, checked and not empty.
struct GerCall {
    Scalar alpha;
    waveblas_vector x;
    waveblas_vector y;
    waveblas_matrix a;
    bool adds_mirror_image = false;  ///< Of the product, for a symmetric or Hermitian `a`.
};

inline GerCall with_col_major_a(const GerCall& call) {
    const auto& [alpha, x, y, a, adds_mirror_image] = call;
    return is_col_major(a) ? call : GerCall{alpha, y, x, as_stored(a), adds_mirror_image};
}

DispatchTable<GerCall> ger_table();

}  // namespace waveblas
