// csrgemm in its five stages, and spgemm.
#include "rocsparse-algebra.hpp"
#include "rocsparse/operands.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// `c = alpha * a * b + beta * d`. The scalars of absent terms, or of a stage without values, are
/// null.
struct SparseSum {
    Scalar alpha;
    waveblas_sparse_matrix a;
    waveblas_sparse_matrix b;
    Scalar beta;
    waveblas_sparse_matrix d;
    waveblas_sparse_matrix c;
    Terms terms;

    [[nodiscard]] waveblas_status run(const Call& call, uint32_t parts,
                                      const waveblas_result& total = waveblas_no_result()) const {
        const auto factor = [&](Scalar scalar, bool is_present) {
            return is_present && (parts & WAVEBLAS_VALUES) != 0 ? call.scalar(scalar)
                                                                : waveblas_real(0);
        };
        if (terms.sum && !terms.product)
            return scale_addend(call, factor(beta, true), parts, total);
        return waveblas_spgemm(call.native(), factor(alpha, terms.product),
                               terms.product ? a : empty(c.rows, 0),
                               terms.product ? b : empty(0, c.cols), factor(beta, terms.sum),
                               terms.sum ? d : empty(c.rows, c.cols), c, parts, total);
    }

private:
    [[nodiscard]] waveblas_sparse_matrix empty(int64_t rows, int64_t cols) const {
        return waveblas_csr(static_cast<waveblas_type>(c.type), rows, cols, 0, nullptr, nullptr,
                            nullptr, c.indexing);
    }

    /// With the sum alone `c` keeps the order of `d`, and may share its indices.
    [[nodiscard]] waveblas_status scale_addend(const Call& call, const waveblas_scalar& factor,
                                               uint32_t parts, const waveblas_result& total) const {
        const auto copy = [&](waveblas_part part) {
            return waveblas_sparse_filter(call.native(), d, waveblas_real(-1), c, part, total);
        };
        if ((parts & WAVEBLAS_OFFSETS) != 0) return copy(WAVEBLAS_OFFSETS);
        const bool shares_indices =
            c.col_indices == d.col_indices && c.indexing.base == d.indexing.base;
        if ((parts & WAVEBLAS_INDICES) != 0 && !shares_indices)
            call.require(copy(WAVEBLAS_INDICES));
        if ((parts & WAVEBLAS_VALUES) == 0) return WAVEBLAS_SUCCESS;
        if (c.values != d.values) call.require(copy(WAVEBLAS_VALUES));
        const waveblas_matrix values = waveblas_col_major(static_cast<waveblas_type>(c.type),
                                                          c.values, d.entries, 1, d.entries);
        return waveblas_geam(call.native(), factor, values, waveblas_real(0), values, values);
    }
};

/// The operands of a typed stage. A stage without values has null scalars.
struct TypedSum {
    rocsparse_operation op_a;
    rocsparse_operation op_b;
    Scalar alpha;
    Compressed a;
    Compressed b;
    Scalar beta;
    Compressed d;
    Compressed c;

    [[nodiscard]] rocsparse_status check_sizes(Terms terms) const {
        return sizes(c.m, c.n, a.n, terms.product ? a.nnz : 0, terms.product ? b.nnz : 0,
                     terms.sum ? d.nnz : 0);
    }

    void check_operands(Terms terms, bool with_values) const {
        const auto check = [&](const Compressed& each, Scalar factor) {
            require(
                {pointers(each.descr), with_values ? each.check_arrays() : each.check_pattern()});
            if (with_values) require({pointers(factor.data)});
        };
        if (terms.product) check(a, alpha), check(b, alpha);
        if (terms.sum) check(d, beta);
    }

    void check_kinds(Terms terms) const {
        if (terms.product) require({plain(a.descr), plain(b.descr)});
        if (terms.sum) require({plain(d.descr)});
        require({plain(c.descr)});
    }

    void check_product(Terms terms, const void* buffer) const {
        if (!terms.product) return;
        require({implemented(op_a == rocsparse_operation_none && op_b == rocsparse_operation_none),
                 pointers(buffer)});
    }

    [[nodiscard]] SparseSum native(Terms terms) const {
        const waveblas_sparse_matrix result = c.view();
        return {alpha, terms.product ? a.view() : result, terms.product ? b.view() : result,
                beta,  terms.sum ? d.view() : result,     result,
                terms};
    }
};

Terms terms_in(rocsparse_mat_info info) {
    if (info == nullptr || !info->terms) throw Refusal{rocsparse_status_invalid_pointer};
    return *info->terms;
}

