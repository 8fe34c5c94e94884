#include "routines/axpy/case.hpp"

#include "harness/references/reference.hpp"

namespace waveblas::clients {

AxpyCase::AxpyCase(const AxpyParameters& parameters)
    : op_x_(parameters.op_x),
      alpha_(parameters.alpha, parameters.type),
      x_(parameters.type, {parameters.n, 1, parameters.batch_count}, parameters.x.as_column(),
         alpha_.input_access(parameters.null_if_hidden), Random(parameters.seed).fork(0)),
      y_(parameters.type, {parameters.n, 1, parameters.batch_count}, parameters.y.as_column(),
         Access::update, Random(parameters.seed).fork(1)),
      arguments_{alpha_.view(), apply(op_x_, x_.vector()), y_.vector()} {}

double AxpyCase::floor_bytes() const {
    return alpha_.is_zero() ? 0 : x_.vector_bytes() + y_.vector_bytes(2);
}

double AxpyCase::flops() const {
    return static_cast<double>(y_.layout().elements() * y_.format().product_flops());
}

Mismatch AxpyCase::compare(Snapshot& result) const {
    if (alpha_.is_zero()) return result.find_different([&](Position at) { return y_.initial(at); });

    const Tolerance tolerance(y_.format(), 2);
    return with_wide_type(y_.format().type, [&]<class Wide>() {
        const auto alpha = to<Wide>(alpha_.value());
        return result.find([&](Position at, Element element) {
            const auto x = initial<Wide>(x_, at, op_x_);
            const auto y = initial<Wide>(y_, at);
            return tolerance.check(result, at, element, alpha * x + y,
                                   magnitude(alpha) * magnitude(x) + magnitude(y));
        });
    });
}

}  // namespace waveblas::clients
