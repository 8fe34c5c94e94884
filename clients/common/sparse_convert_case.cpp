#include "common/sparse_convert_case.hpp"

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

SparseConvertCase::SparseConvertCase(const SparseConvertParameters& parameters)
    : a_(parameters.type, parameters.matrix, parameters.a, /*hidden=*/false,
         Random(parameters.seed).fork(0)),
      b_(parameters.type, {a_.matrix().rows, a_.matrix().cols}, a_.matrix().entries(), parameters.b,
         !parameters.pattern_only, Random(parameters.seed).fork(1)),
      arguments_{a_.view(), b_.view()} {
    if (parameters.pattern_only) arguments_.a.values = nullptr;
}

double SparseConvertCase::floor_bytes() const {
    const waveblas_sparse_matrix& b = arguments_.b;
    const std::int64_t values = b.entries * format_of(static_cast<waveblas_type>(b.type)).bytes();
    return a_.bytes() + b_.bytes() - static_cast<double>(b.values == nullptr ? values : 0);
}

Mismatch SparseConvertCase::compare(Snapshot& result) const {
    EntryList expected = read_entries(a_.view());
    if (arguments_.b.format != WAVEBLAS_COO) sort_by_line(expected, arguments_.b.format);
    return b_.compare(result, expected);
}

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
