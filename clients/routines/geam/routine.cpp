#include "routines/common/routine.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "routines/common/parameters.hpp"
#include "routines/geam/case.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    const int64_t side = default_side(p.m || p.n || p.batch_count);
    const int64_t m = p.m.value_or(side);
    const int64_t n = p.n.value_or(side);
    const Op op_b = p.op_b.value_or(Op::none);
    const auto is_c = [&](InPlace input) {
        return p.in_place == input || p.in_place == InPlace::both;
    };
    if ((is_c(InPlace::a) && transposes(p.op_a)) || (is_c(InPlace::b) && transposes(op_b))) {
        throw std::invalid_argument("an input that is --in_place cannot be transposed");
    }

    const auto storage = [&](char operand, Op op, int64_t ld, Size stride) {
        const auto [rows, cols] = transposes(op) ? std::pair(n, m) : std::pair(m, n);
        MatrixStorage stored = matrix_storage(p, type, fmt::format("--ld{}", operand), ld, rows);
        const bool is_shared = operand != 'c' && stride == 0;
        if (!is_shared) {
            stored.batch = batching(p, fmt::format("--stride_{}", operand), stride,
                                    extent(rows, cols, stored.ld));
        }
        return stored;
    };
    const GeamParameters parameters{
        .type = type,
        .m = m,
        .n = n,
        .op_a = p.op_a,
        .op_b = op_b,
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type)),
        .beta = scalar(p, "beta", p.beta, default_beta, compute_type(type)),
        .a = storage('a', p.op_a, p.lda, p.stride_a),
        .b = storage('b', op_b, p.ldb, p.stride_b),
        .c = storage('c', Op::none, p.ldc, p.stride_c),
        .batch_count = batch_count(p),
        .in_place = p.in_place,
        .null_if_hidden = true,
        .seed = p.seed};
    return assemble<GeamCase>(p, parameters,
                              {{"transA", flag_name(p.op_a)},
                               {"transB", flag_name(op_b)},
                               {"M", text(m)},
                               {"N", text(n)},
                               {"alpha", text(parameters.alpha)},
                               {"lda", text(parameters.a.ld)},
                               {"beta", text(parameters.beta)},
                               {"ldb", text(parameters.b.ld)},
                               {"ldc", text(parameters.c.ld)}});
}

void draw(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.scalar("alpha", type);
    draft.scalar("beta", type);
    const Shape shape = draft.dense_shape();
    const std::string in_place = draft.one_in(4) ? draft.any_of({"A", "B", "AB"}) : "";
    if (!in_place.empty()) draft.set("--in_place", in_place);
    draft.input_matrix('a', shape, in_place.starts_with('A'));
    draft.input_matrix('b', shape, in_place.ends_with('B'));
    draft.matrix('c', shape, Role::output);
}

std::unique_ptr<Case> recipe(int64_t scale) {
    return std::make_unique<GeamCase>(GeamParameters{.m = 70,
                                                     .n = 33 * scale,
                                                     .op_a = Op::transpose,
                                                     .beta = on_device,
                                                     .in_place = InPlace::b});
}

const Registration geam({
    .family = "geam",
    .functions = batch_forms("geam"),
    .flags = {"--a_type", "-m", "-n", "--batch_count", "--alpha", "--alphai", "--beta", "--betai",
              "--transposeA", "--transposeB", "--lda", "--ldb", "--ldc", "--stride_a", "--stride_b",
              "--stride_c", "--in_place"},
    .build = build,
    .draw = draw,
    .turns = 4,
    .recipes = {{"geam", recipe}},
});

}  // namespace
}  // namespace waveblas::clients
