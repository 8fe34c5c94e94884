#include "routines/count_nonzeros/case.hpp"

namespace waveblas::clients {

CountNonzerosCase::CountNonzerosCase(const CountNonzerosParameters& parameters)
    : lines_as_(parameters.by_column ? WAVEBLAS_CSC : WAVEBLAS_CSR),
      a_(parameters.type, parameters.matrix, parameters.a, Random(parameters.seed).fork(0)),
      counts_(output_vector(parameters.count_type.value_or(WAVEBLAS_I32),
                            parameters.count_type ? a_.lines(lines_as_) : 0,
                            Random(parameters.seed).fork(1))),
      total_(parameters.total_type, 1, parameters.total_kind, Random(parameters.seed).fork(2)),
      arguments_{a_.dense().matrix(), counts_.vector(), total_.view()} {
    if (parameters.by_column) arguments_.a = waveblas_transposed(arguments_.a);
    if (!parameters.count_type) arguments_.counts.data = nullptr;
}

double CountNonzerosCase::floor_bytes() const {
    return a_.dense().bytes() + counts_.bytes() + output().bytes();
}

Mismatch CountNonzerosCase::compare(Snapshot& result) const {
    if (Mismatch found = find_different("counts", counts_, a_.counts(lines_as_))) return found;
    return result.find_different(
        [&](Position) { return integer_element(std::ssize(a_.nonzeros())); });
}

void CountNonzerosCase::reset_the_rest() {
    counts_.reset();
    total_.copy_from_column();
}

}  // namespace waveblas::clients