Terms terms_of(const void* alpha, int64_t k, int64_t nnz_a, int64_t nnz_b, const void* beta,
               int64_t nnz_d) {
    return {alpha != nullptr && !any_zero(k, nnz_a, nnz_b), beta != nullptr && nnz_d != 0};
}

rocsparse_status has_a_scalar(const void* alpha, const void* beta) {
    return refuse_if(alpha == nullptr && beta == nullptr, rocsparse_status_invalid_pointer);
}

size_t sum_buffer_size(Terms terms, int64_t m, int64_t n) {
    return terms.product && !any_zero(m, n) ? token_buffer_size : 0;
}

constexpr Scalar no_scalar{nullptr, rocsparse_datatype_f32_r};

}  // namespace

rocsparse_status adapters::csrgemm_buffer_size(
    const Call& /*call*/, rocsparse_operation trans_A, rocsparse_operation trans_B, int64_t m,
    int64_t n, int64_t k, Scalar alpha, rocsparse_mat_descr descr_A, int64_t nnz_A,
    Indices csr_row_ptr_A, Indices csr_col_ind_A, rocsparse_mat_descr descr_B, int64_t nnz_B,
    Indices csr_row_ptr_B, Indices csr_col_ind_B, Scalar beta, rocsparse_mat_descr descr_D,
    int64_t nnz_D, Indices csr_row_ptr_D, Indices csr_col_ind_D, rocsparse_mat_info info_C,
    size_t* buffer_size) {
    const TypedSum sum{trans_A,
                       trans_B,
                       alpha,
                       {m, k, nnz_A, descr_A, no_values, csr_row_ptr_A, csr_col_ind_A},
                       {k, n, nnz_B, descr_B, no_values, csr_row_ptr_B, csr_col_ind_B},
                       beta,
                       {m, n, nnz_D, descr_D, no_values, csr_row_ptr_D, csr_col_ind_D},
                       {m, n, 0, nullptr, no_values, {}, {}}};
    require({pointers(info_C)});
    const Terms terms = terms_of(alpha.data, k, nnz_A, nnz_B, beta.data, nnz_D);
    info_C->terms = terms;
    require({enums(trans_A, trans_B), sum.check_sizes(terms), has_a_scalar(alpha.data, beta.data)});
    sum.check_operands(terms, /*with_values=*/false);
    require({pointers(buffer_size)});
    sum.check_kinds(terms);
    sum.check_product(terms, buffer_size);
    return answer(out(buffer_size, sum_buffer_size(terms, m, n)));
}

rocsparse_status adapters::csrgemm_nnz(
    const Call& call, rocsparse_operation trans_A, rocsparse_operation trans_B, int64_t m,
    int64_t n, int64_t k, rocsparse_mat_descr descr_A, int64_t nnz_A, Indices csr_row_ptr_A,
    Indices csr_col_ind_A, rocsparse_mat_descr descr_B, int64_t nnz_B, Indices csr_row_ptr_B,
    Indices csr_col_ind_B, rocsparse_mat_descr descr_D, int64_t nnz_D, Indices csr_row_ptr_D,
    Indices csr_col_ind_D, rocsparse_mat_descr descr_C, Indices csr_row_ptr_C, Indices nnz_C,
    rocsparse_mat_info info_C, void* temp_buffer) {
    const TypedSum sum{trans_A,
                       trans_B,
                       no_scalar,
                       {m, k, nnz_A, descr_A, no_values, csr_row_ptr_A, csr_col_ind_A},
                       {k, n, nnz_B, descr_B, no_values, csr_row_ptr_B, csr_col_ind_B},
                       no_scalar,
                       {m, n, nnz_D, descr_D, no_values, csr_row_ptr_D, csr_col_ind_D},
                       {m, n, 0, descr_C, no_values, csr_row_ptr_C, {nullptr, csr_row_ptr_C.type}}};
    const Terms terms = terms_in(info_C);
    require({enums(trans_A, trans_B), sum.check_sizes(terms)});
    sum.check_operands(terms, /*with_values=*/false);
    require({pointers(descr_C, nnz_C.data), sum.c.check_pattern()});
    sum.check_kinds(terms);
    if (any_zero(m, n) || (!terms.product && !terms.sum))
        return write_empty_result(call, sum.c, nnz_C);
    sum.check_product(terms, temp_buffer);
    return write_total(call, nnz_C, terms.product && m * n >= INT32_MAX,
                       [&](const waveblas_result& total) {
                           return sum.native(terms).run(call, WAVEBLAS_OFFSETS, total);
                       });
}

