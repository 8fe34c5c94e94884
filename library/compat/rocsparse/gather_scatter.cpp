// sctr and scatter; gthr, gthrz and gather.
#include "rocsparse-routines.hpp"
#include "rocsparse/views.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// The checks of sctr and gthrz.
rocsparse_status check(const VectorPair& v) {
    if (v.nnz < 0) return rocsparse_status_invalid_size;
    if (v.lacks_an_array()) return rocsparse_status_invalid_pointer;
    return is_valid(v.base) ? rocsparse_status_success : rocsparse_status_invalid_value;
}

rocsparse_status scatter_entries(const Call& call, const VectorPair& v) {
    call.trace(Typed{v.values.type, "sctr"}, v.nnz, v.values, v.indices, v.y, v.base);
    if (const auto status = check(v); status || v.nnz == 0) return status;
    return call.status(waveblas_scatter(call.native(), v.sparse(), v.dense()));
}

rocsparse_status gather_entries(const Call& call, const VectorPair& v) {
    call.trace(Typed{v.values.type, "gthr"}, v.nnz, v.y, v.values, v.indices, v.base);
    if (!is_valid(v.base)) return rocsparse_status_invalid_value;
    if (const auto status = check(v); status || v.nnz == 0) return status;
    return call.status(waveblas_gather(call.native(), v.dense(), v.sparse()));
}

bool is_supported(const _rocsparse_spvec_descr& x) {
    const rocsparse_datatype type = x.values.type;
    return x.indices.is_supported() &&
           (has_letter(type) || type == rocsparse_datatype_i8_r ||
            type == rocsparse_datatype_f16_r || type == rocsparse_datatype_bf16_r);
}

}  // namespace

rocsparse_status adapters::sctr(const Call& call, int64_t nnz, Array x_val, Indices x_ind, Array y,
                                rocsparse_index_base idx_base) {
    return scatter_entries(call, {nnz, x_val, x_ind, y, idx_base});
}

rocsparse_status adapters::scatter(const Call& call, rocsparse_const_spvec_descr x,
                                   rocsparse_dnvec_descr y) {
    call.trace("rocsparse_scatter", x, y);
    if (any_null(x, y)) return rocsparse_status_invalid_pointer;
    if (x->values.type != y->values.type) return rocsparse_status_not_implemented;
    if (!is_supported(*x)) return rocsparse_status_invalid_value;
    if (y->size < x->size) return rocsparse_status_invalid_size;
    return scatter_entries(call, VectorPair::of(*x, *y));
}

rocsparse_status adapters::gthr(const Call& call, int64_t nnz, Array y, Array x_val, Indices x_ind,
                                rocsparse_index_base idx_base) {
    return gather_entries(call, {nnz, x_val, x_ind, y, idx_base});
}

rocsparse_status adapters::gthrz(const Call& call, int64_t nnz, Array y, Array x_val, Indices x_ind,
                                 rocsparse_index_base idx_base) {
    call.trace(Typed{y.type, "gthrz"}, nnz, y, x_val, x_ind, idx_base);
    const VectorPair v{nnz, x_val, x_ind, y, idx_base};
    if (const auto status = check(v); status || nnz == 0) return status;
    return call.status(waveblas_gather_zero(call.native(), v.dense(), v.sparse()));
}

rocsparse_status adapters::gather(const Call& call, rocsparse_const_dnvec_descr y,
                                  rocsparse_spvec_descr x) {
    call.trace("rocsparse_gather", y, x);
    if (any_null(y, x)) return rocsparse_status_invalid_pointer;
    if (x->values.type != y->values.type || !is_supported(*x)) {
        return rocsparse_status_not_implemented;
    }
    if (y->size < x->size) return rocsparse_status_invalid_size;
    return gather_entries(call, VectorPair::of(*x, *y));
}

}  // namespace waveblas::compat::rocsparse
