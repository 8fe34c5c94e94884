// The products and conversions of BSR.
#include "rocsparse-formats.hpp"
#include "rocsparse/operands.hpp"

namespace waveblas::compat::rocsparse {
namespace {

void check_block_product(const Compressed& a, rocsparse_direction dir, rocsparse_operation trans) {
    require({pointers(a.descr), enums(dir, trans), implemented(trans == rocsparse_operation_none),
             plain(a.descr), sizes(a.m, a.n, a.nnz), a.check_side()});
}

int64_t count_blocks(int64_t extent, int64_t side) {
    return (extent + side - 1) / side;
}

}  // namespace

rocsparse_status adapters::bsrmv_analysis(const Call& /*call*/, rocsparse_direction dir,
                                          rocsparse_operation trans, int64_t mb, int64_t nb,
                                          int64_t nnzb, rocsparse_mat_descr descr, Array bsr_val,
                                          Indices bsr_row_ptr, Indices bsr_col_ind,
                                          int64_t block_dim, rocsparse_mat_info info) {
    const Compressed a{mb,      nb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    require({pointers(info)});
    check_block_product(a, dir, trans);
    return any_zero(mb, nb, nnzb) ? rocsparse_status_success : a.check_arrays();
}

rocsparse_status adapters::bsrmv_clear(const Call& /*call*/, rocsparse_mat_info info) {
    return pointers(info);
}

rocsparse_status adapters::bsrmv(const Call& call, rocsparse_direction dir,
                                 rocsparse_operation trans, int64_t mb, int64_t nb, int64_t nnzb,
                                 Scalar alpha, rocsparse_mat_descr descr, Array bsr_val,
                                 Indices bsr_row_ptr, Indices bsr_col_ind, int64_t block_dim,
                                 rocsparse_mat_info /*info*/, Array x, Scalar beta, Array y) {
    const Compressed a{mb,      nb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    check_block_product(a, dir, trans);
    if (any_zero(mb, nb)) return scale_vector(call, beta, y, mb * block_dim);
    require({pointers(alpha.data, beta.data)});
    if (call.changes_nothing(alpha, beta)) return rocsparse_status_success;
    require({a.check_arrays()});
    return multiply_vector(call, alpha, a.view(), x, beta, y);
}

rocsparse_status adapters::bsrmm(const Call& call, rocsparse_direction dir,
                                 rocsparse_operation trans_A, rocsparse_operation trans_B,
                                 int64_t mb, int64_t n, int64_t kb, int64_t nnzb, Scalar alpha,
                                 rocsparse_mat_descr descr, Array bsr_val, Indices bsr_row_ptr,
                                 Indices bsr_col_ind, int64_t block_dim, Array B, int64_t ldb,
                                 Scalar beta, Array C, int64_t ldc) {
    const Compressed a{mb,      kb,          nnzb,        descr,
                       bsr_val, bsr_row_ptr, bsr_col_ind, Blocks{dir, block_dim}};
    require({enums(dir, trans_A), implemented(trans_A == rocsparse_operation_none), enums(trans_B),
             implemented(trans_B != rocsparse_operation_conjugate_transpose),
             sizes(mb, n, kb, nnzb), pointers(descr), plain(descr), sorted(descr), a.check_arrays(),
             a.check_side()});
    const int64_t k = kb * block_dim;
    const Dense c{mb * block_dim, n, ldc, C, rocsparse_order_column};
    if (is_empty(c)) return rocsparse_status_success;
    if (k > 0 && call.changes_nothing(alpha, beta)) return rocsparse_status_success;
    const bool is_plain = trans_B == rocsparse_operation_none;
    const Dense b{is_plain ? k : n, is_plain ? n : k, k > 0 ? ldb : n, B, rocsparse_order_column};
    require({arrays(k, alpha.data, B.data), sizes(b.ld), pointers(beta.data, C.data),
             refuse_if(ld_is_short(c) || ld_is_short(b), rocsparse_status_invalid_size)});
    return call.status(waveblas_spmm(call.native(), k > 0 ? call.scalar(alpha) : waveblas_real(0),
                                     a.view(), operand(trans_B, b, k, n), call.scalar(beta),
                                     view(c)));
}

rocsparse_status adapters::csr2bsr_nnz(const Call& call, rocsparse_direction dir, int64_t m,
                                       int64_t n, rocsparse_mat_descr csr_descr,
                                       Indices csr_row_ptr, Indices csr_col_ind, int64_t block_dim,
                                       rocsparse_mat_descr bsr_descr, Indices bsr_row_ptr,
                                       Indices bsr_nnz) {
    const Blocks blocks{dir, block_dim};
    require({enums(dir), sizes(m, n), blocks.check_side()});
    const Compressed b{count_blocks(m, block_dim),
                       count_blocks(n, block_dim),
                       0,
                       bsr_descr,
                       no_values,
                       bsr_row_ptr,
                       {nullptr, bsr_row_ptr.type},
                       blocks};
    if (any_zero(m, n)) return write_empty_result(call, b, bsr_nnz);
    require({pointers(csr_descr), sorted(csr_descr), pointers(bsr_descr), sorted(bsr_descr),
             pointers(csr_row_ptr.data, bsr_row_ptr.data, bsr_nnz.data)});
    const Compressed a =
        Compressed{m, n, 0, csr_descr, no_values, csr_row_ptr, csr_col_ind}.counted(call);
    require({a.check_pattern()});
    return call.status(waveblas_sparse_repack(call.native(), a.view(), b.view(), WAVEBLAS_OFFSETS,
                                              call.result(WAVEBLAS_I32, bsr_nnz.data)));
}

rocsparse_status adapters::csr2bsr(const Call& call, rocsparse_direction dir, int64_t m, int64_t n,
                                   rocsparse_mat_descr csr_descr, Array csr_val,
                                   Indices csr_row_ptr, Indices csr_col_ind, int64_t block_dim,
                                   rocsparse_mat_descr bsr_descr, Array bsr_val,
                                   Indices bsr_row_ptr, Indices bsr_col_ind) {
    const Blocks blocks{dir, block_dim};
    require({enums(dir), sizes(m, n), pointers(csr_descr), sorted(csr_descr), blocks.check_side(),
             pointers(bsr_descr), sorted(bsr_descr), arrays(m, bsr_row_ptr.data)});
    if (any_zero(m, n)) return rocsparse_status_success;
    const Compressed b{count_blocks(m, block_dim),
                       count_blocks(n, block_dim),
                       WAVEBLAS_UNKNOWN_ENTRIES,
                       bsr_descr,
                       bsr_val,
                       bsr_row_ptr,
                       bsr_col_ind,
                       blocks};
    if (!b.has_entries_to_write(call)) return rocsparse_status_success;
    require({pointers(csr_row_ptr.data)});
    const Compressed a =
        Compressed{m, n, 0, csr_descr, csr_val, csr_row_ptr, csr_col_ind}.counted(call);
    require({a.check_arrays()});
    return call.status(waveblas_sparse_repack(call.native(), a.view(), b.view(), entry_parts,
                                              waveblas_no_result()));
}

rocsparse_status adapters::bsr2csr(const Call& call, rocsparse_direction dir, int64_t mb,
                                   int64_t nb, rocsparse_mat_descr bsr_descr, Array bsr_val,
                                   Indices bsr_row_ptr, Indices bsr_col_ind, int64_t block_dim,
                                   rocsparse_mat_descr csr_descr, Array csr_val,
                                   Indices csr_row_ptr, Indices csr_col_ind) {
    const Blocks blocks{dir, block_dim};
    require({enums(dir), sizes(mb, nb), pointers(bsr_descr), sorted(bsr_descr), general(bsr_descr),
             arrays(mb, bsr_row_ptr.data), blocks.check_side(), pointers(csr_descr),
             sorted(csr_descr), general(csr_descr), arrays(mb, csr_row_ptr.data)});
    Compressed b{mb * block_dim, nb * block_dim, 0, csr_descr, csr_val, csr_row_ptr, csr_col_ind};
    if (any_zero(mb, nb)) return write_empty_result(call, b, {});
    const Compressed a =
        Compressed{mb, nb, 0, bsr_descr, bsr_val, bsr_row_ptr, bsr_col_ind, blocks}.counted(call);
    if (a.nnz == 0) return write_empty_result(call, b, {});
    require({a.check_arrays(), pointers(csr_val.data, csr_col_ind.data)});
    b.nnz = WAVEBLAS_UNKNOWN_ENTRIES;
    rocsparse_int total = 0;
    return call.status(waveblas_sparse_repack(call.native(), a.view(), b.view(), WAVEBLAS_ALL_PARTS,
                                              waveblas_host_result(WAVEBLAS_I32, &total)));
}

}  // namespace waveblas::compat::rocsparse
