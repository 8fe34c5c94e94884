// Products of matrices in which a factor or the output is stored as one triangle.
#include "rocblas-level3.hpp"
#include "rocblas/gemm.hpp"
#include "rocblas/structure.hpp"

namespace waveblas::compat::rocblas {
namespace {

rocblas_status with_mirrored_factor(const Call& call, uint32_t symmetry, rocblas_side side,
                                    rocblas_fill uplo, Gemm g) {
    if (!is_valid(side) || !is_valid(uplo)) return rocblas_status_invalid_value;
    const bool left = side == rocblas_side_left;
    if (!left) std::swap(g.A, g.B);
    g.k = left ? g.m : g.n;
    (left ? g.a_structure : g.b_structure) = structure_of(uplo) | symmetry;
    return update_with_product(call, g);
}

/// Gets `g` with the operation of A alone, which is that of B before B is transposed.
rocblas_status rank_k(const Call& call, uint32_t symmetry, rocblas_fill uplo, Gemm g) {
    const rocblas_operation turn = symmetry == WAVEBLAS_HERMITIAN
                                       ? rocblas_operation_conjugate_transpose
                                       : rocblas_operation_transpose;
    const bool is_plain = g.transA == rocblas_operation_none;
    const bool is_real = real_type(g.A.type) == g.A.type;
    if (!is_valid(uplo) || !(is_plain || is_real || g.transA == turn))
        return rocblas_status_invalid_value;
    g.transB = is_plain ? turn : rocblas_operation_none;
    g.d_structure = structure_of(uplo) | symmetry;
    return update_with_product(call, g);
}

constexpr rocblas_operation as_it_is = rocblas_operation_none;

}  // namespace

rocblas_status adapters::symm(const Call& call, rocblas_side side, rocblas_fill uplo, int64_t m,
                              int64_t n, Scalar alpha, Matrix A, Matrix B, Scalar beta, Matrix C,
                              Batch batch) {
    return with_mirrored_factor(call, WAVEBLAS_SYMMETRIC, side, uplo,
                                {as_it_is, as_it_is, m, n, 0, alpha, A, B, beta, C, C, batch});
}

rocblas_status adapters::hemm(const Call& call, rocblas_side side, rocblas_fill uplo, int64_t m,
                              int64_t n, Scalar alpha, Matrix A, Matrix B, Scalar beta, Matrix C,
                              Batch batch) {
    return with_mirrored_factor(call, WAVEBLAS_HERMITIAN, side, uplo,
                                {as_it_is, as_it_is, m, n, 0, alpha, A, B, beta, C, C, batch});
}

rocblas_status adapters::syrk(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                              int64_t n, int64_t k, Scalar alpha, Matrix A, Scalar beta, Matrix C,
                              Batch batch) {
    return syrkx(call, uplo, transA, n, k, alpha, A, A, beta, C, batch);
}

rocblas_status adapters::herk(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                              int64_t n, int64_t k, Scalar alpha, Matrix A, Scalar beta, Matrix C,
                              Batch batch) {
    return herkx(call, uplo, transA, n, k, alpha, A, A, beta, C, batch);
}

rocblas_status adapters::syrkx(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                               int64_t n, int64_t k, Scalar alpha, Matrix A, Matrix B, Scalar beta,
                               Matrix C, Batch batch) {
    return rank_k(call, WAVEBLAS_SYMMETRIC, uplo,
                  {transA, as_it_is, n, n, k, alpha, A, B, beta, C, C, batch});
}

rocblas_status adapters::herkx(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                               int64_t n, int64_t k, Scalar alpha, Matrix A, Matrix B, Scalar beta,
                               Matrix C, Batch batch) {
    return rank_k(call, WAVEBLAS_HERMITIAN, uplo,
                  {transA, as_it_is, n, n, k, alpha, A, B, beta, C, C, batch});
}

rocblas_status adapters::syr2k(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                               int64_t n, int64_t k, Scalar alpha, Matrix A, Matrix B, Scalar beta,
                               Matrix C, Batch batch) {
    Gemm g{transA, as_it_is, n, n, k, alpha, A, B, beta, C, C, batch};
    g.native = waveblas_gemm2;
    return rank_k(call, WAVEBLAS_SYMMETRIC, uplo, g);
}

rocblas_status adapters::her2k(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                               int64_t n, int64_t k, Scalar alpha, Matrix A, Matrix B, Scalar beta,
                               Matrix C, Batch batch) {
    Gemm g{transA, as_it_is, n, n, k, alpha, A, B, beta, C, C, batch};
    g.native = waveblas_gemm2;
    return rank_k(call, WAVEBLAS_HERMITIAN, uplo, g);
}

rocblas_status adapters::gemmt(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                               rocblas_operation transB, int64_t n, int64_t k, Scalar alpha,
                               Matrix A, Matrix B, Scalar beta, Matrix C, Batch batch) {
    if (!is_valid(uplo)) return rocblas_status_invalid_value;
    Gemm g{transA, transB, n, n, k, alpha, A, B, beta, C, C, batch};
    g.d_structure = structure_of(uplo);
    return update_with_product(call, g);
}

}  // namespace waveblas::compat::rocblas
