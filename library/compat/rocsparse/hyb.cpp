// HYB: the first entries of each row in ELL, and the rest in COO.
#include <algorithm>
#include <numeric>
#include <tuple>

#include "rocsparse-formats.hpp"
#include "rocsparse/operands.hpp"

/// It is opaque, but upstream's tests and hipSPARSE's read the first fields in this layout.
struct _rocsparse_hyb_mat {
    using DeviceArray = waveblas::compat::rocsparse::DeviceArray;

    rocsparse_int m = 0;
    rocsparse_int n = 0;
    rocsparse_hyb_partition partition = rocsparse_hyb_partition_auto;
    rocsparse_int ell_nnz = 0;
    rocsparse_int ell_width = 0;
    const void* ell_col_ind = nullptr;
    const void* ell_val = nullptr;
    rocsparse_int coo_nnz = 0;
    const void* coo_row_ind = nullptr;
    const void* coo_col_ind = nullptr;
    const void* coo_val = nullptr;
    rocsparse_datatype type = rocsparse_datatype_f32_r;
    rocsparse_index_base base = rocsparse_index_base_zero;

    /// The slots of ELL, and then the entries of COO.
    DeviceArray columns = {}, values = {};
    DeviceArray coo_rows = {};
    /// The source's offsets, and where each of its entries went.
    DeviceArray offsets = {}, places = {};

    [[nodiscard]] int64_t stored() const { return int64_t{ell_nnz} + coo_nnz; }

    void point_at_arrays() {
        using waveblas::compat::advanced;
        ell_col_ind = ell_nnz > 0 ? columns.data() : nullptr;
        ell_val = ell_nnz > 0 ? values.data() : nullptr;
        coo_row_ind = coo_rows.data();
        coo_col_ind = coo_nnz > 0 ? advanced(columns.data(), WAVEBLAS_I32, ell_nnz) : nullptr;
        coo_val = coo_nnz > 0
                      ? advanced(values.data(), *waveblas::compat::native_type(type), ell_nnz)
                      : nullptr;
    }

    /// The entries of one of the source's arrays, with their places in the one of ours that is
    /// `like` it.
    [[nodiscard]] waveblas_sparse_vector placed(const void* entries,
                                                const DeviceArray& like) const {
        const waveblas_vector target = like.view();
        return waveblas_indexed_vector(static_cast<waveblas_type>(target.type), target.size,
                                       places.view().size, places.data(), entries,
                                       waveblas_indexing64(0));
    }
};

