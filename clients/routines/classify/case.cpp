#include "routines/classify/case.hpp"

#include <cmath>

#include "harness/references/findings.hpp"

namespace waveblas::clients {
namespace {

/// At most one of each kind, so that an element which is missed changes the answer.
std::map<std::int64_t, Element> choose_specials(const DenseOperand& a, Random random) {
    std::map<std::int64_t, Element> specials;
    if (a.layout().elements() == 0) return specials;

    std::int64_t throws = 0;
    const auto coin = [&] { return random.below(2, throws++) == 0; };
    // A tail is the likeliest place to be missed.
    const auto index = [&](std::int64_t size) {
        return coin() ? size - 1 : random.below(size, throws++);
    };
    const Format& format = a.format();
    const Shape shape = a.layout().shape();
    const double subnormal = format.decode({.real = 1}).real();
    for (const double part : {-0.0, subnormal, -HUGE_VAL, std::nan("")}) {
        if (coin()) continue;
        const Value value = format.is_complex() && coin() ? Value(0, part) : Value(part, 0);
        const Position at{index(shape.rows), index(shape.cols), index(shape.members)};
        specials[a.layout().slot(at)] = format.encode(value);
    }
    return specials;
}

}  // namespace

ClassifyCase::ClassifyCase(const ClassifyParameters& parameters)
    : a_(parameters.type, {parameters.m, parameters.n, parameters.batch_count}, parameters.a,
         Access::read, Random(parameters.seed).fork(0)),
      specials_(choose_specials(a_, Random(parameters.seed).fork(1))),
      found_(WAVEBLAS_I32, 1, WAVEBLAS_RESULT_HOST, Random(parameters.seed).fork(2)),
      arguments_{apply(parameters.op_a, a_.matrix()),
                 static_cast<std::uint32_t*>(found_.view().data)} {
    assign(a_, [&](Position at) {
        const auto special = specials_.find(a_.layout().slot(at));
        return special == specials_.end() ? a_.initial(at) : special->second;
    });
}

Mismatch ClassifyCase::compare(Snapshot& result) const {
    std::uint32_t expected = 0;
    for (const auto& [slot, element] : specials_) expected |= findings_of(a_.format(), element);
    return result.find_different([&](Position) { return integer_element(expected); });
}

}  // namespace waveblas::clients
