#include "rocsparse-algebra.hpp"
#include "rocsparse/operands.hpp"

namespace waveblas::compat::rocsparse {
namespace {

struct Sampled {
    rocsparse_operation op_a;
    rocsparse_operation op_b;
    const void* alpha;
    rocsparse_const_dnmat_descr a;
    rocsparse_const_dnmat_descr b;
    const void* beta;
    rocsparse_const_spmat_descr c;
    rocsparse_datatype type;
    rocsparse_sddmm_alg alg;

    void check(rocsparse_status buffer_size = rocsparse_status_success) const {
        require({enums(op_a, op_b), pointers(alpha, a, b, beta, c), enums(type)});
        require({implemented(a->values.type == type && b->values.type == type &&
                             c->values.type == type),
                 enums(alg), buffer_size,
                 implemented(op_a != rocsparse_operation_conjugate_transpose &&
                             op_b != rocsparse_operation_conjugate_transpose),
                 implemented(has_supported_indices(*c) && has_letter(type) &&
                             !any_batched(*a, *b, *c))});
    }

    /// The dense algorithm is the same one here, but programs expect it to have a buffer.
    [[nodiscard]] bool has_buffer() const { return alg == rocsparse_sddmm_alg_dense; }
};

}  // namespace

rocsparse_status adapters::sddmm_buffer_size(const Call& /*call*/, rocsparse_operation opA,
                                             rocsparse_operation opB, const void* alpha,
                                             rocsparse_const_dnmat_descr A,
                                             rocsparse_const_dnmat_descr B, const void* beta,
                                             rocsparse_spmat_descr C,
                                             rocsparse_datatype compute_type,
                                             rocsparse_sddmm_alg alg, size_t* buffer_size) {
    const Sampled sampled{opA, opB, alpha, A, B, beta, C, compute_type, alg};
    sampled.check(pointers(buffer_size));
    return answer(out(buffer_size, sampled.has_buffer() ? token_buffer_size : 0));
}

rocsparse_status adapters::sddmm_preprocess(const Call& /*call*/, rocsparse_operation opA,
                                            rocsparse_operation opB, const void* alpha,
                                            rocsparse_const_dnmat_descr A,
                                            rocsparse_const_dnmat_descr B, const void* beta,
                                            rocsparse_spmat_descr C,
                                            rocsparse_datatype compute_type,
                                            rocsparse_sddmm_alg alg, void* /*temp_buffer*/) {
    Sampled{opA, opB, alpha, A, B, beta, C, compute_type, alg}.check();
    return rocsparse_status_success;
}

rocsparse_status adapters::sddmm(const Call& call, rocsparse_operation opA, rocsparse_operation opB,
                                 const void* alpha, rocsparse_const_dnmat_descr A,
                                 rocsparse_const_dnmat_descr B, const void* beta,
                                 rocsparse_spmat_descr C, rocsparse_datatype compute_type,
                                 rocsparse_sddmm_alg alg, void* temp_buffer) {
    const Sampled sampled{opA, opB, alpha, A, B, beta, C, compute_type, alg};
    sampled.check();
    if (C->nnz == 0) return rocsparse_status_success;
    if (sampled.has_buffer()) require({pointers(temp_buffer)});
    const int64_t k = opA == rocsparse_operation_none ? A->cols : A->rows;
    require({refuse_if(!covers(opA, *A, C->rows, k) || !covers(opB, *B, k, C->cols),
                       rocsparse_status_invalid_size)});
    return call.status(waveblas_sddmm(call.native(), call.scalar({alpha, compute_type}),
                                      operand(opA, *A, C->rows, k), operand(opB, *B, k, C->cols),
                                      call.scalar({beta, compute_type}), view(*C)));
}

}  // namespace waveblas::compat::rocsparse
