// check_matrix_csr, check_matrix_csc, check_matrix_coo and check_spmat.
#include "rocsparse-algebra.hpp"
#include "rocsparse-routines.hpp"
#include "rocsparse/views.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// Unused, but no smaller than upstream's least.
constexpr size_t check_buffer_bytes = 256;

struct Verdict {
    uint32_t findings;
    rocsparse_data_status status;
    const char* message;
};

/// In the order in which upstream tries them.
constexpr Verdict verdicts[] = {
    {WAVEBLAS_FOUND_BAD_OFFSET, rocsparse_data_status_invalid_offset_ptr,
     "check_matrix: an offset is below the base, or below the one before it"},
    {WAVEBLAS_FOUND_BAD_INDEX, rocsparse_data_status_invalid_index,
     "check_matrix: an index is outside the matrix"},
    {WAVEBLAS_FOUND_REPEAT, rocsparse_data_status_duplicate_entry,
     "check_matrix: two entries have one position"},
    {WAVEBLAS_FOUND_INF, rocsparse_data_status_inf, "check_matrix: a value is infinite"},
    {WAVEBLAS_FOUND_NAN, rocsparse_data_status_nan, "check_matrix: a value is NaN"},
    {WAVEBLAS_FOUND_ABOVE_DIAGONAL | WAVEBLAS_FOUND_BELOW_DIAGONAL,
     rocsparse_data_status_invalid_fill, "check_matrix: an entry is in the wrong triangle"},
    {WAVEBLAS_FOUND_UNSORTED_LINE, rocsparse_data_status_invalid_sorting,
     "check_matrix: the indices are not sorted"},
};

/// A matrix, and what its caller says of it.
struct Claim {
    Pattern pattern;
    Array values;
    rocsparse_index_base base;
    rocsparse_matrix_type type;
    rocsparse_fill_mode uplo;
    rocsparse_storage_mode storage;

    [[nodiscard]] bool needs_buffer() const { return !pattern.is_coo() || pattern.nnz > 0; }

    template <class... Rest>
    void trace(const Call& call, const char* stem, Rest... rest) const {
        call.trace(Typed{values.type, stem}, pattern.m, pattern.n, pattern.nnz, values,
                   pattern.major, pattern.minor, base, type, uplo, storage, rest...);
    }

    [[nodiscard]] rocsparse_status check(bool lacks_an_output) const {
        if (const auto status = pattern.check()) return status;
        if (any_missing(pattern.nnz, values.data)) return rocsparse_status_invalid_pointer;
        if (any_invalid(base, type, uplo, storage)) return rocsparse_status_invalid_value;
        if (lacks_an_output) return rocsparse_status_invalid_pointer;
        const bool shape_fits = type == rocsparse_matrix_type_general || pattern.m == pattern.n;
        return shape_fits ? rocsparse_status_success : rocsparse_status_invalid_size;
    }

    /// The findings that would refute it, beside those that are always reported.
    [[nodiscard]] uint32_t faults() const {
        uint32_t bits = WAVEBLAS_FOUND_INF | WAVEBLAS_FOUND_NAN;
        if (!pattern.is_coo()) bits |= WAVEBLAS_FOUND_REPEAT;
        if (storage == rocsparse_storage_mode_sorted) bits |= WAVEBLAS_FOUND_UNSORTED_LINE;
        if (type != rocsparse_matrix_type_general) {
            bits |= uplo == rocsparse_fill_mode_lower ? WAVEBLAS_FOUND_ABOVE_DIAGONAL
                                                      : WAVEBLAS_FOUND_BELOW_DIAGONAL;
        }
        return bits;
    }
};

rocsparse_status report_size(const Call& call, const char* stem, const Claim& a,
                             size_t* buffer_size) {
    a.trace(call, stem, buffer_size);
    if (const auto status = a.check(buffer_size == nullptr)) return status;
    return answer(out(buffer_size, a.needs_buffer() ? check_buffer_bytes : 0));
}

rocsparse_status judge(const Call& call, const char* stem, const Claim& a,
                       rocsparse_data_status* data_status, void* temp_buffer) {
    a.trace(call, stem, data_status, temp_buffer);
    const bool lacks_buffer = a.needs_buffer() && temp_buffer == nullptr;
    if (const auto status = a.check(data_status == nullptr || lacks_buffer)) return status;

    uint32_t found = 0;
    if (a.pattern.major_count() > 0) {
        const auto matrix = a.pattern.with(a.values, a.base);
        const auto status = waveblas_sparse_validate(
            call.native(), matrix, a.faults() | WAVEBLAS_COUNT_FROM_FIRST_OFFSET, &found);
        if (status != WAVEBLAS_SUCCESS) return call.status(status);
    } else if (a.pattern.nnz > 0) {
        found = WAVEBLAS_FOUND_WRONG_COUNT;
    }
    if ((found & WAVEBLAS_FOUND_WRONG_COUNT) != 0) {
        call.debug("check_matrix: the last offset minus the first is not nnz");
        return rocsparse_status_invalid_value;
    }
    for (const Verdict& verdict : verdicts) {
        if ((found & verdict.findings) == 0) continue;
        call.debug(verdict.message);
        return answer(out(data_status, verdict.status));
    }
    return answer(out(data_status, rocsparse_data_status_success));
}

}  // namespace

