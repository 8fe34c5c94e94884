// spmv's operands as its kernels see them.
#pragma once

#include "core/views.hpp"
#include "device/coefficient.hpp"
#include "device/sparse_view.hpp"
#include "sparse/spmv/spmv.hpp"

namespace waveblas {

/// The output, and how sums become part of it.
template <class Y>
struct SpmvOutput {
    using Sum = Compute<Y>;

    explicit SpmvOutput(const SpmvCall& call)
        : alpha(call.alpha),
          beta(call.beta),
          data(static_cast<Y*>(const_cast<void*>(call.c.data))),
          increment(call.c.row_stride),
          column_stride(call.c.col_stride) {}

    [[nodiscard]] __device__ LinearCombination<Sum> combination() const {
        return {alpha.load(), beta.load()};
    }

    [[nodiscard]] __device__ Y* at(int64_t row, int64_t column) const {
        return platform::in_device_memory(data) + (row * increment + column * column_stride);
    }

    /// `*y = alpha * sum + beta * *y`.
    __device__ static void store(const LinearCombination<Sum>& combine, Sum sum, Y* y) {
        const Sum old = combine.has_second() ? widen(*y) : Sum{};
        *y = narrow<Y>(combine(single(sum), single(old))[0]);
    }

    ScalarArgument<Y> alpha;
    ScalarArgument<Y> beta;
    Y* data;
    int64_t increment;
    int64_t column_stride;
};

/// The values of `a`, the indices that pair them with elements of `x` or `y`, and `x`.
template <class A, class X, class Sum>
struct SpmvInput {
    using Value = A;
    using Element = X;

    SpmvInput(const waveblas_sparse_matrix& lines, const waveblas_matrix& b)
        : values(static_cast<const A*>(lines.values)),
          positions(lines.col_indices, lines.indexing.index_type, lines.indexing.base),
          x(static_cast<const X*>(b.data)),
          increment(b.row_stride),
          column_stride(b.col_stride),
          is_narrow(b.rows < INT32_MAX && std::abs(b.row_stride) <= int64_t{INT32_MAX / sizeof(X)}),
          conjugate_values(is_conjugated(lines)),
          conjugate_x(is_conjugated(b)) {}

    [[nodiscard]] __device__ const X* column_of_x(int64_t column) const {
        return platform::in_device_memory(x) + column * column_stride;
    }

    [[nodiscard]] __device__ Sum product(A value, X element) const {
        return conjugate_if(conjugate_values, promote<Sum>(value)) *
               conjugate_if(conjugate_x, promote<Sum>(element));
    }

    const A* values;
    IndexArray positions;
    const X* x;
    int64_t increment;
    int64_t column_stride;
    bool is_narrow;  ///< Whether a position in `x`, and its increment in bytes, each fit an int.
    bool conjugate_values;
    bool conjugate_x;
};

}  // namespace waveblas
