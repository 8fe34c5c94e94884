// What geam's kernels share: the operands, and the arithmetic on one pack.
#pragma once

#include "api/views.hpp"
#include "dense/level3/geam/geam.hpp"
#include "device/forms.hpp"
#include "device/pack.hpp"

namespace waveblas {

/// Whether an input that will be read runs across the columns of a column-major output.
inline bool needs_transpose(const Scalar& scalar, const waveblas_matrix& input) {
    return !scalar.known_to_be(0) && !is_col_major(input);
}

template <class T, class Form = GeneralForm>
struct GeamInput {
    GeamInput(const Scalar& factor, const waveblas_matrix& input)
        : scalar(factor),
          view(input),
          conjugate(is_conjugated(input)),
          transposes(needs_transpose(factor, input)) {}

    typename Form::template Factor<T> scalar;
    typename Form::template View<T> view;
    bool conjugate;
    bool transposes;
};

template <class T, class Form = GeneralForm>
struct GeamOperands {
    using Int = typename Form::Int;

    explicit GeamOperands(const GeamCall& call)
        : a(call.alpha, call.a),
          b(call.beta, call.b),
          c(call.c),
          rows(static_cast<Int>(call.c.rows)),
          cols(static_cast<Int>(call.c.cols)),
          a_is_c(starts_at_output(call.a, call.c) && !is_conjugated(call.a)) {}

    GeamInput<T, Form> a;
    GeamInput<T, Form> b;
    typename Form::template View<T> c;
    Int rows;
    Int cols;
    bool a_is_c;  ///< If neither is transposed.
};

template <class T>
size_t staging_bytes(const GeamOperands<T>& operands, int staged_elements) {
    return (operands.b.transposes ? 2 : 1) * sizeof(T) * staged_elements;
}

template <class T>
class Combination {
public:
    template <class Form>
    __device__ explicit Combination(const GeamOperands<T, Form>& operands)
        : sum_{operands.a.scalar.load(), operands.b.scalar.load()},
          conjugate_a_(operands.a.conjugate),
          conjugate_b_(operands.b.conjugate) {}

    [[nodiscard]] __device__ bool reads_a() const { return sum_.has_first(); }
    [[nodiscard]] __device__ bool reads_b() const { return sum_.has_second(); }
    [[nodiscard]] __device__ bool is_just_a() const { return sum_.alpha.equals(1) && !reads_b(); }

    template <int Width>
    __device__ Pack<T, Width> operator()(const Pack<T, Width>& a, const Pack<T, Width>& b) const {
        return narrow_pack<T>(sum_(conjugate_pack_if(conjugate_a_, widen_pack(a)),
                                   conjugate_pack_if(conjugate_b_, widen_pack(b))));
    }

private:
    LinearCombination<Compute<T>> sum_;
    bool conjugate_a_;
    bool conjugate_b_;
};

}  // namespace waveblas