rocsparse_status adapters::csrgemm(
    const Call& call, rocsparse_operation trans_A, rocsparse_operation trans_B, int64_t m,
    int64_t n, int64_t k, Scalar alpha, rocsparse_mat_descr descr_A, int64_t nnz_A, Array csr_val_A,
    Indices csr_row_ptr_A, Indices csr_col_ind_A, rocsparse_mat_descr descr_B, int64_t nnz_B,
    Array csr_val_B, Indices csr_row_ptr_B, Indices csr_col_ind_B, Scalar beta,
    rocsparse_mat_descr descr_D, int64_t nnz_D, Array csr_val_D, Indices csr_row_ptr_D,
    Indices csr_col_ind_D, rocsparse_mat_descr descr_C, Array csr_val_C, Indices csr_row_ptr_C,
    Indices csr_col_ind_C, rocsparse_mat_info info_C, void* temp_buffer) {
    const TypedSum sum{
        trans_A,
        trans_B,
        alpha,
        {m, k, nnz_A, descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A},
        {k, n, nnz_B, descr_B, csr_val_B, csr_row_ptr_B, csr_col_ind_B},
        beta,
        {m, n, nnz_D, descr_D, csr_val_D, csr_row_ptr_D, csr_col_ind_D},
        {m, n, WAVEBLAS_UNKNOWN_ENTRIES, descr_C, csr_val_C, csr_row_ptr_C, csr_col_ind_C}};
    require({enums(trans_A, trans_B), sizes(m, n, k)});
    const Terms terms = terms_in(info_C);
    if (!terms.product && !terms.sum) return rocsparse_status_success;
    require({sum.check_sizes(terms)});
    sum.check_operands(terms, /*with_values=*/true);
    require({pointers(descr_C), sum.c.check_pattern()});
    const bool has_entries = sum.c.has_entries_to_write(call);
    sum.check_kinds(terms);
    if (any_zero(m, n)) return rocsparse_status_success;
    sum.check_product(terms, temp_buffer);
    return has_entries ? call.status(sum.native(terms).run(call, entry_parts))
                       : rocsparse_status_success;
}

rocsparse_status adapters::csrgemm_symbolic(
    const Call& call, rocsparse_operation trans_A, rocsparse_operation trans_B, int64_t m,
    int64_t n, int64_t k, rocsparse_mat_descr descr_A, int64_t nnz_A, Indices csr_row_ptr_A,
    Indices csr_col_ind_A, rocsparse_mat_descr descr_B, int64_t nnz_B, Indices csr_row_ptr_B,
    Indices csr_col_ind_B, rocsparse_mat_descr descr_D, int64_t nnz_D, Indices csr_row_ptr_D,
    Indices csr_col_ind_D, rocsparse_mat_descr descr_C, int64_t nnz_C, Indices csr_row_ptr_C,
    Indices csr_col_ind_C, rocsparse_mat_info info_C, void* temp_buffer) {
    const TypedSum sum{trans_A,
                       trans_B,
                       no_scalar,
                       {m, k, nnz_A, descr_A, no_values, csr_row_ptr_A, csr_col_ind_A},
                       {k, n, nnz_B, descr_B, no_values, csr_row_ptr_B, csr_col_ind_B},
                       no_scalar,
                       {m, n, nnz_D, descr_D, no_values, csr_row_ptr_D, csr_col_ind_D},
                       {m, n, nnz_C, descr_C, no_values, csr_row_ptr_C, csr_col_ind_C}};
    require(
        {pointers(info_C), enums(trans_A, trans_B), sizes(m, n, k, nnz_A, nnz_B, nnz_C, nnz_D)});
    const Terms terms = terms_in(info_C);
    if (any_zero(m, n, nnz_C)) return rocsparse_status_success;
    sum.check_operands(terms, /*with_values=*/false);
    require({pointers(descr_C), sum.c.check_pattern()});
    sum.check_product(terms, temp_buffer);
    return call.status(sum.native(terms).run(call, WAVEBLAS_INDICES));
}

