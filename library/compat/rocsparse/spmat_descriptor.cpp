// The descriptor of a sparse matrix.
#include <cstring>

#include "rocsparse/descriptors.hpp"

using namespace waveblas::compat;
using namespace waveblas::compat::rocsparse;

namespace {

rocsparse_status create(rocsparse_const_spmat_descr* descr, const _rocsparse_spmat_descr& a,
                        bool needs_offsets = true) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    if (any_negative(a.rows, a.cols, a.nnz) || a.nnz > Wide{a.rows} * a.cols) {
        return rocsparse_status_invalid_size;
    }
    if (any_missing(a.format == rocsparse_format_csr && needs_offsets ? a.rows : a.nnz,
                    a.row_array.data) ||
        any_missing(a.format == rocsparse_format_csc ? a.cols : a.nnz, a.col_array.data) ||
        any_missing(a.nnz, a.values.data)) {
        return rocsparse_status_invalid_pointer;
    }
    if (any_invalid(a.row_array.type, a.col_array.type, a.attributes.base, a.values.type)) {
        return rocsparse_status_invalid_value;
    }
    return publish(descr, a);
}

template <class Pointer>
rocsparse_status get(rocsparse_const_spmat_descr a, int64_t* rows, int64_t* cols, int64_t* nnz,
                     Pointer* row_array, Pointer* col_array, Pointer* values,
                     rocsparse_indextype* row_type, rocsparse_indextype* col_type,
                     rocsparse_index_base* base, rocsparse_datatype* type) {
    if (a == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(rows, a->rows), out(cols, a->cols), out(nnz, a->nnz),
                  out(row_array, a->row_array.data), out(col_array, a->col_array.data),
                  out(values, a->values.data), out(col_type, a->col_array.type),
                  out(row_type, a->row_array.type), out(base, a->attributes.base),
                  out(type, a->values.type));
}

rocsparse_status set_pointers(rocsparse_spmat_descr a, void* row_array, void* col_array,
                              void* values) {
    a->row_array.data = row_array;
    a->col_array.data = col_array;
    a->values.data = values;
    a->plan.retire();
    return rocsparse_status_success;
}

rocsparse_status set_batch(rocsparse_spmat_descr a, int count, int64_t offsets_stride,
                           int64_t entries_stride) {
    if (a == nullptr) return rocsparse_status_invalid_pointer;
    if (count <= 0 || any_negative(offsets_stride, entries_stride))
        return rocsparse_status_invalid_value;
    a->batch_count = count;
    a->offsets_batch_stride = offsets_stride;
    a->entries_batch_stride = entries_stride;
    return rocsparse_status_success;
}

/// Checks a request for an attribute, and passes its field to `access`.
template <class Descriptor, class Access>
rocsparse_status with_attribute(Descriptor* a, rocsparse_spmat_attribute attribute,
                                const void* data, size_t data_size, Access access) {
    if (a == nullptr) return rocsparse_status_invalid_pointer;
    if (!is_valid(attribute)) return rocsparse_status_invalid_value;
    if (data == nullptr) return rocsparse_status_invalid_pointer;
    if (data_size != sizeof(int)) return rocsparse_status_invalid_size;
    switch (attribute) {
        case rocsparse_spmat_fill_mode: return access(a->attributes.fill_mode);
        case rocsparse_spmat_diag_type: return access(a->attributes.diag_type);
        case rocsparse_spmat_matrix_type: return access(a->attributes.type);
        default: return access(a->attributes.storage_mode);
    }
}

}  // namespace

rocsparse_status rocsparse_create_coo_descr(rocsparse_spmat_descr* descr, int64_t rows,
                                            int64_t cols, int64_t nnz, void* coo_row_ind,
                                            void* coo_col_ind, void* coo_val,
                                            rocsparse_indextype idx_type,
                                            rocsparse_index_base idx_base,
                                            rocsparse_datatype data_type) {
    return rocsparse_create_const_coo_descr(const_cast<rocsparse_const_spmat_descr*>(descr), rows,
                                            cols, nnz, coo_row_ind, coo_col_ind, coo_val, idx_type,
                                            idx_base, data_type);
}

