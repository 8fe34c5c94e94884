#include "routines/dgmm/case.hpp"

#include "harness/references/reference.hpp"

namespace waveblas::clients {
namespace {

std::optional<DenseOperand> separate_input(const DgmmParameters& parameters) {
    if (parameters.in_place) return std::nullopt;
    return DenseOperand(
        parameters.type,
        stored_shape(parameters.op_a, {parameters.m, parameters.n, parameters.batch_count}),
        parameters.a, Access::read, Random(parameters.seed).fork(1));
}

}  // namespace

DgmmCase::DgmmCase(const DgmmParameters& parameters)
    : turn_(parameters.side == Side::left ? Op::none : Op::transpose),
      op_x_(parameters.op_x),
      op_a_(parameters.op_a),
      x_(parameters.type,
         {parameters.side == Side::left ? parameters.m : parameters.n, 1, parameters.batch_count},
         parameters.x.as_column(), Access::read, Random(parameters.seed).fork(0)),
      a_(separate_input(parameters)),
      c_(parameters.type, {parameters.m, parameters.n, parameters.batch_count}, parameters.c,
         parameters.in_place ? Access::update : Access::write, Random(parameters.seed).fork(2)),
      arguments_{apply(op_x_, x_.vector()), apply(turn_, apply(op_a_, a().matrix())),
                 apply(turn_, c_.matrix())} {}

double DgmmCase::floor_bytes() const {
    return x_.vector_bytes() + a().bytes() + c_.bytes();
}

double DgmmCase::flops() const {
    return static_cast<double>(c_.layout().elements() * (c_.format().is_complex() ? 6 : 1));
}

Mismatch DgmmCase::compare(Snapshot& result) const {
    const Tolerance tolerance(c_.format(), 1);
    return with_wide_type(c_.format().type, [&]<class Wide>() {
        return result.find([&](Position at, Element element) {
            const std::int64_t line = stored_position(turn_, at).row;
            const auto factor = initial<Wide>(x_, {line, 0, at.member}, op_x_);
            const auto value = initial<Wide>(a(), at, op_a_);
            return tolerance.check(result, at, element, factor * value,
                                   magnitude(factor) * magnitude(value));
        });
    });
}

}  // namespace waveblas::clients
