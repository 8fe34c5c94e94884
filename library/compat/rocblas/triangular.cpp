// Products and solves with a triangular matrix, and its inverse.
#include <functional>

#include "rocblas-level2.hpp"
#include "rocblas-level3.hpp"
#include "rocblas/shared_output.hpp"
#include "rocblas/structure.hpp"

namespace waveblas::compat::rocblas {
namespace {

rocblas_status on_vector(const Call& call, decltype(&waveblas_trmv) native, const Triangle& A,
                         rocblas_operation transA, rocblas_diagonal diag, Vector x, Batch batch) {
    if (!is_valid(transA) || !is_valid(diag)) return rocblas_status_invalid_value;
    if (const auto status = A.check(batch, x)) return status;
    if (call.is_size_query()) return rocblas_status_size_unchanged;
    if (A.order() == 0 || batch.count == 0) return rocblas_status_success;
    const waveblas_matrix a =
        applied(transA, A.view(batch, diag == rocblas_diagonal_unit ? WAVEBLAS_UNIT_DIAGONAL : 0));
    if (any_null(a.data, x.data)) return rocblas_status_invalid_pointer;
    if (A.is_too_large()) return rocblas_status_invalid_size;

    const waveblas_vector vector = x.view(A.order(), batch);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(vector, std::bind_front(native, handle), a, vector);
    };
    return call.run({&a, &vector}, routine, {&vector});
}

/// trsm is trmm with B for C.
struct Sided {
    rocblas_side side;
    rocblas_fill uplo;
    rocblas_operation transA;
    rocblas_diagonal diag;
    int64_t m, n;
    Scalar alpha;
    Matrix A, B, C;
    Batch batch;
};

rocblas_status on_matrix(const Call& call, decltype(&waveblas_trmm) native,
                         const Sided& arguments) {
    const auto& [side, uplo, transA, diag, m, n, alpha, A, B, C, batch] = arguments;
    if (!is_valid(side) || !is_valid(uplo) || !is_valid(transA) || !is_valid(diag))
        return rocblas_status_invalid_value;
    const int64_t order = side == rocblas_side_left ? m : n;
    if (any_negative(m, n, batch.count) || A.ld < order || B.ld < m || C.ld < m)
        return rocblas_status_invalid_size;
    if (call.is_size_query()) return rocblas_status_size_unchanged;
    if (m == 0 || n == 0 || batch.count == 0) return rocblas_status_success;
    const bool lacks_input = any_null(A.data, B.data);
    if (any_null(C.data, alpha.data) || (lacks_input && call.is_nonzero(alpha)))
        return rocblas_status_invalid_pointer;
    if (B.data == C.data && B.ld != C.ld) return rocblas_status_invalid_value;
    if (any_past_32_bits(order)) return rocblas_status_invalid_size;

    // B * A is the transpose of A^T * B^T.
    const rocblas_operation turn =
        side == rocblas_side_left ? rocblas_operation_none : rocblas_operation_transpose;
    const waveblas_matrix a = applied(
        turn,
        applied(transA, with_structure(A.view(order, order, batch), structure_of(uplo, diag))));
    const waveblas_matrix b = applied(turn, B.view(m, n, batch)),
                          c = applied(turn, C.view(m, n, batch));
    const bool is_read = !lacks_input && !call.known_to_be(alpha, 0);
    const waveblas_scalar factor = call.scalar(alpha);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(c, std::bind_front(native, handle), factor, if_read(is_read, a),
                                 if_read(is_read, b), c);
    };
    return call.run({&a, &b}, routine, {&c});
}

}  // namespace

rocblas_status adapters::trmv(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                              rocblas_diagonal diag, int64_t n, Matrix A, Vector x, Batch batch) {
    return on_vector(call, waveblas_trmv, {uplo, n, A}, transA, diag, x, batch);
}

rocblas_status adapters::tbmv(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                              rocblas_diagonal diag, int64_t n, int64_t k, Matrix A, Vector x,
                              Batch batch) {
    return on_vector(call, waveblas_trmv, {uplo, n, k, A}, transA, diag, x, batch);
}

