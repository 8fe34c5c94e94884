#include "routines/common/routine.hpp"

#include <algorithm>
#include <utility>

namespace waveblas::clients {
namespace {

std::vector<Routine>& registered() {
    static std::vector<Routine> all;
    return all;
}

}  // namespace

Registration::Registration(Routine routine) {
    // The order of linking must not decide which case a property test's number stands for.
    const auto place = std::ranges::upper_bound(registered(), routine.family, {}, &Routine::family);
    registered().insert(place, std::move(routine));
}

const std::vector<Routine>& routines() {
    return registered();
}

}  // namespace waveblas::clients
