#include "routines/sparse_convert/case.hpp"

namespace waveblas::clients {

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

}  // namespace waveblas::clients