rocblas_status adapters::tpmv(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                              rocblas_diagonal diag, int64_t n, Packed A, Vector x, Batch batch) {
    return on_vector(call, waveblas_trmv, {uplo, n, A}, transA, diag, x, batch);
}

rocblas_status adapters::trsv(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                              rocblas_diagonal diag, int64_t n, Matrix A, Vector x, Batch batch) {
    return on_vector(call, waveblas_trsv, {uplo, n, A}, transA, diag, x, batch);
}

rocblas_status adapters::tbsv(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                              rocblas_diagonal diag, int64_t n, int64_t k, Matrix A, Vector x,
                              Batch batch) {
    return on_vector(call, waveblas_trsv, {uplo, n, k, A}, transA, diag, x, batch);
}

rocblas_status adapters::tpsv(const Call& call, rocblas_fill uplo, rocblas_operation transA,
                              rocblas_diagonal diag, int64_t n, Packed A, Vector x, Batch batch) {
    return on_vector(call, waveblas_trsv, {uplo, n, A}, transA, diag, x, batch);
}

rocblas_status adapters::trmm(const Call& call, rocblas_side side, rocblas_fill uplo,
                              rocblas_operation transA, rocblas_diagonal diag, int64_t m, int64_t n,
                              Scalar alpha, Matrix A, Matrix B, Matrix C, Batch batch) {
    return on_matrix(call, waveblas_trmm, {side, uplo, transA, diag, m, n, alpha, A, B, C, batch});
}

rocblas_status adapters::trsm(const Call& call, rocblas_side side, rocblas_fill uplo,
                              rocblas_operation transA, rocblas_diagonal diag, int64_t m, int64_t n,
                              Scalar alpha, Matrix A, Matrix B, Batch batch) {
    return on_matrix(call, waveblas_trsm, {side, uplo, transA, diag, m, n, alpha, A, B, B, batch});
}

rocblas_status adapters::trsm_ex_prologue(const Call& call, rocblas_side side, rocblas_fill uplo,
                                          rocblas_operation transA, rocblas_diagonal diag,
                                          int64_t m, int64_t n, Scalar alpha, Matrix A, Matrix B,
                                          Batch batch, Blocks /*invA*/, Execution execution) {
    if (execution.type == rocblas_datatype_f16_r || !can_execute(execution.type, execution.type))
        return rocblas_status_not_implemented;
    if (!call.is_size_query()) return rocblas_status_continue;
    return trsm(call, side, uplo, transA, diag, m, n, alpha, A, B, batch);
}

// A product with inverted blocks would lose accuracy where they are ill-conditioned.
rocblas_status adapters::trsm_ex(const Call& call, rocblas_side side, rocblas_fill uplo,
                                 rocblas_operation transA, rocblas_diagonal diag, int64_t m,
                                 int64_t n, Scalar alpha, Matrix A, Matrix B, Batch batch,
                                 Blocks /*invA*/, Execution /*execution*/) {
    return trsm(call, side, uplo, transA, diag, m, n, alpha, A, B, batch);
}

rocblas_status adapters::trtri(const Call& call, rocblas_fill uplo, rocblas_diagonal diag,
                               int64_t n, Matrix A, Matrix invA, Batch batch) {
    if (!is_valid(uplo) || !is_valid(diag)) return rocblas_status_invalid_value;
    if (any_negative(n, batch.count) || A.ld < n || invA.ld < n) return rocblas_status_invalid_size;
    if (n == 0 || batch.count == 0) return rocblas_status_success;
    if (any_null(A.data, invA.data)) return rocblas_status_invalid_pointer;

    const waveblas_matrix a = with_structure(A.view(n, n, batch), structure_of(uplo, diag));
    const waveblas_matrix inverse = with_structure(invA.view(n, n, batch), structure_of(uplo));
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(inverse, std::bind_front(waveblas_trtri, handle), a, inverse);
    };
    return call.run({&a}, routine, {&inverse});
}

}  // namespace waveblas::compat::rocblas
