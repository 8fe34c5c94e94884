#include "routines/sparse_sort/case.hpp"

namespace waveblas::clients {
namespace {

EntryList unsorted_entries(const SparseSortParameters& parameters) {
    const SparseOperand a(parameters.type, parameters.matrix, parameters.a, /*hidden=*/false,
                          Random(parameters.seed).fork(0));
    EntryList entries = read_entries(a.view());
    if (parameters.payload == Payload::identity_permutation) {
        for (std::int64_t i = 0; StoredEntry & entry : entries) entry.value = integer_element(i++);
    }
    return entries;
}

}  // namespace

SparseSortCase::SparseSortCase(const SparseSortParameters& parameters)
    : unsorted_(unsorted_entries(parameters)),
      a_(parameters.type, {parameters.matrix->rows, parameters.matrix->cols}, std::ssize(unsorted_),
         parameters.a, parameters.payload != Payload::none, Random(parameters.seed).fork(1)),
      arguments_{a_.view()} {
    a_.assign(unsorted_);
}

Mismatch SparseSortCase::compare(Snapshot& result) const {
    EntryList expected = unsorted_;
    sort_by_line_and_position(expected, arguments_.a.format);
    return a_.compare(result, expected);
}

void SparseSortCase::reset_the_rest() {
    a_.reset_the_rest();
    a_.assign(unsorted_);
}

}  // namespace waveblas::clients
