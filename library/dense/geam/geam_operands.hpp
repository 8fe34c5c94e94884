// What geam's three kernels share: the operands, and the arithmetic on one element.
#pragma once

#include "core/views.hpp"
#include "dense/geam/geam.hpp"
#include "device/coefficient.hpp"
#include "device/dense_view.hpp"
#include "device/pack.hpp"

namespace waveblas {

/// Whether an input that will be read runs across the columns of a column-major output.
inline bool is_crossed(const Scalar& scalar, const waveblas_matrix& input) {
    return !scalar.known_to_be(0) && !is_col_major(input);
}

template <class T>
struct GeamInput {
    GeamInput(const Scalar& factor, const waveblas_matrix& input)
        : scalar(factor),
          view(input),
          conjugate(is_conjugated(input)),
          crossed(is_crossed(factor, input)) {}

    ScalarArgument<T> scalar;
    DenseView<T> view;
    bool conjugate;
    bool crossed;
};

template <class T>
struct GeamOperands {
    explicit GeamOperands(const GeamCall& call)
        : a(call.alpha, call.a),
          b(call.beta, call.b),
          c(call.c),
          rows(call.c.rows),
          cols(call.c.cols) {}

    GeamInput<T> a;
    GeamInput<T> b;
    DenseView<T> c;
    int64_t rows;
    int64_t cols;
};

/// `alpha * a + beta * b`, in which a zero scalar drops its term.
template <class T>
class Combination {
public:
    __device__ explicit Combination(const GeamOperands<T>& operands)
        : alpha_(operands.a.scalar.load()),
          beta_(operands.b.scalar.load()),
          conjugate_a_(operands.a.conjugate),
          conjugate_b_(operands.b.conjugate) {}

    [[nodiscard]] __device__ bool reads_a() const { return !alpha_.equals(0); }
    [[nodiscard]] __device__ bool reads_b() const { return !beta_.equals(0); }

    __device__ T operator()(T a, T b) const {
        const Compute<T> first = alpha_ * conjugate_if(conjugate_a_, widen(a));
        const Compute<T> second = beta_ * conjugate_if(conjugate_b_, widen(b));
        if (reads_a()) return narrow<T>(reads_b() ? first + second : first);
        return narrow<T>(reads_b() ? second : Compute<T>{});
    }

    __device__ Pack<T> operator()(Pack<T> a, Pack<T> b) const {
#pragma unroll
        for (int i = 0; i < pack_width<T>; ++i) a[i] = (*this)(a[i], b[i]);
        return a;
    }

private:
    Coefficient<Compute<T>> alpha_;
    Coefficient<Compute<T>> beta_;
    bool conjugate_a_;
    bool conjugate_b_;
};

}  // namespace waveblas
