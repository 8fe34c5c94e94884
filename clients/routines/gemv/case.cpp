#include "routines/gemv/case.hpp"

#include "harness/references/long_sum.hpp"
#include "harness/references/reference.hpp"

namespace waveblas::clients {

GemvCase::GemvCase(const GemvParameters& parameters)
    : op_a_(parameters.op_a),
      op_x_(parameters.op_x),
      shape_(stored_shape(op_a_, {parameters.m, parameters.n})),
      alpha_(parameters.alpha, parameters.y_type.value_or(parameters.type)),
      beta_(parameters.beta, parameters.y_type.value_or(parameters.type)),
      a_(parameters.type, {parameters.m, parameters.n, parameters.batch_count}, parameters.a,
         alpha_.input_access(parameters.null_if_hidden), Random(parameters.seed).fork(0)),
      x_(parameters.type, {shape_.cols, 1, parameters.batch_count}, parameters.x.as_column(),
         alpha_.input_access(parameters.null_if_hidden), Random(parameters.seed).fork(1)),
      y_(parameters.y_type.value_or(parameters.type), {shape_.rows, 1, parameters.batch_count},
         parameters.y.as_column(), beta_.is_zero() ? Access::write : Access::update,
         Random(parameters.seed).fork(2)),
      arguments_{alpha_.view(), apply(op_a_, a_.matrix()), apply(op_x_, x_.vector()), beta_.view(),
                 y_.vector()} {}

double GemvCase::floor_bytes() const {
    return (alpha_.is_zero() ? 0 : a_.bytes() + x_.vector_bytes()) +
           y_.vector_bytes(beta_.is_zero() ? 1 : 2);
}

double GemvCase::flops() const {
    const Format& format = y_.format();
    const std::int64_t per_row =
        shape_.cols * format.product_flops() + (format.is_complex() ? 6 : 2);
    return static_cast<double>(per_row) * static_cast<double>(y_.layout().elements());
}

Mismatch GemvCase::compare(Snapshot& result) const {
    const std::int64_t length = alpha_.is_zero() ? 0 : shape_.cols;
    const Tolerance tolerance(y_.format(), sum_roundings(length) + 2);
    return with_wide_type(y_.format().type, [&]<class Wide>() {
        const auto alpha = to<Wide>(alpha_.value());
        const auto beta = to<Wide>(beta_.value());
        return find_among_sums(y_.layout().shape(), length, [&](Position at) {
            const Sum<Wide> sum = fold(length, [&](std::int64_t col) {
                return Sum<Wide>::of_product(initial<Wide>(a_, {at.row, col, at.member}, op_a_),
                                             initial<Wide>(x_, {col, 0, at.member}, op_x_));
            });
            const Wide old = beta_.is_zero() ? Wide{} : initial<Wide>(y_, at);
            const double scale = magnitude(alpha) * sum.scale() + magnitude(beta) * magnitude(old);
            return tolerance.check(result, at, result.get(at), alpha * sum.value + beta * old,
                                   scale);
        });
    });
}

}  // namespace waveblas::clients
