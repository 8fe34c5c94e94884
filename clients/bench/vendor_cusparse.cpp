// The peers of the sparse routines.
#include <cusparse.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string_view>

#include "bench/vendor_cuda.hpp"

namespace waveblas::clients {
namespace {

void check(cusparseStatus_t status, std::string_view what) {
    if (status == CUSPARSE_STATUS_SUCCESS) return;
    const std::string message = fmt::format("{}: {}", what, cusparseGetErrorString(status));
    if (status == CUSPARSE_STATUS_NOT_SUPPORTED) throw NotSupported(message);
    throw std::runtime_error(message);
}

std::shared_ptr<cusparseContext> sparse_handle() {
    cusparseHandle_t handle = nullptr;
    check(cusparseCreate(&handle), "cusparseCreate");
    return {handle, cusparseDestroy};
}

cusparseIndexType_t index_type(std::int32_t type) {
    return type == WAVEBLAS_I32 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;
}

cusparseIndexBase_t index_base(const waveblas_indexing& indexing) {
    return indexing.base == 0 ? CUSPARSE_INDEX_BASE_ZERO : CUSPARSE_INDEX_BASE_ONE;
}

std::shared_ptr<cusparseDnMatDescr> describe(const waveblas_matrix& a) {
    cusparseDnMatDescr_t matrix = nullptr;
    check(cusparseCreateDnMat(&matrix, a.rows, a.cols, leading_dimension(a), writable(a.data),
                              data_type(a.type),
                              is_col_major(a) ? CUSPARSE_ORDER_COL : CUSPARSE_ORDER_ROW),
          "cusparseCreateDnMat");
    return {matrix, cusparseDestroyDnMat};
}

std::shared_ptr<cusparseSpMatDescr> describe(const waveblas_sparse_matrix& a) {
    const cusparseIndexType_t indices = index_type(a.indexing.index_type);
    cusparseSpMatDescr_t matrix = nullptr;
    if (a.format == WAVEBLAS_COO) {
        check(cusparseCreateCoo(&matrix, a.rows, a.cols, a.entries, writable(a.row_indices),
                                writable(a.col_indices), writable(a.values), indices,
                                index_base(a.indexing), data_type(a.type)),
              "cusparseCreateCoo");
    } else {
        const bool by_row = a.format == WAVEBLAS_CSR;
        const auto create = by_row ? cusparseCreateCsr : cusparseCreateCsc;
        check(create(&matrix, a.rows, a.cols, a.entries, writable(a.offsets),
                     writable(by_row ? a.col_indices : a.row_indices), writable(a.values),
                     index_type(a.indexing.offset_type), indices, index_base(a.indexing),
                     data_type(a.type)),
              by_row ? "cusparseCreateCsr" : "cusparseCreateCsc");
    }
    return {matrix, cusparseDestroySpMat};
}

std::shared_ptr<cusparseDnVecDescr> describe(const waveblas_vector& y) {
    cusparseDnVecDescr_t vector = nullptr;
    check(cusparseCreateDnVec(&vector, y.size, writable(y.data), data_type(y.type)),
          "cusparseCreateDnVec");
    return {vector, cusparseDestroyDnVec};
}

std::shared_ptr<cusparseSpVecDescr> describe(const waveblas_sparse_vector& x) {
    cusparseSpVecDescr_t vector = nullptr;
    check(cusparseCreateSpVec(&vector, x.size, x.entries, writable(x.indices), writable(x.values),
                              index_type(x.indexing.index_type), index_base(x.indexing),
                              data_type(x.type)),
          "cusparseCreateSpVec");
    return {vector, cusparseDestroySpVec};
}

/// Never null, which cuSPARSE may refuse even when it asked for no bytes.
std::shared_ptr<DeviceBuffer> scratch(size_t bytes) {
    return std::make_shared<DeviceBuffer>(std::max<std::int64_t>(bytes, 1));
}

Call prepare_scatter(const ScatterArguments& call) {
    return [x = describe(call.x), y = describe(call.y), handle = sparse_handle()] {
        check(cusparseScatter(handle.get(), x.get(), y.get()), "cusparseScatter");
    };
}

/// cuSPARSE has the sparse operand on the left, so it computes C' = B' A'. In rocSPARSE's
/// orientation that is a CSR matrix times a row-major one, which is cuSPARSE's best case.
Call prepare_spmm(const GemmiArguments& call, cusparseSpMMAlg_t algorithm) {
    const waveblas_type type = compute_type(type_of(call.c));
    const auto spmm = [handle = sparse_handle(), alpha = HostScalar(call.alpha, type),
                       sparse = describe(waveblas_sparse_transposed(call.b)),
                       dense = describe(waveblas_transposed(call.a)),
                       beta = HostScalar(call.beta, type),
                       result = describe(waveblas_transposed(call.c)), compute = data_type(type),
                       algorithm](auto step, auto* buffer) {
        return step(handle.get(), CUSPARSE_OPERATION_NON_TRANSPOSE,
                    CUSPARSE_OPERATION_NON_TRANSPOSE, alpha.get(), sparse.get(), dense.get(),
                    beta.get(), result.get(), compute, algorithm, buffer);
    };
    size_t bytes = 0;
    check(spmm(cusparseSpMM_bufferSize, &bytes), "cusparseSpMM_bufferSize");
    const auto buffer = scratch(bytes);
    // An algorithm that has nothing to prepare is still a peer.
    const cusparseStatus_t prepared = spmm(cusparseSpMM_preprocess, buffer->data());
    if (prepared != CUSPARSE_STATUS_NOT_SUPPORTED) check(prepared, "cusparseSpMM_preprocess");
    return [=] { check(spmm(cusparseSpMM, buffer->data()), "cusparseSpMM"); };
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

}  // namespace

std::vector<Peer> peers(const ScatterArguments& call) {
    if (call.y.increment != 1) return {};
    return {{"cusparseScatter", [=] { return prepare_scatter(call); }}};
}

std::vector<Peer> peers(const GemmiArguments& call) {
    if (is_conjugated(call.a) || is_conjugated(call.b)) return {};
    const auto peer = [&](const char* name, cusparseSpMMAlg_t algorithm) {
        return Peer{name, [call, algorithm] { return prepare_spmm(call, algorithm); }};
    };
    std::vector found = {peer("cusparseSpMM default", CUSPARSE_SPMM_ALG_DEFAULT),
                         peer("cusparseSpMM alg1", CUSPARSE_SPMM_CSR_ALG1),
                         peer("cusparseSpMM alg2", CUSPARSE_SPMM_CSR_ALG2)};
    const bool left_is_csr = call.b.format == WAVEBLAS_CSC;
    if (left_is_csr) found.push_back(peer("cusparseSpMM alg3", CUSPARSE_SPMM_CSR_ALG3));
    return found;
}

std::vector<Peer> peers(const SparseToDenseArguments& call) {
    return {{"cusparseSparseToDense", [=] { return prepare_sparse_to_dense(call); }}};
}

}  // namespace waveblas::clients