rocsparse_status rocsparse_create_const_coo_descr(rocsparse_const_spmat_descr* descr, int64_t rows,
                                                  int64_t cols, int64_t nnz,
                                                  const void* coo_row_ind, const void* coo_col_ind,
                                                  const void* coo_val, rocsparse_indextype idx_type,
                                                  rocsparse_index_base idx_base,
                                                  rocsparse_datatype data_type) {
    return create(descr, {rocsparse_format_coo,
                          rows,
                          cols,
                          nnz,
                          {coo_row_ind, idx_type},
                          {coo_col_ind, idx_type},
                          {coo_val, data_type},
                          {.base = idx_base}});
}

rocsparse_status rocsparse_create_csr_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csr_row_ptr,
    void* csr_col_ind, void* csr_val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return rocsparse_create_const_csr_descr(const_cast<rocsparse_const_spmat_descr*>(descr), rows,
                                            cols, nnz, csr_row_ptr, csr_col_ind, csr_val,
                                            row_ptr_type, col_ind_type, idx_base, data_type);
}

rocsparse_status rocsparse_create_csr_descr_SWDEV_453599(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csr_row_ptr,
    void* csr_col_ind, void* csr_val, rocsparse_indextype row_ptr_type,
    rocsparse_indextype col_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return create(const_cast<rocsparse_const_spmat_descr*>(descr),
                  {rocsparse_format_csr,
                   rows,
                   cols,
                   nnz,
                   {csr_row_ptr, row_ptr_type},
                   {csr_col_ind, col_ind_type},
                   {csr_val, data_type},
                   {.base = idx_base}},
                  /*needs_offsets=*/false);
}

rocsparse_status rocsparse_create_const_csr_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    const void* csr_row_ptr, const void* csr_col_ind, const void* csr_val,
    rocsparse_indextype row_ptr_type, rocsparse_indextype col_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return create(descr, {rocsparse_format_csr,
                          rows,
                          cols,
                          nnz,
                          {csr_row_ptr, row_ptr_type},
                          {csr_col_ind, col_ind_type},
                          {csr_val, data_type},
                          {.base = idx_base}});
}

rocsparse_status rocsparse_create_csc_descr(
    rocsparse_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz, void* csc_col_ptr,
    void* csc_row_ind, void* csc_val, rocsparse_indextype col_ptr_type,
    rocsparse_indextype row_ind_type, rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return rocsparse_create_const_csc_descr(const_cast<rocsparse_const_spmat_descr*>(descr), rows,
                                            cols, nnz, csc_col_ptr, csc_row_ind, csc_val,
                                            col_ptr_type, row_ind_type, idx_base, data_type);
}

rocsparse_status rocsparse_create_const_csc_descr(
    rocsparse_const_spmat_descr* descr, int64_t rows, int64_t cols, int64_t nnz,
    const void* csc_col_ptr, const void* csc_row_ind, const void* csc_val,
    rocsparse_indextype col_ptr_type, rocsparse_indextype row_ind_type,
    rocsparse_index_base idx_base, rocsparse_datatype data_type) {
    return create(descr, {rocsparse_format_csc,
                          rows,
                          cols,
                          nnz,
                          {csc_row_ind, row_ind_type},
                          {csc_col_ptr, col_ptr_type},
                          {csc_val, data_type},
                          {.base = idx_base}});
}

rocsparse_status rocsparse_destroy_spmat_descr(rocsparse_const_spmat_descr descr) {
    return destroy(descr);
}

rocsparse_status rocsparse_coo_get(rocsparse_spmat_descr descr, int64_t* rows, int64_t* cols,
                                   int64_t* nnz, void** coo_row_ind, void** coo_col_ind,
                                   void** coo_val, rocsparse_indextype* idx_type,
                                   rocsparse_index_base* idx_base, rocsparse_datatype* data_type) {
    return get(descr, rows, cols, nnz, coo_row_ind, coo_col_ind, coo_val, idx_type, idx_type,
               idx_base, data_type);
}

