// The peer of gemm: cublasGemmEx and its batched forms, with their own choice of kernel.
#include <utility>

#include "bench/peers/cublas.hpp"
#include "call_tables/pointer.hpp"

namespace waveblas::clients {
namespace {

/// Four times what NVIDIA recommends for Hopper.
constexpr std::int64_t workspace_bytes = 128 << 20;

cublasComputeType_t computing(const Parameters& p) {
    if (p.type == WAVEBLAS_I8) return CUBLAS_COMPUTE_32I;
    if (real_type(p.type) == WAVEBLAS_F64) return CUBLAS_COMPUTE_64F;
    const bool has_tf32 = p.type == WAVEBLAS_F32 && p.math_mode == WAVEBLAS_MATH_TF32;
    return has_tf32 ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F;
}

/// `enqueue` takes a handle that has a workspace, and that joins split sums in the compute type.
template <class Enqueue>
Peer tuned_peer(const char* name, Enqueue enqueue) {
    const auto prepare = [=]() -> Call {
        const auto workspace = std::make_shared<DeviceBuffer>(workspace_bytes);
        const auto handle = blas_handle(/*scalars_on_device=*/false);
        check(cublasSetWorkspace(handle.get(), workspace->data(), workspace_bytes),
              "cublasSetWorkspace");
        check(cublasSetMathMode(handle.get(), CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION),
              "cublasSetMathMode");
        return [name, enqueue, workspace, handle] { check(enqueue(handle.get()), name); };
    };
    return {name, prepare};
}

}  // namespace

std::vector<Peer> gemm_peers(Case& subject, waveblas_scalar alpha, waveblas_matrix a,
                             waveblas_matrix b, waveblas_scalar beta, waveblas_matrix c,
                             waveblas_matrix d) {
    const Parameters& p = subject.parameters();
    if (p.mirrored_factor || !subject.structure("d").is_plain())
        return structured_gemm_peers(subject, alpha, a, b, beta, c, d);
    if (!is_col_major(d)) {
        a = waveblas_transposed(std::exchange(b, waveblas_transposed(a)));
        d = waveblas_transposed(d);
    }
    // cuBLAS updates the whole of its output in place, and has one form of batch for all operands.
    const bool is_update = !subject.reads("c") || (p.in_place == InPlace::c && !is_conjugated(c));
    if (!is_update || !has_operation(a) || !has_operation(b) || a.batch.kind != d.batch.kind ||
        b.batch.kind != d.batch.kind)
        return {};

    const HostScalar first(alpha, compute_type(type_of(d)));
    const HostScalar second(beta, compute_type(type_of(d)));
    const cudaDataType factors = data_type(a.type), output = data_type(d.type);
    const cublasOperation_t op_a = operation(a), op_b = operation(b);
    const std::int64_t lda = leading_dimension(a), ldb = leading_dimension(b), ldd = d.col_stride;
    const cublasComputeType_t compute = computing(p);
    switch (d.batch.kind) {
        case WAVEBLAS_BATCH_STRIDED:
            return {tuned_peer("cublasGemmStridedBatchedEx_64", [=](cublasHandle_t handle) {
                return cublasGemmStridedBatchedEx_64(
                    handle, op_a, op_b, d.rows, d.cols, a.cols, first, a.data, factors, lda,
                    a.batch.stride, b.data, factors, ldb, b.batch.stride, second, writable(d.data),
                    output, ldd, d.batch.stride, d.batch.count, compute, CUBLAS_GEMM_DEFAULT);
            })};
        case WAVEBLAS_BATCH_POINTERS:
            return {tuned_peer("cublasGemmBatchedEx_64", [=](cublasHandle_t handle) {
                return cublasGemmBatchedEx_64(handle, op_a, op_b, d.rows, d.cols, a.cols, first,
                                              Pointer{a.data}, factors, lda, Pointer{b.data},
                                              factors, ldb, second, Pointer{d.data}, output, ldd,
                                              d.batch.count, compute, CUBLAS_GEMM_DEFAULT);
            })};
        default:
            return {tuned_peer("cublasGemmEx_64", [=](cublasHandle_t handle) {
                return cublasGemmEx_64(handle, op_a, op_b, d.rows, d.cols, a.cols, first, a.data,
                                       factors, lda, b.data, factors, ldb, second, writable(d.data),
                                       output, ldd, compute, CUBLAS_GEMM_DEFAULT);
            })};
    }
}

}  // namespace waveblas::clients
