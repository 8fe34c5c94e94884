// gemv's operands as its kernels see them, and how sums become part of `y`.
#pragma once

#include "dense/level2/gemv/gemv.hpp"
#include "device/forms.hpp"

namespace waveblas {

/// A single row is read along its length, whichever layout it claims.
inline bool is_by_columns(const waveblas_matrix& a) {
    return a.row_stride == 1 && a.rows > 1;
}

/// An *output* is a `Run` of neighbouring rows of `y` in each of a few `Places`. Those lie far
/// apart, so that neighbouring outputs have neighbouring rows.
template <class T, class Y, int Places, int Run = 1, class Form = GeneralForm>
struct GemvOperands {
    using Sum = Pack<Compute<T>, Places * Run>;

    GemvOperands(const GemvCall& call, int64_t outputs)
        : alpha(call.alpha),
          beta(call.beta),
          a(call.a),
          x(as_column(call.x)),
          y(as_column(call.y)),
          rows(call.a.rows),
          cols(call.a.cols),
          outputs_per_member(outputs),
          // conj(a) * x = conj(a * conj(x)), which keeps conjugation off the larger operand.
          conjugate_x(is_conjugated(call.a) != is_conjugated(call.x)),
          conjugate_sums(is_conjugated(call.a)) {}

    /// The rows from one place to the next.
    [[nodiscard]] __device__ int64_t spacing() const { return outputs_per_member.divisor() * Run; }

    /// For the output with this `index` in its member.
    [[nodiscard]] __device__ bool has_place(int64_t index, int place) const {
        return place == 0 || index * Run + place * spacing() < rows;
    }

    __device__ void finish(int64_t output, const Sum& sum) const {
        const auto own = outputs_per_member.divide(output);
        Y* const first = y.at(own.quotient, own.remainder * Run, 0);
        const auto has = [&](int i) { return has_place(own.remainder, i / Run); };
        const auto out = [&](int i) -> Y& {
            return first[(i / Run * spacing() + i % Run) * y.row_stride];
        };
        const LinearCombination<Compute<T>> combine{alpha.load(), beta.load()};
        if (!combine.has_first() && combine.beta.equals(1)) return;
        const Sum old = make_pack<Places * Run>(
            [&](int i) { return widen(combine.has_second() && has(i) ? out(i) : Y{}); });
        const Sum result = combine(conjugate_pack_if(conjugate_sums, sum), old);
#pragma unroll
        for (int i = 0; i < Places * Run; ++i) {
            if (has(i)) out(i) = narrow<Y>(result[i]);
        }
    }

    typename Form::template Factor<Y> alpha;
    typename Form::template Factor<Y> beta;
    typename Form::template View<T> a;
    typename Form::template View<T> x;
    typename Form::template View<Y> y;
    int64_t rows;
    int64_t cols;
    typename Form::MemberExtent outputs_per_member;
    bool conjugate_x;
    bool conjugate_sums;
};

}  // namespace waveblas
