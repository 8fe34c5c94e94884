// The peers of the conversions.
#include <utility>

#include "bench/peers/cusparse.hpp"

namespace waveblas::clients {
namespace {

int narrow(std::int64_t size) {
    if (!std::in_range<int>(size)) throw NotSupported("a size does not fit in 32 bits");
    return static_cast<int>(size);
}

Call prepare_sparse_to_dense(const SparseToDenseArguments& call) {
    const auto convert = [handle = sparse_handle(), a = describe(call.a), b = describe(call.b)](
                             auto step, auto* buffer) {
        return step(handle.get(), a.get(), b.get(), CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer);
    };
    size_t bytes = 0;
    check(convert(cusparseSparseToDense_bufferSize, &bytes), "cusparseSparseToDense_bufferSize");
    return [convert, buffer = scratch(bytes)] {
        check(convert(cusparseSparseToDense, buffer->data()), "cusparseSparseToDense");
    };
}

Call prepare_dense_to_sparse(const DenseToSparseArguments& call) {
    const auto convert = [handle = sparse_handle(), a = describe(call.a), b = describe(call.b)](
                             auto step, auto* buffer) {
        return step(handle.get(), a.get(), b.get(), CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer);
    };
    size_t bytes = 0;
    check(convert(cusparseDenseToSparse_bufferSize, &bytes), "cusparseDenseToSparse_bufferSize");
    return [convert, buffer = scratch(bytes)] {
        check(convert(cusparseDenseToSparse_analysis, buffer->data()),
              "cusparseDenseToSparse_analysis");
        check(convert(cusparseDenseToSparse_convert, buffer->data()),
              "cusparseDenseToSparse_convert");
    };
}

Call prepare_csr2csc(const waveblas_sparse_matrix& csr, const waveblas_sparse_matrix& csc) {
    const auto convert = [handle = sparse_handle(), csr, csc](auto step, auto* buffer) {
        return step(handle.get(), narrow(csr.rows), narrow(csr.cols), narrow(csr.entries),
                    csr.values, writable<int>(csr.offsets), writable<int>(csr.col_indices),
                    writable(csc.values), writable<int>(csc.offsets),
                    writable<int>(csc.row_indices), data_type(csc.type),
                    csc.values != nullptr ? CUSPARSE_ACTION_NUMERIC : CUSPARSE_ACTION_SYMBOLIC,
                    cusparse_base(csr.indexing), CUSPARSE_CSR2CSC_ALG1, buffer);
    };
    size_t bytes = 0;
    check(convert(cusparseCsr2cscEx2_bufferSize, &bytes), "cusparseCsr2cscEx2_bufferSize");
    return [convert, buffer = scratch(bytes)] {
        check(convert(cusparseCsr2cscEx2, buffer->data()), "cusparseCsr2cscEx2");
    };
}

/// The two functions have the same parameters.
Peer rows_peer(const char* name, decltype(&cusparseXcoo2csr) convert,
               const IndexVectorsArguments& call, const waveblas_vector& indices,
               const waveblas_vector& offsets) {
    const auto prepare = [=]() -> Call {
        return [=, handle = sparse_handle()] {
            check(convert(handle.get(), writable<int>(call.input.data), narrow(indices.size),
                          narrow(offsets.size - 1), writable<int>(call.output.data),
                          cusparse_base(waveblas_indexing32(call.base))),
                  name);
        };
    };
    return {name, prepare};
}

}  // namespace

std::vector<Peer> peers(const SparseToDenseArguments& call) {
    return {{"cusparseSparseToDense", [=] { return prepare_sparse_to_dense(call); }}};
}

/// cuSPARSE's analysis is the counting, so it is the peer only of a call that counts.
std::vector<Peer> peers(const DenseToSparseArguments& call) {
    if (!call.total && call.counts.data != nullptr) return {};
    return {{"cusparseDenseToSparse", [=] { return prepare_dense_to_sparse(call); }}};
}

std::vector<Peer> peers(const SparseConvertArguments& call) {
    const bool by_row = call.a.format == WAVEBLAS_CSR;
    const waveblas_sparse_matrix a = by_row ? call.a : waveblas_sparse_transposed(call.a);
    const waveblas_sparse_matrix b = by_row ? call.b : waveblas_sparse_transposed(call.b);
    if (a.format != WAVEBLAS_CSR || b.format != WAVEBLAS_CSC ||
        a.indexing.base != b.indexing.base || a.indexing.offset_type != WAVEBLAS_I32 ||
        b.indexing.offset_type != WAVEBLAS_I32) {
        return {};
    }
    return {{"cusparseCsr2cscEx2", [=] { return prepare_csr2csc(a, b); }}};
}

std::vector<Peer> peers(const IndexVectorsArguments& call) {
    if (call.input.type != WAVEBLAS_I32 || call.output.type != WAVEBLAS_I32) return {};
    switch (call.routine) {
        case IndexRoutine::indices_to_offsets:
            return {rows_peer("cusparseXcoo2csr", cusparseXcoo2csr, call, call.input, call.output)};
        case IndexRoutine::offsets_to_indices:
            return {rows_peer("cusparseXcsr2coo", cusparseXcsr2coo, call, call.output, call.input)};
        default: return {};
    }
}

}  // namespace waveblas::clients
