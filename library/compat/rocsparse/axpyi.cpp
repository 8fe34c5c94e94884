// axpyi and axpby.
#include "rocsparse-routines.hpp"
#include "rocsparse/views.hpp"

namespace waveblas::compat::rocsparse {

rocsparse_status adapters::axpyi(const Call& call, int64_t nnz, Scalar alpha, Array x_val,
                                 Indices x_ind, Array y, rocsparse_index_base idx_base) {
    call.trace(Typed{y.type, "axpyi"}, nnz, alpha, x_val, x_ind, y, idx_base);
    if (!is_valid(idx_base)) return rocsparse_status_invalid_value;
    if (nnz < 0) return rocsparse_status_invalid_size;
    if (nnz == 0 || call.known_to_be(alpha, 0)) return rocsparse_status_success;
    const VectorPair v{nnz, x_val, x_ind, y, idx_base};
    if (alpha.data == nullptr || v.lacks_an_array()) return rocsparse_status_invalid_pointer;
    return call.status(
        waveblas_sparse_axpy(call.native(), call.scalar(alpha), v.sparse(), v.dense()));
}

rocsparse_status adapters::axpby(const Call& call, const void* alpha, rocsparse_const_spvec_descr x,
                                 const void* beta, rocsparse_dnvec_descr y) {
    call.trace("rocsparse_axpby", alpha, x, beta, y);
    if (any_null(alpha, x, beta, y)) return rocsparse_status_invalid_pointer;
    const rocsparse_datatype type = y->values.type;
    if (x->values.type != type || !has_letter(type) || !x->indices.is_supported()) {
        return rocsparse_status_not_implemented;
    }
    if (y->size < x->size) return rocsparse_status_invalid_size;
    if (y->size == 0) return rocsparse_status_success;
    const auto v = VectorPair::of(*x, *y);
    return call.status(waveblas_sparse_axpby(call.native(), call.scalar({alpha, type}), v.sparse(),
                                             call.scalar({beta, type}), v.dense()));
}

}  // namespace waveblas::compat::rocsparse
