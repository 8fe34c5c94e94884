#include "rocblas-level3.hpp"
#include "rocblas/gemm.hpp"

namespace waveblas::compat::rocblas {
namespace {

template <waveblas_semiring Semiring>
waveblas_status semiring_gemm(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                              waveblas_matrix b, waveblas_scalar beta, waveblas_matrix c,
                              waveblas_matrix d) {
    return waveblas_semiring_gemm(handle, Semiring, alpha, a, b, beta, c, d);
}

}  // namespace

rocblas_status adapters::geam_ex_prologue(const Call& call, rocblas_operation /*transA*/,
                                          rocblas_operation /*transB*/, int64_t /*m*/,
                                          int64_t /*n*/, int64_t /*k*/, Scalar /*alpha*/,
                                          Matrix /*A*/, Matrix /*B*/, Scalar /*beta*/, Matrix /*C*/,
                                          Matrix /*D*/, Execution execution,
                                          rocblas_geam_ex_operation /*geam_ex_op*/) {
    if (call.is_size_query()) return rocblas_status_size_unchanged;
    const rocblas_datatype type = execution.type;
    return can_execute(type, type) && real_type(type) == type ? rocblas_status_continue
                                                              : rocblas_status_not_implemented;
}

rocblas_status adapters::geam_ex(const Call& call, rocblas_operation transA,
                                 rocblas_operation transB, int64_t m, int64_t n, int64_t k,
                                 Scalar alpha, Matrix A, Matrix B, Scalar beta, Matrix C, Matrix D,
                                 Execution execution, rocblas_geam_ex_operation geam_ex_op) {
    Gemm g{transA, transB, m, n, k, alpha, A, B, beta, C, D, {Form::plain, 1}};
    if (transA == rocblas_operation_conjugate_transpose ||
        transB == rocblas_operation_conjugate_transpose)
        return rocblas_status_invalid_value;
    if (const auto status = g.check_shapes()) return status;
    if (C.data == D.data && C.ld != D.ld) return rocblas_status_invalid_size;
    if (g.is_empty()) return rocblas_status_success;
    if (g.lacks_pointer(call)) return rocblas_status_invalid_pointer;
    for (const Matrix& operand : {A, B, C, D}) {
        if (operand.type != execution.type) return rocblas_status_not_implemented;
    }
    switch (geam_ex_op) {
        case rocblas_geam_ex_operation_min_plus:
            g.native = semiring_gemm<WAVEBLAS_MIN_PLUS_CAPPED>;
            break;
        case rocblas_geam_ex_operation_plus_min: g.native = semiring_gemm<WAVEBLAS_PLUS_MIN>; break;
        default: return rocblas_status_invalid_value;
    }
    return multiply(call, g);
}

}  // namespace waveblas::compat::rocblas
