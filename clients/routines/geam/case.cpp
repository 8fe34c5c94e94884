#include "routines/geam/case.hpp"

#include "harness/references/reference.hpp"

namespace waveblas::clients {

GeamCase::GeamCase(const GeamParameters& parameters)
    : a_(make_term(parameters, InPlace::a)),
      b_(make_term(parameters, InPlace::b)),
      c_(parameters.type, {parameters.m, parameters.n, parameters.batch_count}, parameters.c,
         reads_c() ? Access::update : Access::write, Random(parameters.seed)),
      arguments_{a_.scalar.view(), apply(a_.op, matrix(a_).matrix()), b_.scalar.view(),
                 apply(b_.op, matrix(b_).matrix()), c_.matrix()} {}

GeamCase::Term GeamCase::make_term(const GeamParameters& parameters, InPlace which) {
    const bool is_a = which == InPlace::a;
    Term term{.scalar = {is_a ? parameters.alpha : parameters.beta, parameters.type},
              .op = is_a ? parameters.op_a : parameters.op_b,
              .matrix = std::nullopt};
    if (parameters.in_place == which || parameters.in_place == InPlace::both) return term;

    const Shape shape = stored_shape(term.op, {parameters.m, parameters.n, parameters.batch_count});
    term.matrix.emplace(parameters.type, shape, is_a ? parameters.a : parameters.b,
                        term.scalar.input_access(parameters.null_if_hidden),
                        Random(parameters.seed).fork(is_a ? 0 : 1));
    return term;
}

bool GeamCase::reads_c() const {
    return (!a_.matrix && !a_.scalar.is_zero()) || (!b_.matrix && !b_.scalar.is_zero());
}

double GeamCase::floor_bytes() const {
    double bytes = c_.bytes() * (reads_c() ? 2 : 1);
    for (const Term* term : {&a_, &b_}) {
        if (term->matrix && !term->scalar.is_zero()) bytes += term->matrix->bytes();
    }
    return bytes;
}

double GeamCase::flops() const {
    return static_cast<double>(c_.layout().elements() * (c_.format().is_complex() ? 14 : 3));
}

Mismatch GeamCase::compare(Snapshot& result) const {
    const Tolerance tolerance(c_.format(), 2);
    return with_wide_type(c_.format().type, [&]<class Wide>() {
        return result.find([&](Position at, Element element) {
            Wide sum{};
            double scale = 0;
            for (const Term* term : {&a_, &b_}) {
                if (term->scalar.is_zero()) continue;
                const Element stored = matrix(*term).initial(stored_position(term->op, at));
                const auto scalar = to<Wide>(term->scalar.value());
                const auto value = to<Wide>(c_.format().decode(stored), term->op);
                sum += scalar * value;
                scale += magnitude(scalar) * magnitude(value);
            }
            return tolerance.check(result, at, element, sum, scale);
        });
    });
}

}  // namespace waveblas::clients
