#include "routines/scal/case.hpp"

#include "harness/references/reference.hpp"

namespace waveblas::clients {

ScalCase::ScalCase(const ScalParameters& parameters)
    : alpha_(parameters.alpha, parameters.type),
      x_(parameters.type, {parameters.n, 1, parameters.batch_count}, parameters.x.as_column(),
         Access::update, Random(parameters.seed)),
      arguments_{alpha_.view(), x_.vector()} {}

double ScalCase::floor_bytes() const {
    return x_.vector_bytes(2);
}

double ScalCase::flops() const {
    const int per_element = alpha_.is_complex() ? 6 : x_.format().parts;
    return static_cast<double>(x_.layout().elements() * per_element);
}

Mismatch ScalCase::compare(Snapshot& result) const {
    const Tolerance tolerance(x_.format(), 1);
    return with_wide_type(x_.format().type, [&]<class Wide>() {
        const auto alpha = to<Wide>(alpha_.value());
        return result.find([&](Position at, Element element) {
            const auto x = to<Wide>(x_.format().decode(x_.initial(at)));
            return tolerance.check(result, at, element, alpha * x, magnitude(alpha) * magnitude(x));
        });
    });
}

}  // namespace waveblas::clients
