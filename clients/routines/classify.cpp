// Which kinds of special value a dense matrix holds

#include <map>

#include "harness/case.hpp"
#include "harness/flags/rng.hpp"
#include "harness/references/findings.hpp"

namespace waveblas::clients::signature::classify {
namespace {

/// By their slots in A. There is at most one of each kind, so that an element which is missed
/// changes the answer. The seed decides which there are, and where.
std::map<std::int64_t, Element> specials_of(const Case& call) {
    const DenseOperand& a = call.dense("a");
    std::map<std::int64_t, Element> specials;
    if (a.layout().elements() == 0) return specials;
    Rng rng(Random(call.parameters().seed).fork(-1));
    // A tail is the likeliest place to be missed.
    const auto index = [&](std::int64_t size) {
        return rng.one_in(2) ? size - 1 : rng.between(0, size - 1);
    };
    const Format& format = a.format();
    const Shape shape = a.layout().shape();
    const double subnormal = format.decode({.real = 1}).real();
    for (const double part : {-0.0, subnormal, -HUGE_VAL, std::nan("")}) {
        if (rng.one_in(2)) continue;
        const Value value = format.is_complex() && rng.one_in(2) ? Value(0, part) : Value(part, 0);
        const Position at{index(shape.rows), index(shape.cols), index(shape.members)};
        // The imaginary part of a Hermitian diagonal does not count.
        const bool is_real =
            call.structure("a").symmetry == Symmetry::hermitian && at.row == at.col;
        if (!a.layout().stores(at) || (is_real && value.imag() != 0)) continue;
        specials[a.layout().slot(at)] = format.encode(value);
    }
    return specials;
}

void plant_specials(Case& call) {
    const DenseOperand& a = call.dense("a");
    assign(a, [&, specials = specials_of(call)](Position at) {
        const auto special = specials.find(a.layout().slot(at));
        return special == specials.end() ? a.initial(at) : special->second;
    });
}

Mismatch reference(const Case& call, Snapshot& result) {
    std::uint32_t expected = 0;
    for (const auto& [slot, element] : specials_of(call))
        expected |= findings_of(call.dense("a").format(), element);
    return result.find_different([&](Position) { return integer_element(expected); });
}

const Registration registration({
    .name = "classify",
    .functions = batch_forms("classify"),
    .operands = {input("a", op_rows, op_cols) | with_op | with_triangle | with_symmetry |
                     with_unit_diagonal | any_storage,
                 findings("found")},
    .call = native<waveblas_classify>,
    .reference = reference,
    .smoke_cases = {{"classify",
                     [](std::int64_t scale) { return Parameters{.m = 70, .n = 300 * scale}; }}},
    .prepare = plant_specials,
});

}  // namespace
}  // namespace waveblas::clients::signature::classify
