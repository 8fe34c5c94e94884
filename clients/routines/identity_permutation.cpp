// p[i] = i

#include "harness/case.hpp"

namespace waveblas::clients::signature::identity_permutation {
namespace {

Mismatch reference(const Case& /*call*/, Snapshot& result) {
    return result.find_different([](Position at) { return integer_element(at.row); });
}

const Registration registration({
    .name = "identity_permutation",
    .family = "identity",
    .functions = {{"identity"}},
    .operands = {indices(output("p", n))},
    .call = native<waveblas_identity_permutation>,
    .reference = reference,
    .smoke_cases = {{"identity_permutation", long_vector}},
});

}  // namespace
}  // namespace waveblas::clients::signature::identity_permutation
