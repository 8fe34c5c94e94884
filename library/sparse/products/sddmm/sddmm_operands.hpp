// sddmm's operands as its kernels see them.
#pragma once

#include "device/coefficient.hpp"
#include "device/sparse_view.hpp"
#include "sparse/products/sddmm/sddmm.hpp"

namespace waveblas {

/// The rows of `a`, or the columns of `b`.
template <class T>
struct FactorLines {
    explicit FactorLines(const waveblas_matrix& a)
        : data(static_cast<const T*>(a.data)),
          line_stride(a.row_stride),
          step(a.col_stride),
          conjugates(is_conjugated(a)) {}

    [[nodiscard]] __device__ T at(int64_t line, int64_t k) const {
        return conjugate_if(conjugates,
                            platform::in_device_memory(data)[line * line_stride + k * step]);
    }

    const T* data;
    int64_t line_stride;
    int64_t step;
    bool conjugates;
};

template <class T>
struct Sampling {
    explicit Sampling(const SddmmCall& call)
        : c(call.c),
          a(call.a),
          b(waveblas_transposed(call.b)),
          alpha(call.a.cols > 0 ? call.alpha : Scalar{}),
          beta(call.beta),
          terms(call.a.cols) {}

    SparseView<T> c;
    FactorLines<T> a;
    FactorLines<T> b;
    ScalarArgument<T> alpha;
    ScalarArgument<T> beta;
    int64_t terms;
};

}  // namespace waveblas
