// A cuSPARSE handle, descriptors of views, and failures as exceptions.
#pragma once

// Axpby, SpVV, the factorisations and bsrmv are deprecated, but have no successors.
#define DISABLE_CUSPARSE_DEPRECATED
#include <cusparse.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string_view>

#include "bench/peers/cuda.hpp"

namespace waveblas::clients {

inline void check(cusparseStatus_t status, std::string_view what) {
    if (status == CUSPARSE_STATUS_SUCCESS) return;
    const std::string message = fmt::format("{}: {}", what, cusparseGetErrorString(status));
    if (status == CUSPARSE_STATUS_NOT_SUPPORTED) throw NotSupported(message);
    throw std::runtime_error(message);
}

inline constexpr cusparseOperation_t as_stored = CUSPARSE_OPERATION_NON_TRANSPOSE;

/// Any object that takes no arguments to make.
template <class State>
std::shared_ptr<State> make_state(cusparseStatus_t (*create)(State**),
                                  cusparseStatus_t (*destroy)(State*)) {
    State* state = nullptr;
    check(create(&state), "creating an object of cuSPARSE");
    return {state, destroy};
}

inline std::shared_ptr<cusparseContext> sparse_handle() {
    return make_state(cusparseCreate, cusparseDestroy);
}

/// What the routines without descriptors take.
inline bool is_plain_csr(const waveblas_sparse_matrix& a) {
    return a.format == WAVEBLAS_CSR && a.indexing.offset_type == WAVEBLAS_I32 && !is_conjugated(a);
}

inline cusparseIndexType_t index_type(std::int32_t type) {
    return type == WAVEBLAS_I32 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;
}

inline cusparseIndexBase_t cusparse_base(const waveblas_indexing& indexing) {
    return indexing.base == 0 ? CUSPARSE_INDEX_BASE_ZERO : CUSPARSE_INDEX_BASE_ONE;
}

inline std::shared_ptr<cusparseDnMatDescr> describe(const waveblas_matrix& a) {
    cusparseDnMatDescr_t matrix = nullptr;
    check(cusparseCreateDnMat(&matrix, a.rows, a.cols, leading_dimension(a), writable(a.data),
                              data_type(a.type),
                              is_col_major(a) ? CUSPARSE_ORDER_COL : CUSPARSE_ORDER_ROW),
          "cusparseCreateDnMat");
    return {matrix, cusparseDestroyDnMat};
}

inline std::shared_ptr<cusparseSpMatDescr> describe(const waveblas_sparse_matrix& a) {
    if (is_padded(a.format)) throw NotSupported("no peer takes this format");
    const cusparseIndexType_t indices = index_type(a.indexing.index_type);
    cusparseSpMatDescr_t matrix = nullptr;
    if (a.format == WAVEBLAS_COO) {
        check(cusparseCreateCoo(&matrix, a.rows, a.cols, a.entries, writable(a.row_indices),
                                writable(a.col_indices), writable(a.values), indices,
                                cusparse_base(a.indexing), data_type(a.type)),
              "cusparseCreateCoo");
    } else {
        const bool by_row = a.format == WAVEBLAS_CSR;
        const auto create = by_row ? cusparseCreateCsr : cusparseCreateCsc;
        check(create(&matrix, a.rows, a.cols, a.entries, writable(a.offsets),
                     writable(by_row ? a.col_indices : a.row_indices), writable(a.values),
                     index_type(a.indexing.offset_type), indices, cusparse_base(a.indexing),
                     data_type(a.type)),
              by_row ? "cusparseCreateCsr" : "cusparseCreateCsc");
    }
    return {matrix, cusparseDestroySpMat};
}

inline std::shared_ptr<cusparseDnVecDescr> describe(const waveblas_vector& y) {
    cusparseDnVecDescr_t vector = nullptr;
    check(cusparseCreateDnVec(&vector, y.size, writable(y.data), data_type(y.type)),
          "cusparseCreateDnVec");
    return {vector, cusparseDestroyDnVec};
}

inline std::shared_ptr<cusparseSpVecDescr> describe(const waveblas_sparse_vector& x) {
    cusparseSpVecDescr_t vector = nullptr;
    check(cusparseCreateSpVec(&vector, x.size, x.entries, writable(x.indices), writable(x.values),
                              index_type(x.indexing.index_type), cusparse_base(x.indexing),
                              data_type(x.type)),
          "cusparseCreateSpVec");
    return {vector, cusparseDestroySpVec};
}

/// Never null, which cuSPARSE may refuse even when it asked for no bytes.
inline std::shared_ptr<DeviceBuffer> scratch(size_t bytes) {
    return std::make_shared<DeviceBuffer>(std::max<std::int64_t>(bytes, 1));
}

/// `call(step, buffer)` passes one list of arguments to either of a routine's two functions. This
/// asks `size` for the buffer, and returns the call of `compute`.
template <class Pass, class Size, class Compute>
Call with_buffer(const char* name, const Pass& call, Size size, Compute compute) {
    size_t bytes = 0;
    check(call(size, &bytes), fmt::format("{}_bufferSize", name));
    return [=, buffer = scratch(bytes)] { check(call(compute, buffer->data()), name); };
}

/// `product(step, buffer)` passes one list of arguments to each of a routine's three functions.
template <class Product, class Size, class Preprocess, class Compute>
Call prepare_product(const char* name, const Product& product, Size size, Preprocess preprocess,
                     Compute compute) {
    size_t bytes = 0;
    check(product(size, &bytes), fmt::format("{}_bufferSize", name));
    const auto buffer = scratch(bytes);
    // An algorithm that has nothing to prepare is still a peer.
    const cusparseStatus_t prepared = product(preprocess, buffer->data());
    if (prepared != CUSPARSE_STATUS_NOT_SUPPORTED)
        check(prepared, fmt::format("{}_preprocess", name));
    return [=] { check(product(compute, buffer->data()), name); };
}

}  // namespace waveblas::clients
