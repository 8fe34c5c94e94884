#include "routines/copy/case.hpp"

namespace waveblas::clients {

CopyCase::CopyCase(const CopyParameters& parameters)
    : x_(parameters.type, {parameters.n, 1, parameters.batch_count}, parameters.x.as_column(),
         parameters.swaps ? Access::update : Access::read, Random(parameters.seed).fork(0)),
      y_(parameters.type, {parameters.n, 1, parameters.batch_count}, parameters.y.as_column(),
         parameters.swaps ? Access::update : Access::write, Random(parameters.seed).fork(1)),
      arguments_{parameters.swaps, x_.vector(), y_.vector()} {}

double CopyCase::floor_bytes() const {
    const int passes = arguments_.swaps ? 2 : 1;
    return x_.vector_bytes(passes) + y_.vector_bytes(passes);
}

double CopyCase::flops() const {
    return 0;
}

void CopyCase::reset_the_rest() {
    if (arguments_.swaps) x_.reset();
}

Mismatch CopyCase::compare(Snapshot& result) const {
    Mismatch found = result.find_different([&](Position at) { return x_.initial(at); });
    if (found || !arguments_.swaps || result.takes_expectations()) return found;
    return find_different("in x", x_, [&](Position at) { return y_.initial(at); });
}

}  // namespace waveblas::clients
