// The peers of the conversions.
#include <utility>

#include "bench/peers/cusparse.hpp"

namespace waveblas::clients {
namespace {

int narrow(std::int64_t size) {
    if (!std::in_range<int>(size)) throw NotSupported("a size does not fit in 32 bits");
    return static_cast<int>(size);
}

Call prepare_sparse_to_dense(const waveblas_sparse_matrix& from, const waveblas_matrix& to) {
    const auto convert = [handle = sparse_handle(), a = describe(from), b = describe(to)](
                             auto step, auto* buffer) {
        return step(handle.get(), a.get(), b.get(), CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer);
    };
    return with_buffer("cusparseSparseToDense", convert, cusparseSparseToDense_bufferSize,
                       cusparseSparseToDense);
}

Call prepare_dense_to_sparse(const waveblas_matrix& from, const waveblas_sparse_matrix& to) {
    const auto convert = [handle = sparse_handle(), a = describe(from), b = describe(to)](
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
    return with_buffer("cusparseCsr2cscEx2", convert, cusparseCsr2cscEx2_bufferSize,
                       cusparseCsr2cscEx2);
}

std::vector<Peer> sparse_to_dense(Case& /*subject*/, waveblas_sparse_matrix a, waveblas_matrix b) {
    return {{"cusparseSparseToDense", [=] { return prepare_sparse_to_dense(a, b); }}};
}

/// cuSPARSE's analysis is the counting, so it is the peer only of a call that counts.
std::vector<Peer> dense_to_sparse(Case& subject, waveblas_matrix a, waveblas_vector /*counts*/,
                                  waveblas_sparse_matrix b) {
    if (subject.parameters().counts == Counts::given) return {};
    return {{"cusparseDenseToSparse", [=] { return prepare_dense_to_sparse(a, b); }}};
}

std::vector<Peer> sparse_convert(Case& /*subject*/, waveblas_sparse_matrix a,
                                 waveblas_sparse_matrix b) {
    if (a.format != WAVEBLAS_CSR) {
        a = waveblas_sparse_transposed(a);
        b = waveblas_sparse_transposed(b);
    }
    if (a.format != WAVEBLAS_CSR || b.format != WAVEBLAS_CSC ||
        a.indexing.base != b.indexing.base || a.indexing.offset_type != WAVEBLAS_I32 ||
        b.indexing.offset_type != WAVEBLAS_I32) {
        return {};
    }
    return {{"cusparseCsr2cscEx2", [=] { return prepare_csr2csc(a, b); }}};
}

/// cuSPARSE's two functions have the same parameters.
std::vector<Peer> rows(Case& subject, waveblas_vector from, int base, waveblas_vector to) {
    if (from.type != WAVEBLAS_I32 || to.type != WAVEBLAS_I32) return {};
    const bool compresses = subject.routine().name == "indices_to_offsets";
    const char* name = compresses ? "cusparseXcoo2csr" : "cusparseXcsr2coo";
    const auto convert = compresses ? cusparseXcoo2csr : cusparseXcsr2coo;
    const auto prepare = [=, p = subject.parameters()]() -> Call {
        return [=, handle = sparse_handle()] {
            check(convert(handle.get(), writable<int>(from.data), narrow(p.entries), narrow(p.m),
                          writable<int>(to.data), cusparse_base(waveblas_indexing32(base))),
                  name);
        };
    };
    return {{name, prepare}};
}

}  // namespace

const PeerTable conversion_peers = {
    {"sparse_to_dense", with_arguments<sparse_to_dense>},
    {"dense_to_sparse", with_arguments<dense_to_sparse>},
    {"sparse_convert", with_arguments<sparse_convert>},
    {"indices_to_offsets", with_arguments<rows>},
    {"offsets_to_indices", with_arguments<rows>},
};

}  // namespace waveblas::clients