namespace waveblas::compat::rocsparse {
namespace {

using Offsets = std::vector<rocsparse_int>;

int64_t ell_width_for(const Offsets& offsets, rocsparse_hyb_partition partition, int64_t given) {
    const int64_t rows = std::ssize(offsets) - 1;
    const int64_t nnz = offsets.back() - offsets.front();
    int64_t width = partition == rocsparse_hyb_partition_user ? given : (nnz + rows - 1) / rows;
    if (partition == rocsparse_hyb_partition_max) {
        for (int64_t row = 0; row < rows; ++row)
            width = std::max<int64_t>(width, offsets[row + 1] - offsets[row]);
    }
    require({refuse_if(width < 0 || width > std::max<int64_t>(2 * (nnz - 1) / rows + 1, 0),
                       rocsparse_status_invalid_value)});
    return width;
}

/// Where each entry goes follows from the offsets alone, so the host works that out.
void lay_out(const Session& session, Offsets offsets, _rocsparse_hyb_mat& hyb) {
    std::vector<int64_t> places;
    std::vector<rocsparse_int> coo_rows;
    for (rocsparse_int row = 0; row < hyb.m; ++row) {
        for (int64_t slot = 0; slot < offsets[row + 1] - offsets[row]; ++slot) {
            places.push_back(slot < hyb.ell_width ? slot * hyb.m + row
                                                  : hyb.ell_nnz + std::ssize(coo_rows));
            if (slot >= hyb.ell_width) coo_rows.push_back(row + hyb.base);
        }
    }
    const rocsparse_int skipped = offsets[0] - hyb.base;
    for (rocsparse_int& offset : offsets) offset -= skipped;
    hyb.coo_nnz = static_cast<rocsparse_int>(coo_rows.size());
    hyb.coo_rows = {session, coo_rows};
    hyb.offsets = {session, offsets};
    hyb.places = {session, places};
    hyb.columns = {session, WAVEBLAS_I32, hyb.stored()};
    hyb.values = {session, *native_type(hyb.type), hyb.stored()};
    hyb.columns.fill(session, 0xff);
    hyb.values.fill(session, 0);
    hyb.point_at_arrays();
}

/// A descriptor or a routine of another base or type would misread it.
void check_match(const _rocsparse_hyb_mat& hyb, Descriptor descr, rocsparse_datatype type) {
    require({refuse_if(hyb.type != type, rocsparse_status_type_mismatch),
             refuse_if(hyb.base != descr->base, rocsparse_status_invalid_value)});
}

auto hyb_identity(const _rocsparse_hyb_mat& hyb) {
    return std::tuple(hyb.m, hyb.n, hyb.partition, hyb.ell_width, hyb.coo_nnz, hyb.type);
}

}  // namespace

rocsparse_status adapters::csr2hyb(const Call& call, int64_t m, int64_t n,
                                   rocsparse_mat_descr descr, Array csr_val, Indices csr_row_ptr,
                                   Indices csr_col_ind, rocsparse_hyb_mat hyb,
                                   int64_t user_ell_width, rocsparse_hyb_partition partition_type) {
    require({sizes(m, n), general_and_sorted(descr), pointers(hyb), enums(partition_type)});
    _rocsparse_hyb_mat made{.m = static_cast<rocsparse_int>(m),
                            .n = static_cast<rocsparse_int>(n),
                            .partition = partition_type,
                            .type = csr_val.type,
                            .base = descr->base};
    if (!any_zero(m, n)) {
        require({pointers(csr_val.data, csr_row_ptr.data, csr_col_ind.data)});
        const Offsets offsets = download<rocsparse_int>(call.session(), csr_row_ptr.data, m + 1);
        made.ell_width =
            static_cast<rocsparse_int>(ell_width_for(offsets, partition_type, user_ell_width));
        require({refuse_if(m * made.ell_width > INT32_MAX, rocsparse_status_invalid_size)});
        made.ell_nnz = made.m * made.ell_width;
        lay_out(call.session(), offsets, made);
        const int64_t first = offsets[0] - descr->base;
        call.require(waveblas_scatter(
            call.native(),
            made.placed(advanced(csr_col_ind.data, WAVEBLAS_I32, first), made.columns),
            made.columns.view()));
        call.require(waveblas_scatter(
            call.native(),
            made.placed(advanced(csr_val.data, csr_val.native(), first), made.values),
            made.values.view()));
    }
    *hyb = std::move(made);
    return rocsparse_status_success;
}

rocsparse_status adapters::hyb2csr_buffer_size(const Call& /*call*/, rocsparse_mat_descr descr,
                                               rocsparse_hyb_mat hyb, Indices csr_row_ptr,
                                               size_t* buffer_size) {
    require({general_and_sorted(descr), pointers(hyb, buffer_size)});
    const bool has_entries = !any_zero(hyb->m, hyb->n, hyb->stored());
    if (has_entries) require({pointers(csr_row_ptr.data)});
    return answer(out(buffer_size, has_entries ? token_buffer_size : 0));
}

rocsparse_status adapters::hyb2csr(const Call& call, rocsparse_mat_descr descr,
                                   rocsparse_hyb_mat hyb, Array csr_val, Indices csr_row_ptr,
                                   Indices csr_col_ind, void* temp_buffer) {
    require({general_and_sorted(descr), pointers(hyb)});
    if (any_zero(hyb->m, hyb->n, hyb->stored()))
        return call.status(write_empty_offsets(call.native(), csr_row_ptr, hyb->m, descr->base));
    require({pointers(csr_val.data, csr_row_ptr.data, csr_col_ind.data, temp_buffer)});
    check_match(*hyb, descr, csr_val.type);
    call.require(
        waveblas_gather(call.native(), hyb->values.view(), hyb->placed(csr_val.data, hyb->values)));
    call.require(waveblas_gather(call.native(), hyb->columns.view(),
                                 hyb->placed(csr_col_ind.data, hyb->columns)));
    return call.status(
        waveblas_copy(call.native(), hyb->offsets.view(), view(csr_row_ptr, hyb->m + 1)));
}

rocsparse_status adapters::hybmv(const Call& call, rocsparse_operation trans, Scalar alpha,
                                 rocsparse_mat_descr descr, rocsparse_hyb_mat hyb, Array x,
                                 Scalar beta, Array y) {
    require({pointers(descr, hyb), enums(trans), plain(descr), sorted(descr)});
    require({sizes(hyb->m, hyb->n)});
    if (any_zero(hyb->m, hyb->n, hyb->stored()))
        return scale_vector(call, beta, y, trans == rocsparse_operation_none ? hyb->m : hyb->n);
    require({pointers(alpha.data, beta.data)});
    if (call.changes_nothing(alpha, beta)) return rocsparse_status_success;
    require({pointers(x.data, y.data)});
    check_match(*hyb, descr, y.type);
    const waveblas_indexing types = waveblas_indexing32(hyb->base);
    const waveblas_sparse_matrix head = waveblas_ell(y.native(), hyb->m, hyb->n, hyb->ell_width,
                                                     hyb->ell_col_ind, hyb->ell_val, types);
    require({multiply_vector(call, alpha, apply(trans, head), x, beta, y)});
    if (hyb->coo_nnz == 0) return rocsparse_status_success;
    const waveblas_sparse_matrix rest =
        apply(trans, waveblas_coo(y.native(), hyb->m, hyb->n, hyb->coo_nnz, hyb->coo_row_ind,
                                  hyb->coo_col_ind, hyb->coo_val, types));
    return call.status(waveblas_spmv(call.native(), call.scalar(alpha), rest, view(x, rest.cols),
                                     waveblas_real(1), view(y, rest.rows)));
}

}  // namespace waveblas::compat::rocsparse

using namespace waveblas::compat::rocsparse;

rocsparse_status rocsparse_create_hyb_mat(rocsparse_hyb_mat* hyb) {
    return hyb != nullptr ? publish(hyb, _rocsparse_hyb_mat{}) : rocsparse_status_invalid_pointer;
}

rocsparse_status rocsparse_copy_hyb_mat(rocsparse_hyb_mat dest, rocsparse_hyb_mat src) {
    return guarded([&] {
        require({pointers(dest, src)});
        const bool is_used = dest->m != 0 || dest->n != 0;
        require({refuse_if(dest == src || (is_used && hyb_identity(*dest) != hyb_identity(*src)),
                           rocsparse_status_invalid_pointer)});
        *dest = _rocsparse_hyb_mat(*src);
        dest->point_at_arrays();
        return rocsparse_status_success;
    });
}

rocsparse_status rocsparse_destroy_hyb_mat(rocsparse_hyb_mat hyb) {
    return destroy(hyb);
}
