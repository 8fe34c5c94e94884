// values[e] = y[indices[e]] and then, for gather_zero, y[indices[e]] = 0

#include "harness/case.hpp"

namespace waveblas::clients::signature::gather {
namespace {

template <bool zeroes>
Mismatch reference(const Case& call, Snapshot& result) {
    const SparseIndices& x = call.indices();
    const DenseOperand& y = call.dense("y");
    Mismatch found =
        result.find_different([&](Position at) { return y.initial(x.position(at.row)); });
    if (found || result.takes_expectations()) return found;
    const auto entry_at = zeroes ? x.entries_by_position().first : HostVector<std::int64_t>();
    return find_different("in y", y, [&](Position at) {
        return zeroes && entry_at[at.row] != SparseIndices::no_entry ? Element{} : y.initial(at);
    });
}

const Registration plain({
    .name = "gather",
    .functions = {{"gthr"}, {"gather"}},
    .operands = {input("y", m).at_indices(1), sparse(output("x", m))},
    .call = native<waveblas_gather>,
    .reference = reference<false>,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32},
    .smoke_cases = {{"gather", shuffled_entries<500>}},
});

const Registration zeroing({
    .name = "gather_zero",
    .family = "gather",
    .functions = {{"gthrz"}},
    .operands = {update("y", m).at_indices(2), sparse(output("x", m)) | without_repeats},
    .call = native<waveblas_gather_zero>,
    .reference = reference<true>,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32},
    .smoke_cases = {{"gather_zero", shuffled_entries<500>}},
});

}  // namespace
}  // namespace waveblas::clients::signature::gather
