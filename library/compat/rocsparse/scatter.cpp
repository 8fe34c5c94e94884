// sctr and scatter.
#include "rocsparse-routines.hpp"

namespace waveblas::compat::rocsparse {
namespace {

rocsparse_status scatter_entries(const Call& call, const _rocsparse_spvec_descr& x,
                                 const _rocsparse_dnvec_descr& y) {
    call.trace(Typed{x.values.type, "sctr"}, x.nnz, x.values, x.indices, y.values, x.base);
    if (x.nnz < 0) return rocsparse_status_invalid_size;
    if (any_missing(x.nnz, x.values.data, x.indices.data, y.values.data)) {
        return rocsparse_status_invalid_pointer;
    }
    if (!is_valid(x.base)) return rocsparse_status_invalid_value;
    if (x.nnz == 0) return rocsparse_status_success;

    // The sizes of x and y need not agree. That of y is the one that bounds the indices.
    const waveblas_type type = x.values.native();
    return call.status(
        waveblas_scatter(call.native(),
                         waveblas_indexed_vector(type, y.size, x.nnz, x.indices.data, x.values.data,
                                                 indexing(x.indices, x.indices, x.base)),
                         waveblas_dense_vector(type, y.values.data, y.size, 1)));
}

bool is_supported(rocsparse_datatype type) {
    return has_letter(type) || type == rocsparse_datatype_i8_r ||
           type == rocsparse_datatype_f16_r || type == rocsparse_datatype_bf16_r;
}

}  // namespace

rocsparse_status adapters::sctr(const Call& call, int64_t nnz, Array x_val, Indices x_ind, Array y,
                                rocsparse_index_base idx_base) {
    // The length of y is not given, so it is taken to be all that an index can reach.
    constexpr int64_t size = int64_t{INT32_MAX} + 1;
    return scatter_entries(call, {size, nnz, x_ind, x_val, idx_base}, {size, y});
}

rocsparse_status adapters::scatter(const Call& call, rocsparse_const_spvec_descr x,
                                   rocsparse_dnvec_descr y) {
    call.trace("rocsparse_scatter", x, y);
    if (any_null(x, y)) return rocsparse_status_invalid_pointer;
    if (x->values.type != y->values.type) return rocsparse_status_not_implemented;
    if (!x->indices.is_supported() || !is_supported(x->values.type)) {
        return rocsparse_status_invalid_value;
    }
    return scatter_entries(call, *x, *y);
}

}  // namespace waveblas::compat::rocsparse