rocsparse_status rocsparse_const_coo_get(rocsparse_const_spmat_descr descr, int64_t* rows,
                                         int64_t* cols, int64_t* nnz, const void** coo_row_ind,
                                         const void** coo_col_ind, const void** coo_val,
                                         rocsparse_indextype* idx_type,
                                         rocsparse_index_base* idx_base,
                                         rocsparse_datatype* data_type) {
    return get(descr, rows, cols, nnz, coo_row_ind, coo_col_ind, coo_val, idx_type, idx_type,
               idx_base, data_type);
}

rocsparse_status rocsparse_csr_get(rocsparse_spmat_descr descr, int64_t* rows, int64_t* cols,
                                   int64_t* nnz, void** csr_row_ptr, void** csr_col_ind,
                                   void** csr_val, rocsparse_indextype* row_ptr_type,
                                   rocsparse_indextype* col_ind_type,
                                   rocsparse_index_base* idx_base, rocsparse_datatype* data_type) {
    return get(descr, rows, cols, nnz, csr_row_ptr, csr_col_ind, csr_val, row_ptr_type,
               col_ind_type, idx_base, data_type);
}

rocsparse_status rocsparse_const_csr_get(rocsparse_const_spmat_descr descr, int64_t* rows,
                                         int64_t* cols, int64_t* nnz, const void** csr_row_ptr,
                                         const void** csr_col_ind, const void** csr_val,
                                         rocsparse_indextype* row_ptr_type,
                                         rocsparse_indextype* col_ind_type,
                                         rocsparse_index_base* idx_base,
                                         rocsparse_datatype* data_type) {
    return get(descr, rows, cols, nnz, csr_row_ptr, csr_col_ind, csr_val, row_ptr_type,
               col_ind_type, idx_base, data_type);
}

rocsparse_status rocsparse_csc_get(rocsparse_spmat_descr descr, int64_t* rows, int64_t* cols,
                                   int64_t* nnz, void** csc_col_ptr, void** csc_row_ind,
                                   void** csc_val, rocsparse_indextype* col_ptr_type,
                                   rocsparse_indextype* row_ind_type,
                                   rocsparse_index_base* idx_base, rocsparse_datatype* data_type) {
    return get(descr, rows, cols, nnz, csc_row_ind, csc_col_ptr, csc_val, row_ind_type,
               col_ptr_type, idx_base, data_type);
}

rocsparse_status rocsparse_const_csc_get(rocsparse_const_spmat_descr descr, int64_t* rows,
                                         int64_t* cols, int64_t* nnz, const void** csc_col_ptr,
                                         const void** csc_row_ind, const void** csc_val,
                                         rocsparse_indextype* col_ptr_type,
                                         rocsparse_indextype* row_ind_type,
                                         rocsparse_index_base* idx_base,
                                         rocsparse_datatype* data_type) {
    return get(descr, rows, cols, nnz, csc_row_ind, csc_col_ptr, csc_val, row_ind_type,
               col_ptr_type, idx_base, data_type);
}

rocsparse_status rocsparse_coo_set_pointers(rocsparse_spmat_descr descr, void* coo_row_ind,
                                            void* coo_col_ind, void* coo_val) {
    if (descr == nullptr || any_missing(descr->nnz, coo_row_ind, coo_col_ind, coo_val)) {
        return rocsparse_status_invalid_pointer;
    }
    return set_pointers(descr, coo_row_ind, coo_col_ind, coo_val);
}

rocsparse_status rocsparse_csr_set_pointers(rocsparse_spmat_descr descr, void* csr_row_ptr,
                                            void* csr_col_ind, void* csr_val) {
    if (any_null(descr, csr_row_ptr) || any_missing(descr->nnz, csr_col_ind, csr_val)) {
        return rocsparse_status_invalid_pointer;
    }
    return set_pointers(descr, csr_row_ptr, csr_col_ind, csr_val);
}

