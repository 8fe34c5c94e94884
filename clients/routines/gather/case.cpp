#include "routines/gather/case.hpp"

namespace waveblas::clients {

GatherCase::GatherCase(const GatherParameters& parameters)
    : vectors_(parameters.vectors, Access::write,
               parameters.zeroes ? Access::update : Access::read),
      arguments_{parameters.zeroes, vectors_.y().vector(), vectors_.x()} {}

double GatherCase::floor_bytes() const {
    return vectors_.bytes(arguments_.zeroes ? 2 : 1);
}

void GatherCase::reset_the_rest() {
    if (arguments_.zeroes) vectors_.y().reset();
}

Mismatch GatherCase::compare(Snapshot& result) const {
    Mismatch found = result.find_different(
        [&](Position at) { return vectors_.y().initial(vectors_.position(at.row)); });
    if (found || result.takes_expectations()) return found;
    return compare_y();
}

Mismatch GatherCase::compare_y() const {
    const auto initial = [&](Position at) { return vectors_.y().initial(at); };
    if (!arguments_.zeroes) return find_different("in y", vectors_.y(), initial);

    const auto entry_at = vectors_.entries_by_position().first;
    return find_different("in y", vectors_.y(), [&](Position at) {
        return entry_at[at.row] == IndexedOperands::no_entry ? initial(at) : Element{};
    });
}

}  // namespace waveblas::clients
