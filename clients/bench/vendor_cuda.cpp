// cuBLAS and cuSPARSE. Their handles start on the null stream, with scalars on the host.
#include <cublas_v2.h>
#include <cusparse.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string_view>

#include "bench/vendor.hpp"
#include "common/format.hpp"
#include "common/runtime.hpp"

namespace waveblas::clients {
namespace {

void check(cublasStatus_t status, std::string_view what) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    const std::string message = fmt::format("{}: {}", what, cublasGetStatusString(status));
    if (status == CUBLAS_STATUS_NOT_SUPPORTED) throw NotSupported(message);
    throw std::runtime_error(message);
}

void check(cusparseStatus_t status, std::string_view what) {
    if (status == CUSPARSE_STATUS_SUCCESS) return;
    const std::string message = fmt::format("{}: {}", what, cusparseGetErrorString(status));
    if (status == CUSPARSE_STATUS_NOT_SUPPORTED) throw NotSupported(message);
    throw std::runtime_error(message);
}

// Handles and descriptors are shared pointers, so that a Call can own them.

std::shared_ptr<cublasContext> blas_handle() {
    cublasHandle_t handle = nullptr;
    check(cublasCreate(&handle), "cublasCreate");
    return {handle, cublasDestroy};
}

std::shared_ptr<cusparseContext> sparse_handle() {
    cusparseHandle_t handle = nullptr;
    check(cusparseCreate(&handle), "cusparseCreate");
    return {handle, cusparseDestroy};
}

cudaDataType data_type(std::int32_t type) {
    switch (type) {
        case WAVEBLAS_I8: return CUDA_R_8I;
        case WAVEBLAS_F16: return CUDA_R_16F;
        case WAVEBLAS_BF16: return CUDA_R_16BF;
        case WAVEBLAS_F32: return CUDA_R_32F;
        case WAVEBLAS_F64: return CUDA_R_64F;
        case WAVEBLAS_C32: return CUDA_C_32F;
        case WAVEBLAS_C64: return CUDA_C_64F;
        default: throw NotSupported("no routine takes this type");
    }
}

cusparseIndexType_t index_type(std::int32_t type) {
    return type == WAVEBLAS_I32 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;
}

cusparseIndexBase_t index_base(const waveblas_indexing& indexing) {
    return indexing.base == 0 ? CUSPARSE_INDEX_BASE_ZERO : CUSPARSE_INDEX_BASE_ONE;
}

template <class View>
waveblas_type type_of(const View& view) {
    return static_cast<waveblas_type>(view.type);
}

template <class View>
bool is_conjugated(const View& view) {
    return (view.flags & WAVEBLAS_CONJUGATE) != 0 && format_of(type_of(view)).is_complex();
}

bool is_col_major(const waveblas_matrix& a) {
    return a.row_stride == 1 && a.col_stride >= a.rows;
}

std::int64_t leading_dimension(const waveblas_matrix& a) {
    return is_col_major(a) ? a.col_stride : a.row_stride;
}

template <class T = void>
T* writable(const void* data) {
    return static_cast<T*>(const_cast<void*>(data));
}

/// A copy of a host or device scalar, converted to `type`.
class HostScalar {
public:
    HostScalar(const waveblas_scalar& scalar, waveblas_type type) {
        const Format from = format_of(type_of(scalar));
        const Format to = format_of(type);
        check_hip(hipMemcpy(bytes_, scalar.value, from.bytes(), hipMemcpyDefault),
                  "reading a scalar");
        to.store(bytes_, 0, to.encode(from.decode(from.load(bytes_, 0))));
    }

