#include "routines/dense_to_sparse/case.hpp"

namespace waveblas::clients {

waveblas_status DenseToSparseArguments::call(waveblas_handle handle) const {
    if (total) {
        const waveblas_matrix lines = b.format == WAVEBLAS_CSC ? waveblas_transposed(a) : a;
        const waveblas_status status = waveblas_count_nonzeros(handle, lines, counts, *total);
        if (status != WAVEBLAS_SUCCESS) return status;
    }
    return waveblas_dense_to_sparse(handle, a, counts, b);
}

DenseToSparseCase::DenseToSparseCase(const DenseToSparseParameters& parameters)
    : a_(parameters.type, parameters.matrix, parameters.a, Random(parameters.seed).fork(0)),
      counts_(output_vector(parameters.b.offset_type, a_.lines(parameters.b.format),
                            Random(parameters.seed).fork(1))),
      total_(sizeof(std::int64_t)),
      b_(parameters.type, a_.dense().layout().shape(), std::ssize(a_.nonzeros()), parameters.b,
         /*has_values=*/true, Random(parameters.seed).fork(2)),
      arguments_{a_.dense().matrix(), counts_.vector(), b_.view(), std::nullopt} {
    switch (parameters.counts) {
        case Counts::given: assign(counts_, a_.counts(parameters.b.format)); break;
        case Counts::absent: arguments_.counts.data = nullptr; break;
        default: arguments_.total = waveblas_device_result(WAVEBLAS_I64, total_.data());
    }
    if (parameters.unknown_entries) arguments_.b.entries = WAVEBLAS_UNKNOWN_ENTRIES;
}

double DenseToSparseCase::floor_bytes() const {
    return (arguments_.total ? 2 : 1) * a_.dense().bytes() + b_.bytes();
}

Mismatch DenseToSparseCase::compare(Snapshot& result) const {
    EntryList expected = a_.nonzeros();
    sort_by_line(expected, arguments_.b.format);
    return b_.compare(result, expected);
}

}  // namespace waveblas::clients
