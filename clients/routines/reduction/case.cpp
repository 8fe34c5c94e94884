#include "routines/reduction/case.hpp"

#include <cmath>
#include <complex>

#include "harness/references/long_sum.hpp"
#include "harness/references/reference.hpp"

namespace waveblas::clients {
namespace {

bool is_batched(const VectorStorage& storage) {
    return storage.batch.kind != WAVEBLAS_BATCH_NONE;
}

std::int64_t result_count(const ReductionParameters& parameters) {
    const bool y_is_batched = parameters.reduction == Reduction::dot && is_batched(parameters.y);
    return is_batched(parameters.x) || y_is_batched ? parameters.batch_count : 1;
}

/// The first element with the largest key.
struct Leader {
    double key = -HUGE_VAL;
    std::int64_t position = -1;

    void operator+=(const Leader& later) {
        if (later.key > key) *this = later;
    }
};

}  // namespace

waveblas_type plain_result_type(Reduction reduction, waveblas_type type) {
    if (finds_position(reduction)) return WAVEBLAS_I64;
    return reduction == Reduction::dot ? type : real_type(type);
}

waveblas_status ReductionArguments::call(waveblas_handle handle) const {
    switch (reduction) {
        case Reduction::dot: return waveblas_dot(handle, x, y, result);
        case Reduction::nrm2: return waveblas_nrm2(handle, x, result);
        case Reduction::asum: return waveblas_asum(handle, x, result);
        case Reduction::iamax: return waveblas_iamax(handle, x, base, result);
        default: return waveblas_iamin(handle, x, base, result);
    }
}

ReductionCase::ReductionCase(const ReductionParameters& parameters)
    : op_x_(parameters.op_x),
      op_y_(parameters.op_y),
      x_(parameters.type, {parameters.n, 1, parameters.batch_count}, parameters.x.as_column(),
         Access::read, Random(parameters.seed).fork(0)),
      y_(parameters.type,
         parameters.reduction == Reduction::dot ? Shape{parameters.n, 1, parameters.batch_count}
                                                : Shape{0, 1, 0},
         parameters.y.as_column(), Access::read, Random(parameters.seed).fork(1)),
      result_(
          parameters.result_type.value_or(plain_result_type(parameters.reduction, parameters.type)),
          result_count(parameters), parameters.result_kind, Random(parameters.seed).fork(2)),
      arguments_{parameters.reduction, apply(op_x_, x_.vector()), apply(op_y_, y_.vector()),
                 parameters.base, result_.view()} {}

double ReductionCase::floor_bytes() const {
    return x_.vector_bytes() + y_.vector_bytes() + output().bytes();
}

double ReductionCase::flops() const {
    if (finds_position(arguments_.reduction)) return 0;
    const bool conjugation_counts = x_.format().is_complex() && conjugates(op_x_);
    const int per_element = arguments_.reduction == Reduction::asum
                                ? 2 * x_.format().parts
                                : x_.format().product_flops() + (conjugation_counts ? 1 : 0);
    return static_cast<double>(arguments_.x.size * output().layout().elements() * per_element);
}

Mismatch ReductionCase::compare(Snapshot& result) const {
    const auto find = [&](auto check) {
        return find_among_sums(output().layout().shape(), arguments_.x.size,
                               [&](Position at) { return (this->*check)(result, at.row); });
    };
    if (finds_position(arguments_.reduction)) return find(&ReductionCase::check_position);
    const waveblas_type type = output().format().type;
    if (arguments_.reduction == Reduction::dot) {
        return with_wide_type(type,
                              [&]<class Wide>() { return find(&ReductionCase::check_dot<Wide>); });
    }
    return type == WAVEBLAS_F64 ? find(&ReductionCase::check_norm<long double>)
                                : find(&ReductionCase::check_norm<double>);
}

template <class Wide>
Mismatch ReductionCase::check_dot(Snapshot& result, std::int64_t member) const {
    const Sum<Wide> sum = fold(arguments_.x.size, [&](std::int64_t i) {
        const Position at{.row = i, .member = member};
        return Sum<Wide>::of_product(initial<Wide>(x_, at, op_x_), initial<Wide>(y_, at, op_y_));
    });
    const Position at{.row = member};
    return Tolerance(output().format(), sum_roundings(arguments_.x.size))
        .check(result, at, result.get(at), sum.value, sum.scale());
}

template <class Wide>
Mismatch ReductionCase::check_norm(Snapshot& result, std::int64_t member) const {
    const bool is_euclidean = arguments_.reduction == Reduction::nrm2;
    const Wide sum = fold(arguments_.x.size, [&](std::int64_t i) {
        const auto x = initial<std::complex<Wide>>(x_, {.row = i, .member = member});
        if (is_euclidean) return x.real() * x.real() + x.imag() * x.imag();
        return std::abs(x.real()) + std::abs(x.imag());
    });
    const Wide norm = is_euclidean ? std::sqrt(sum) : sum;
    // nrm2 also squares, and takes a root.
    const std::int64_t roundings =
        sum_roundings(arguments_.x.size * x_.format().parts) + (is_euclidean ? 2 : 0);
    const Position at{.row = member};
    return Tolerance(output().format(), roundings)
        .check(result, at, result.get(at), norm, static_cast<double>(norm));
}

Mismatch ReductionCase::check_position(Snapshot& result, std::int64_t member) const {
    const double sign = arguments_.reduction == Reduction::iamax ? 1 : -1;
    const Leader leader = fold(arguments_.x.size, [&](std::int64_t i) {
        const double key = magnitude(initial<Value>(x_, {.row = i, .member = member}));
        // As in BLAS, the parts are added in their own precision, which decides what is a tie.
        return Leader{sign * (x_.format().type == WAVEBLAS_C32 ? static_cast<float>(key) : key), i};
    });
    const Position at{.row = member};
    const Element expected =
        output().format().encode(static_cast<double>(leader.position + arguments_.base));
    if (result.takes_expectations()) result.set(at, expected);
    if (result.get(at) == expected) return std::nullopt;
    return result.complaint(at, output().format().describe(expected));
}

}  // namespace waveblas::clients