rocsparse_status rocsparse_csc_set_pointers(rocsparse_spmat_descr descr, void* csc_col_ptr,
                                            void* csc_row_ind, void* csc_val) {
    if (any_null(descr, csc_col_ptr) || any_missing(descr->nnz, csc_row_ind, csc_val)) {
        return rocsparse_status_invalid_pointer;
    }
    return set_pointers(descr, csc_row_ind, csc_col_ptr, csc_val);
}

rocsparse_status rocsparse_spmat_get_size(rocsparse_const_spmat_descr descr, int64_t* rows,
                                          int64_t* cols, int64_t* nnz) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(rows, descr->rows), out(cols, descr->cols), out(nnz, descr->nnz));
}

rocsparse_status rocsparse_spmat_get_format(rocsparse_const_spmat_descr descr,
                                            rocsparse_format* format) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(format, descr->format));
}

rocsparse_status rocsparse_spmat_get_index_base(rocsparse_const_spmat_descr descr,
                                                rocsparse_index_base* idx_base) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(idx_base, descr->attributes.base));
}

rocsparse_status rocsparse_spmat_get_values(rocsparse_spmat_descr descr, void** values) {
    return get_values(descr, values);
}

rocsparse_status rocsparse_const_spmat_get_values(rocsparse_const_spmat_descr descr,
                                                  const void** values) {
    return get_values(descr, values);
}

rocsparse_status rocsparse_spmat_set_values(rocsparse_spmat_descr descr, void* values) {
    return set_values(descr, values);
}

rocsparse_status rocsparse_spmat_get_nnz(rocsparse_const_spmat_descr descr, int64_t* nnz) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(nnz, descr->nnz));
}

rocsparse_status rocsparse_spmat_set_nnz(rocsparse_spmat_descr descr, int64_t nnz) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    if (nnz < 0) return rocsparse_status_invalid_size;
    descr->nnz = nnz;
    descr->nnz_was_counted = false;
    descr->plan.retire();
    return rocsparse_status_success;
}

rocsparse_status rocsparse_spmat_get_strided_batch(rocsparse_const_spmat_descr descr,
                                                   rocsparse_int* batch_count) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(batch_count, descr->batch_count));
}

rocsparse_status rocsparse_spmat_set_strided_batch(rocsparse_spmat_descr descr,
                                                   rocsparse_int batch_count) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    return set_batch(descr, batch_count, descr->offsets_batch_stride, descr->entries_batch_stride);
}

rocsparse_status rocsparse_coo_set_strided_batch(rocsparse_spmat_descr descr,
                                                 rocsparse_int batch_count, int64_t batch_stride) {
    return set_batch(descr, batch_count, 0, batch_stride);
}

rocsparse_status rocsparse_csr_set_strided_batch(rocsparse_spmat_descr descr,
                                                 rocsparse_int batch_count,
                                                 int64_t offsets_batch_stride,
                                                 int64_t columns_values_batch_stride) {
    return set_batch(descr, batch_count, offsets_batch_stride, columns_values_batch_stride);
}

rocsparse_status rocsparse_csc_set_strided_batch(rocsparse_spmat_descr descr,
                                                 rocsparse_int batch_count,
                                                 int64_t offsets_batch_stride,
                                                 int64_t rows_values_batch_stride) {
    return set_batch(descr, batch_count, offsets_batch_stride, rows_values_batch_stride);
}

rocsparse_status rocsparse_spmat_get_attribute(rocsparse_const_spmat_descr descr,
                                               rocsparse_spmat_attribute attribute, void* data,
                                               size_t data_size) {
    return with_attribute(descr, attribute, data, data_size, [&](auto field) {
        std::memcpy(data, &field, sizeof field);
        return rocsparse_status_success;
    });
}

rocsparse_status rocsparse_spmat_set_attribute(rocsparse_spmat_descr descr,
                                               rocsparse_spmat_attribute attribute,
                                               const void* data, size_t data_size) {
    return with_attribute(descr, attribute, data, data_size, [&](auto& field) {
        auto value = field;
        std::memcpy(&value, data, sizeof value);
        return set_enum(field, value);
    });
}