rocsparse_status adapters::csrgemm_numeric(
    const Call& call, rocsparse_operation trans_A, rocsparse_operation trans_B, int64_t m,
    int64_t n, int64_t k, Scalar alpha, rocsparse_mat_descr descr_A, int64_t nnz_A, Array csr_val_A,
    Indices csr_row_ptr_A, Indices csr_col_ind_A, rocsparse_mat_descr descr_B, int64_t nnz_B,
    Array csr_val_B, Indices csr_row_ptr_B, Indices csr_col_ind_B, Scalar beta,
    rocsparse_mat_descr descr_D, int64_t nnz_D, Array csr_val_D, Indices csr_row_ptr_D,
    Indices csr_col_ind_D, rocsparse_mat_descr descr_C, int64_t nnz_C, Array csr_val_C,
    Indices csr_row_ptr_C, Indices csr_col_ind_C, rocsparse_mat_info info_C, void* temp_buffer) {
    const TypedSum sum{trans_A,
                       trans_B,
                       alpha,
                       {m, k, nnz_A, descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A},
                       {k, n, nnz_B, descr_B, csr_val_B, csr_row_ptr_B, csr_col_ind_B},
                       beta,
                       {m, n, nnz_D, descr_D, csr_val_D, csr_row_ptr_D, csr_col_ind_D},
                       {m, n, nnz_C, descr_C, csr_val_C, csr_row_ptr_C, csr_col_ind_C}};
    require({enums(trans_A, trans_B), sizes(m, n, k, nnz_A, nnz_B, nnz_C, nnz_D)});
    const Terms terms = terms_in(info_C);
    if (any_zero(m, n) || (nnz_C == 0 && terms.product != terms.sum))
        return rocsparse_status_success;
    sum.check_operands(terms, /*with_values=*/true);
    require({pointers(descr_C), sum.c.check_arrays()});
    if (terms.product) require({pointers(temp_buffer)});
    sum.check_kinds(terms);
    sum.check_product(terms, temp_buffer);
    return call.status(sum.native(terms).run(call, WAVEBLAS_VALUES));
}

rocsparse_status adapters::spgemm(const Call& call, rocsparse_operation trans_A,
                                  rocsparse_operation trans_B, const void* alpha,
                                  rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr B,
                                  const void* beta, rocsparse_const_spmat_descr D,
                                  rocsparse_spmat_descr C, rocsparse_datatype compute_type,
                                  rocsparse_spgemm_alg alg, rocsparse_spgemm_stage stage,
                                  size_t* buffer_size, void* temp_buffer) {
    const bool asks_size = stage == rocsparse_spgemm_stage_buffer_size;
    require({enums(trans_A, trans_B), pointers(A, B, D, C), enums(compute_type, alg, stage),
             refuse_if(asks_size && buffer_size == nullptr, rocsparse_status_invalid_pointer)});
    for (const auto* each : {A, B, D})
        require({implemented(each->format == C->format && each->values.type == compute_type &&
                             C->values.type == compute_type)});
    for (const auto* each : {A, B, D}) {
        require({refuse_if(
            each->row_array.type != C->row_array.type || each->col_array.type != C->col_array.type,
            rocsparse_status_type_mismatch)});
    }
    require({implemented(has_supported_indices(*C) && has_letter(compute_type) &&
                         C->format == rocsparse_format_csr && !any_batched(*A, *B, *D, *C))});
    if (asks_size) {
        require({has_a_scalar(alpha, beta)});
        C->terms = terms_of(alpha, A->cols, A->nnz, B->nnz, beta, D->nnz);
    }
    require({refuse_if(!C->terms, rocsparse_status_invalid_pointer)});
    const Terms terms = C->terms.value_or(Terms{});
    if (terms.product) {
        require({plain(&A->attributes), plain(&B->attributes),
                 implemented(trans_A == rocsparse_operation_none &&
                             trans_B == rocsparse_operation_none)});
    }
    if (terms.sum) require({plain(&D->attributes)});
    if (asks_size) return answer(out(buffer_size, sum_buffer_size(terms, C->rows, C->cols)));
    if (sum_buffer_size(terms, C->rows, C->cols) > 0) require({pointers(temp_buffer)});

    const SparseSum sum{
        {alpha, compute_type}, view(*A), view(*B), {beta, compute_type}, view(*D), view(*C), terms};
    if (stage == rocsparse_spgemm_stage_nnz) {
        C->plan.retire();
        return call.status(
            sum.run(call, WAVEBLAS_OFFSETS, waveblas_host_result(WAVEBLAS_I64, &C->nnz)));
    }
    if (any_zero(C->rows, C->cols)) return rocsparse_status_success;
    uint32_t parts = entry_parts;
    if (stage == rocsparse_spgemm_stage_symbolic) parts = WAVEBLAS_INDICES;
    if (stage == rocsparse_spgemm_stage_numeric) parts = WAVEBLAS_VALUES;
    return call.status(sum.run(call, parts));
}

}  // namespace waveblas::compat::rocsparse