rocsparse_status adapters::check_matrix_csr_buffer_size(
    const Call& call, int64_t m, int64_t n, int64_t nnz, Array csr_val, Indices csr_row_ptr,
    Indices csr_col_ind, rocsparse_index_base idx_base, rocsparse_matrix_type matrix_type,
    rocsparse_fill_mode uplo, rocsparse_storage_mode storage, size_t* buffer_size) {
    return report_size(call, "check_matrix_csr_buffer_size",
                       {{rocsparse_format_csr, m, n, nnz, csr_row_ptr, csr_col_ind},
                        csr_val,
                        idx_base,
                        matrix_type,
                        uplo,
                        storage},
                       buffer_size);
}

rocsparse_status adapters::check_matrix_csr(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                            Array csr_val, Indices csr_row_ptr, Indices csr_col_ind,
                                            rocsparse_index_base idx_base,
                                            rocsparse_matrix_type matrix_type,
                                            rocsparse_fill_mode uplo,
                                            rocsparse_storage_mode storage,
                                            rocsparse_data_status* data_status, void* temp_buffer) {
    return judge(call, "check_matrix_csr",
                 {{rocsparse_format_csr, m, n, nnz, csr_row_ptr, csr_col_ind},
                  csr_val,
                  idx_base,
                  matrix_type,
                  uplo,
                  storage},
                 data_status, temp_buffer);
}

rocsparse_status adapters::check_matrix_csc_buffer_size(
    const Call& call, int64_t m, int64_t n, int64_t nnz, Array csc_val, Indices csc_col_ptr,
    Indices csc_row_ind, rocsparse_index_base idx_base, rocsparse_matrix_type matrix_type,
    rocsparse_fill_mode uplo, rocsparse_storage_mode storage, size_t* buffer_size) {
    return report_size(call, "check_matrix_csc_buffer_size",
                       {{rocsparse_format_csc, m, n, nnz, csc_col_ptr, csc_row_ind},
                        csc_val,
                        idx_base,
                        matrix_type,
                        uplo,
                        storage},
                       buffer_size);
}

rocsparse_status adapters::check_matrix_csc(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                            Array csc_val, Indices csc_col_ptr, Indices csc_row_ind,
                                            rocsparse_index_base idx_base,
                                            rocsparse_matrix_type matrix_type,
                                            rocsparse_fill_mode uplo,
                                            rocsparse_storage_mode storage,
                                            rocsparse_data_status* data_status, void* temp_buffer) {
    return judge(call, "check_matrix_csc",
                 {{rocsparse_format_csc, m, n, nnz, csc_col_ptr, csc_row_ind},
                  csc_val,
                  idx_base,
                  matrix_type,
                  uplo,
                  storage},
                 data_status, temp_buffer);
}

rocsparse_status adapters::check_matrix_coo_buffer_size(
    const Call& call, int64_t m, int64_t n, int64_t nnz, Array coo_val, Indices coo_row_ind,
    Indices coo_col_ind, rocsparse_index_base idx_base, rocsparse_matrix_type matrix_type,
    rocsparse_fill_mode uplo, rocsparse_storage_mode storage, size_t* buffer_size) {
    return report_size(call, "check_matrix_coo_buffer_size",
                       {{rocsparse_format_coo, m, n, nnz, coo_row_ind, coo_col_ind},
                        coo_val,
                        idx_base,
                        matrix_type,
                        uplo,
                        storage},
                       buffer_size);
}

rocsparse_status adapters::check_matrix_coo(const Call& call, int64_t m, int64_t n, int64_t nnz,
                                            Array coo_val, Indices coo_row_ind, Indices coo_col_ind,
                                            rocsparse_index_base idx_base,
                                            rocsparse_matrix_type matrix_type,
                                            rocsparse_fill_mode uplo,
                                            rocsparse_storage_mode storage,
                                            rocsparse_data_status* data_status, void* temp_buffer) {
    return judge(call, "check_matrix_coo",
                 {{rocsparse_format_coo, m, n, nnz, coo_row_ind, coo_col_ind},
                  coo_val,
                  idx_base,
                  matrix_type,
                  uplo,
                  storage},
                 data_status, temp_buffer);
}

rocsparse_status adapters::check_spmat(const Call& call, rocsparse_const_spmat_descr mat,
                                       rocsparse_data_status* data_status,
                                       rocsparse_check_spmat_stage stage, size_t* buffer_size,
                                       void* temp_buffer) {
    if (any_null(mat, data_status)) return rocsparse_status_invalid_pointer;
    if (!is_valid(stage)) return rocsparse_status_invalid_value;
    if (buffer_size == nullptr && temp_buffer == nullptr) return rocsparse_status_invalid_pointer;
    if (!has_supported_indices(*mat) || !has_letter(mat->values.type))
        return rocsparse_status_not_implemented;
    const _rocsparse_mat_descr& is = mat->attributes;
    const Claim claim{
        {mat->format, mat->rows, mat->cols, mat->nnz, major_array(*mat), minor_array(*mat)},
        mat->values,
        is.base,
        is.type,
        is.fill_mode,
        is.storage_mode};
    return stage == rocsparse_check_spmat_stage_buffer_size
               ? report_size(call, "check_spmat_buffer_size", claim, buffer_size)
               : judge(call, "check_spmat", claim, data_status, temp_buffer);
}

}  // namespace waveblas::compat::rocsparse
