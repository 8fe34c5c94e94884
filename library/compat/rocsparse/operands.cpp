#include "rocsparse/operands.hpp"

namespace waveblas::compat::rocsparse {

waveblas_sparse_matrix Compressed::view() const {
    const waveblas_indexing types = indexing(offsets, indices, descr->base);
    if (!blocks)
        return waveblas_csr(values.native(), m, n, nnz, offsets.data, indices.data, values.data,
                            types);
    const waveblas_sparse_matrix a =
        waveblas_bsr(values.native(), m * blocks->side, n * blocks->side, nnz, blocks->side,
                     offsets.data, indices.data, values.data, types);
    return blocks->direction == rocsparse_direction_row ? a : waveblas_transposed_blocks(a);
}

Compressed Compressed::counted(const Call& call) const {
    Compressed result = *this;
    result.nnz = m > 0 ? 1 : 0;
    if (m == 0 || call.session().capturing()) return result;
    const auto offset = [&](int64_t row) -> int64_t {
        return download<rocsparse_int>(call.session(), advanced(offsets.data, WAVEBLAS_I32, row),
                                       1)[0];
    };
    result.nnz = offset(m) - offset(0);
    require({sizes(result.nnz)});
    return result;
}

bool Compressed::has_entries_to_write(const Call& call) const {
    if (!any_null(values.data, indices.data)) return true;
    require({refuse_if(counted(call).nnz > 0, rocsparse_status_invalid_pointer)});
    return false;
}

waveblas_sparse_matrix triangle_of(const waveblas_sparse_matrix& a,
                                   const _rocsparse_mat_descr& descr, rocsparse_operation op) {
    const waveblas_sparse_matrix triangle = descr.fill_mode == rocsparse_fill_mode_lower
                                                ? waveblas_sparse_lower(a)
                                                : waveblas_sparse_upper(a);
    return apply(op,
                 descr.has_unit_diagonal() ? waveblas_sparse_unit_diagonal(triangle) : triangle);
}

rocsparse_status multiply_vector(const Call& call, Scalar alpha, const waveblas_sparse_matrix& a,
                                 Array x, Scalar beta, Array y) {
    require({arrays(a.cols, x.data), arrays(a.rows, y.data)});
    return call.status(waveblas_spmv(call.native(), call.scalar(alpha), a, view(x, a.cols),
                                     call.scalar(beta), view(y, a.rows)));
}

rocsparse_status scale_vector(const Call& call, Scalar beta, Array y, int64_t size) {
    if (size == 0) return rocsparse_status_success;
    const waveblas_sparse_matrix empty =
        waveblas_csr(y.native(), size, 0, 0, nullptr, nullptr, nullptr, waveblas_indexing32(0));
    return call.status(waveblas_spmv(call.native(), waveblas_real(0), empty, view(y, 0),
                                     call.scalar(beta), view(y, size)));
}

rocsparse_status write_empty_result(const Call& call, const Compressed& c, Indices total) {
    require({refuse_if(c.offsets.data != nullptr && c.descr == nullptr,
                       rocsparse_status_invalid_pointer)});
    if (c.offsets.data != nullptr)
        call.require(write_empty_offsets(call.native(), c.offsets, c.m, c.descr->base));
    if (total.data == nullptr) return rocsparse_status_success;
    const waveblas_matrix nothing = waveblas_col_major(WAVEBLAS_F32, nullptr, 0, 0, 1);
    if (call.in_host_mode()) {
        call.store(0, total.data);
        return rocsparse_status_success;
    }
    return call.status(waveblas_count_nonzeros(call.native(), nothing,
                                               view(Indices{nullptr, total.type}, 0),
                                               call.result(WAVEBLAS_I32, total.data)));
}

}  // namespace waveblas::compat::rocsparse
