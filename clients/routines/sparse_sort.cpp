// Sorts a sparse matrix in place. Only the first call after a reset has anything to do

#include "harness/flags/flag_reader.hpp"

namespace waveblas::clients::signature::sparse_sort {
namespace {

EntryList unsorted_entries(const Parameters& p) {
    const SparseOperand a(p.type, p.matrix, p.sparse, /*unread=*/false, Random(p.seed));
    EntryList unsorted = read_entries(a.view());
    if (p.numbered_values) {
        for (std::int64_t i = 0; StoredEntry & entry : unsorted) entry.value = integer_element(i++);
    }
    return unsorted;
}

Mismatch reference(const Case& call, Snapshot& result) {
    EntryList expected = unsorted_entries(call.parameters());
    sort_by_line_and_position(expected, call.parameters().sparse.format);
    return call.sparse_output().compare(result, expected);
}

const Registration registration({
    .name = "sparse_sort",
    .functions = format_forms("sort"),
    .operands = {sparse(update("a", m, n)) | may_be_null},
    .call = native<waveblas_sparse_sort>,
    .reference = reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32, WAVEBLAS_I64},
    .weight = 2,
    .smoke_cases = {{"sort_csr", long_rows<WAVEBLAS_CSR, true>},
                    {"sort_coo", long_rows<WAVEBLAS_COO, true>}},
    .read_flags = [](FlagReader& flags) { flags.parameters.sparse.shuffled = true; },
    .refill = [](Case& call) { call.sparse_output().assign(unsorted_entries(call.parameters())); },
});

}  // namespace
}  // namespace waveblas::clients::signature::sparse_sort
