#include "routines/sparse_dot/case.hpp"

#include "harness/references/long_sum.hpp"
#include "harness/references/reference.hpp"

namespace waveblas::clients {

waveblas_type result_type_of(const SparseDotParameters& parameters) {
    const waveblas_type type = parameters.vectors.type;
    return parameters.result_type.value_or(type == WAVEBLAS_I8 ? WAVEBLAS_I32 : type);
}

SparseDotCase::SparseDotCase(const SparseDotParameters& parameters)
    : op_x_(parameters.op_x),
      op_y_(parameters.op_y),
      vectors_(parameters.vectors, Access::read, Access::read),
      result_(result_type_of(parameters), 1, parameters.result_kind,
              Random(parameters.vectors.seed).fork(3)),
      arguments_{vectors_.x(op_x_), apply(op_y_, vectors_.y().vector()), result_.view()} {}

double SparseDotCase::floor_bytes() const {
    return vectors_.bytes(1) + output().bytes();
}

double SparseDotCase::flops() const {
    return static_cast<double>(2 * vectors_.entries());
}

Mismatch SparseDotCase::compare(Snapshot& result) const {
    const Format& format = output().format();
    return with_wide_type(format.type, [&]<class Wide>() {
        const Sum<Wide> sum = fold(vectors_.entries(), [&](std::int64_t entry) {
            return Sum<Wide>::of_product(
                initial<Wide>(vectors_.values(), {.row = entry}, op_x_),
                initial<Wide>(vectors_.y(), vectors_.position(entry), op_y_));
        });
        // A double holds a sum of products of i8 exactly.
        if (format.is_integer()) {
            return result.find_different(
                [&](Position /*at*/) { return format.encode(static_cast<Value>(sum.value)); });
        }
        return Tolerance(format, sum_roundings(vectors_.entries()))
            .check(result, {}, result.get({}), sum.value, sum.scale());
    });
}

}  // namespace waveblas::clients
