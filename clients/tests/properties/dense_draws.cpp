#include "tests/properties/draws.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;
using enum Draft::Use;

/// -n, and the storage of x.
int64_t x_vector(Draft& draft, Draft::Use use) {
    const int64_t n = draft.large_size(draft.work());
    draft.set("-n", n);
    draft.vector('x', n, use);
    return n;
}

void scal(Draft& draft) {
    const waveblas_type type = draft.precision();
    const waveblas_type alpha_type = draft.any_of({type, compute_type(type), real_type(type)});
    draft.set(draft.function().is_ex ? "--a_type" : "--b_type", alpha_type);
    draft.scalar("alpha", alpha_type);
    x_vector(draft, output);
}

void axpy(Draft& draft) {
    const waveblas_type type = draft.precision();
    if (draft.function().is_ex) draft.set("--a_type", draft.type_or_wider(type));
    draft.scalar("alpha", type);
    draft.vector('y', x_vector(draft, input), output);
}

template <Draft::Use x_use>
void copy_or_swap(Draft& draft) {
    draft.precision({WAVEBLAS_I8, WAVEBLAS_I32, WAVEBLAS_I64});
    draft.vector('y', x_vector(draft, x_use), output);
}

void dot(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.set("--c_type", type == WAVEBLAS_F32 ? draft.any_of({WAVEBLAS_F32, WAVEBLAS_F64})
                                               : draft.type_or_wider(type));
    draft.result_place();
    draft.vector('y', x_vector(draft, input), input);
}

void norm(Draft& draft) {
    draft.set("--c_type", draft.type_or_wider(real_type(draft.precision())));
    draft.result_place();
    x_vector(draft, input);
}

void position(Draft& draft) {
    draft.precision();
    draft.set("--c_type", draft.any_of({WAVEBLAS_I32, WAVEBLAS_I64}));
    draft.result_place();
    x_vector(draft, input);
}

void gemv(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.set("--c_type", draft.type_or_wider(type));
    draft.scalar("alpha", type);
    draft.scalar("beta", type);
    const Shape stored = draft.dense_shape();
    const Shape applied = stored_shape(draft.op("--transposeA"), stored);
    draft.matrix('a', stored, input);
    draft.vector('x', applied.cols, input);
    draft.vector('y', applied.rows, output);
}

void ger(Draft& draft) {
    draft.scalar("alpha", draft.precision());
    const Shape shape = draft.dense_shape();
    draft.vector('x', shape.rows, input);
    draft.vector('y', shape.cols, input);
    draft.matrix('a', shape, output);
}

/// 'a' or 'b', unless it is C itself.
void input_matrix(Draft& draft, char operand, Shape applied, bool in_place) {
    const Op op = draft.op(operand == 'a' ? "--transposeA" : "--transposeB", !in_place);
    if (!in_place) draft.matrix(operand, stored_shape(op, applied), input);
}

void dgmm(Draft& draft) {
    draft.precision();
    const Shape shape = draft.dense_shape();
    const bool is_left = draft.one_in(2);
    draft.set("--side", is_left ? "L" : "R");
    draft.vector('x', is_left ? shape.rows : shape.cols, input);
    const bool in_place = draft.one_in(4);
    if (in_place) draft.set("--in_place", "A");
    input_matrix(draft, 'a', shape, in_place);
    draft.matrix('c', shape, output);
}

void geam(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.scalar("alpha", type);
    draft.scalar("beta", type);
    const Shape shape = draft.dense_shape();
    const std::string in_place = draft.one_in(4) ? draft.any_of({"A", "B", "AB"}) : "";
    if (!in_place.empty()) draft.set("--in_place", in_place);
    input_matrix(draft, 'a', shape, in_place.starts_with('A'));
    input_matrix(draft, 'b', shape, in_place.ends_with('B'));
    draft.matrix('c', shape, output);
}

}  // namespace

Draws dense_draws() {
    return {{"scal", scal},
            {"axpy", axpy},
            {"copy", copy_or_swap<input>},
            {"swap", copy_or_swap<output>},
            {"dot", dot},
            {"nrm2", norm},
            {"asum", norm},
            {"iamax", position},
            {"iamin", position},
            {"gemv", gemv},
            {"ger", ger},
            {"dgmm", dgmm},
            {"geam", geam}};
}

}  // namespace waveblas::clients
