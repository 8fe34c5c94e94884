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
