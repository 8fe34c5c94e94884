// doti, dotci and spvv.
#include "rocsparse-routines.hpp"
#include "rocsparse/views.hpp"

namespace waveblas::compat::rocsparse {
namespace {

rocsparse_status dot(const Call& call, const VectorPair& v, bool conjugate, Array result) {
    call.trace(Typed{v.values.type, conjugate ? "dotci" : "doti"}, v.nnz, v.values, v.indices, v.y,
               result, v.base);
    if (!is_valid(v.base)) return rocsparse_status_invalid_value;
    if (v.nnz < 0) return rocsparse_status_invalid_size;
    if (v.lacks_an_array() || result.data == nullptr) return rocsparse_status_invalid_pointer;
    const auto x = conjugate ? waveblas_sparse_vector_conjugated(v.sparse()) : v.sparse();
    return call.status(waveblas_sparse_dot(call.native(), x, v.dense(),
                                           call.result(result.native(), result.data)));
}

}  // namespace

rocsparse_status adapters::doti(const Call& call, int64_t nnz, Array x_val, Indices x_ind, Array y,
                                Array result, rocsparse_index_base idx_base) {
    return dot(call, {nnz, x_val, x_ind, y, idx_base}, false, result);
}

rocsparse_status adapters::dotci(const Call& call, int64_t nnz, Array x_val, Indices x_ind, Array y,
                                 Array result, rocsparse_index_base idx_base) {
    return dot(call, {nnz, x_val, x_ind, y, idx_base}, true, result);
}

rocsparse_status adapters::spvv(const Call& call, rocsparse_operation trans,
                                rocsparse_const_spvec_descr x, rocsparse_const_dnvec_descr y,
                                void* result, rocsparse_datatype compute_type, size_t* buffer_size,
                                void* temp_buffer) {
    call.trace("rocsparse_spvv", trans, x, y, result, compute_type, buffer_size, temp_buffer);
    if (any_invalid(trans, compute_type)) return rocsparse_status_invalid_value;
    if (any_null(x, y, result) || (buffer_size == nullptr && temp_buffer == nullptr)) {
        return rocsparse_status_invalid_pointer;
    }
    if (!x->indices.is_supported() || x->values.type != y->values.type ||
        !can_sum(x->values.type, compute_type)) {
        return rocsparse_status_not_implemented;
    }
    if (temp_buffer == nullptr) return answer(out(buffer_size, token_buffer_size));

    const bool complex = is_complex(x->values.native());
    if (complex && trans == rocsparse_operation_transpose) return rocsparse_status_not_implemented;
    if (y->size < x->size) return rocsparse_status_invalid_size;
    return dot(call, VectorPair::of(*x, *y), complex && trans != rocsparse_operation_none,
               {result, compute_type});
}

}  // namespace waveblas::compat::rocsparse
