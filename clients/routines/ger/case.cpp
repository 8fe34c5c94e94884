#include "routines/ger/case.hpp"

#include "harness/references/reference.hpp"

namespace waveblas::clients {

GerCase::GerCase(const GerParameters& parameters)
    : op_x_(parameters.op_x),
      op_y_(parameters.op_y),
      alpha_(parameters.alpha, parameters.type),
      x_(parameters.type, {parameters.m, 1, parameters.batch_count}, parameters.x.as_column(),
         alpha_.input_access(parameters.null_if_hidden), Random(parameters.seed).fork(0)),
      y_(parameters.type, {parameters.n, 1, parameters.batch_count}, parameters.y.as_column(),
         alpha_.input_access(parameters.null_if_hidden), Random(parameters.seed).fork(1)),
      a_(parameters.type, {parameters.m, parameters.n, parameters.batch_count}, parameters.a,
         Access::update, Random(parameters.seed).fork(2)),
      arguments_{alpha_.view(), apply(op_x_, x_.vector()), apply(op_y_, y_.vector()), a_.matrix()} {
}

double GerCase::floor_bytes() const {
    return alpha_.is_zero() ? 0 : x_.vector_bytes() + y_.vector_bytes() + 2 * a_.bytes();
}

double GerCase::flops() const {
    return static_cast<double>(a_.layout().elements() * a_.format().product_flops());
}

Mismatch GerCase::compare(Snapshot& result) const {
    if (alpha_.is_zero()) return result.find_different([&](Position at) { return a_.initial(at); });

    const Tolerance tolerance(a_.format(), 3);
    return with_wide_type(a_.format().type, [&]<class Wide>() {
        const auto alpha = to<Wide>(alpha_.value());
        return result.find([&](Position at, Element element) {
            const auto x = initial<Wide>(x_, {at.row, 0, at.member}, op_x_);
            const auto y = initial<Wide>(y_, {at.col, 0, at.member}, op_y_);
            const auto a = initial<Wide>(a_, at);
            return tolerance.check(result, at, element, alpha * x * y + a,
                                   magnitude(alpha) * magnitude(x) * magnitude(y) + magnitude(a));
        });
    });
}

}  // namespace waveblas::clients
