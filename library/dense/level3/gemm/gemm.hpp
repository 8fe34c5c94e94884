#pragma once

#include "api/dispatch.hpp"
#include "api/scalar.hpp"
#include "api/views.hpp"

namespace waveblas {

class CallDescription;
class NullOperands;

/// `d = alpha * a * b + beta * c`, checked, with `d` column-major and not empty. `d` may be a
/// triangle. Without a product to form, `alpha` is a known zero.
struct GemmCall {
    Scalar alpha;
    waveblas_matrix a;
    waveblas_matrix b;
    Scalar beta;
    waveblas_matrix c;
    waveblas_matrix d;
};

DispatchTable<GemmCall> gemm_table();

/// For other routines. `d` has any layout, and the math mode is ignored.
void multiply_in_full_precision(Context& context, const GemmCall& call);

/// Marks a factor of that call as a *staircase* of whole squares, whose side is a power of two from
/// 32 on. A triangle then has all of the squares on its diagonal, and a symmetric or Hermitian
/// matrix none. Nothing else is read. The side is kept where a band has its two widths.
inline waveblas_matrix staircase(waveblas_matrix a, int step) {
    a.reserved[0] = int64_t{step} << 32 | step;
    return a;
}

/// The side of a staircase's squares, or 0 for a plain factor.
inline int step_of(const waveblas_matrix& factor) {
    return has_any(factor, triangle_flags) ? static_cast<int>(factor.reserved[0]) : 0;
}

inline bool has_staircase(const GemmCall& call) {
    return step_of(call.a) + step_of(call.b) > 0;
}

/// Marks a call whose `d` is symmetric as one that adds the product's transpose too.
inline GemmCall adding_transpose(GemmCall call) {
    call.d.reserved[0] = 1;
    return call;
}

inline bool adds_transpose(const GemmCall& call) {
    return is_mirrored(call.d) && call.d.reserved[0] != 0;
}

/// Whether the call has either mark. See gemm_runs.hpp.
inline bool has_runs(const GemmCall& call) {
    return has_staircase(call) || adds_transpose(call);
}

inline GemmCall transposed(const GemmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    return {alpha, waveblas_transposed(b), waveblas_transposed(a),
            beta,  waveblas_transposed(c), waveblas_transposed(d)};
}

inline GemmCall with_col_major_output(const GemmCall& call) {
    return is_col_major(call.d) ? call : transposed(call);
}

/// Checks that the shapes, types and batches of a product's views agree.
void check_agreement(const GemmCall& call);

/// These two are for a `d` that is not empty.
void allow_null_operands(NullOperands& nulls, GemmCall& call);
void check_product_data(const GemmCall& call);

/// The log record of a call with a column-major `d`, but for its structure and the math mode.
CallDescription describe_product(const Context& context, const char* routine, const GemmCall& call);

/// For factors of type `T`. A GPU loads a file's kernels together, so each type has a file.
template <class T>
void launch_gemm(Context& context, const GemmCall& call);

}  // namespace waveblas