    template <class T = void>
    const T* get() const {
        return reinterpret_cast<const T*>(bytes_);
    }

private:
    alignas(cuDoubleComplex) std::byte bytes_[sizeof(cuDoubleComplex)]{};
};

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

template <class Scalar, class Data, auto scal>
Peer typed_scal(const char* name, waveblas_type scalar_type, const ScalArguments& arguments) {
    return {name, [=]() -> Call {
                return [name, x = arguments.x, alpha = HostScalar(arguments.alpha, scalar_type),
                        handle = blas_handle()] {
                    check(scal(handle.get(), x.size, alpha.get<Scalar>(), writable<Data>(x.data),
                               x.increment),
                          name);
                };
            }};
}

Peer half_scal(const ScalArguments& arguments) {
    return {
        "cublasScalEx", [=]() -> Call {
            return [x = arguments.x, alpha = HostScalar(arguments.alpha, WAVEBLAS_F32),
                    handle = blas_handle()] {
                check(cublasScalEx_64(handle.get(), x.size, alpha.get(), CUDA_R_32F,
                                      writable(x.data), data_type(x.type), x.increment, CUDA_R_32F),
                      "cublasScalEx");
            };
        }};
}

std::vector<Peer> peers(const ScalArguments& call) {
    if (call.x.batch.kind != WAVEBLAS_BATCH_NONE) return {};
    const waveblas_type alpha = type_of(call.alpha);
    const bool is_mixed = alpha != type_of(call.x);
    switch (call.x.type) {
        case WAVEBLAS_F32:
            return {typed_scal<float, float, cublasSscal_64>("cublasSscal", alpha, call)};
        case WAVEBLAS_F64:
            return {typed_scal<double, double, cublasDscal_64>("cublasDscal", alpha, call)};
        case WAVEBLAS_C32:
            if (is_mixed)
                return {typed_scal<float, cuComplex, cublasCsscal_64>("cublasCsscal", alpha, call)};
            return {typed_scal<cuComplex, cuComplex, cublasCscal_64>("cublasCscal", alpha, call)};
        case WAVEBLAS_C64:
            if (is_mixed)
                return {typed_scal<double, cuDoubleComplex, cublasZdscal_64>("cublasZdscal", alpha,
                                                                             call)};
            return {typed_scal<cuDoubleComplex, cuDoubleComplex, cublasZscal_64>("cublasZscal",
                                                                                 alpha, call)};
        default: return {half_scal(call)};
    }
}

cublasOperation_t operation(const waveblas_matrix& a) {
    if (!is_col_major(a)) return is_conjugated(a) ? CUBLAS_OP_C : CUBLAS_OP_T;
    if (is_conjugated(a)) throw NotSupported("cuBLAS conjugates only when it transposes");
    return CUBLAS_OP_N;
}

template <class T, auto geam>
Peer typed_geam(const char* name, const GeamArguments& arguments) {
    return {name, [=]() -> Call {
                // A hidden operand is null. C in its place is the form that cuBLAS documents.
                const waveblas_matrix c = arguments.c;
                const waveblas_matrix a = arguments.a.data != nullptr ? arguments.a : c;
                const waveblas_matrix b = arguments.b.data != nullptr ? arguments.b : c;
                const HostScalar alpha(arguments.alpha, type_of(c));
                const HostScalar beta(arguments.beta, type_of(c));
                return [=, op_a = operation(a), op_b = operation(b), handle = blas_handle()] {
                    check(geam(handle.get(), op_a, op_b, c.rows, c.cols, alpha.get<T>(),
                               static_cast<const T*>(a.data), leading_dimension(a), beta.get<T>(),
                               static_cast<const T*>(b.data), leading_dimension(b),
                               writable<T>(c.data), c.col_stride),
                          name);
                };
            }};
}

std::vector<Peer> peers(const GeamArguments& call) {
    if (call.c.batch.kind != WAVEBLAS_BATCH_NONE) return {};
    switch (call.c.type) {
        case WAVEBLAS_F32: return {typed_geam<float, cublasSgeam_64>("cublasSgeam", call)};
        case WAVEBLAS_F64: return {typed_geam<double, cublasDgeam_64>("cublasDgeam", call)};
        case WAVEBLAS_C32: return {typed_geam<cuComplex, cublasCgeam_64>("cublasCgeam", call)};
        case WAVEBLAS_C64:
            return {typed_geam<cuDoubleComplex, cublasZgeam_64>("cublasZgeam", call)};
        default: return {};
    }
}

Call prepare_scatter(const ScatterArguments& call) {
    return [x = describe(call.x), y = describe(call.y), handle = sparse_handle()] {
        check(cusparseScatter(handle.get(), x.get(), y.get()), "cusparseScatter");
    };
}

std::vector<Peer> peers(const ScatterArguments& call) {
    if (call.y.increment != 1) return {};
    return {{"cusparseScatter", [=] { return prepare_scatter(call); }}};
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

std::vector<Peer> peers(const SparseToDenseArguments& call) {
    return {{"cusparseSparseToDense", [=] { return prepare_sparse_to_dense(call); }}};
}

}  // namespace

bool has_vendor() {
    return true;
}

std::vector<Peer> vendor_peers(const Arguments& arguments) {
    return std::visit([](const auto& call) { return peers(call); }, arguments);
}

}  // namespace waveblas::clients
