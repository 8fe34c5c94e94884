// The descriptor of a dense matrix.
#include <algorithm>

#include "rocsparse/descriptors.hpp"

using namespace waveblas::compat;
using namespace waveblas::compat::rocsparse;

namespace {

template <class Pointer>
rocsparse_status create(Pointer* descr, const _rocsparse_dnmat_descr& a) {
    constexpr bool enums_come_last = std::is_same_v<Pointer, rocsparse_const_dnmat_descr>;
    const bool bad_enum = any_invalid(a.values.type, a.order);
    const int64_t length = a.order == rocsparse_order_row ? a.cols : a.rows;
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    if (any_negative(a.rows, a.cols)) return rocsparse_status_invalid_size;
    if (bad_enum && !enums_come_last) return rocsparse_status_invalid_value;
    if (is_valid(a.order) && a.ld < std::max<int64_t>(1, length))
        return rocsparse_status_invalid_size;
    if (any_missing(std::min(a.rows, a.cols), a.values.data))
        return rocsparse_status_invalid_pointer;
    if (bad_enum) return rocsparse_status_invalid_value;
    return publish(descr, a);
}

template <class Pointer>
rocsparse_status get(rocsparse_const_dnmat_descr a, int64_t* rows, int64_t* cols, int64_t* ld,
                     Pointer* values, rocsparse_datatype* type, rocsparse_order* order) {
    if (a == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(rows, a->rows), out(cols, a->cols), out(ld, a->ld),
                  out(values, a->values.data), out(type, a->values.type), out(order, a->order));
}

}  // namespace

rocsparse_status rocsparse_create_dnmat_descr(rocsparse_dnmat_descr* descr, int64_t rows,
                                              int64_t cols, int64_t ld, void* values,
                                              rocsparse_datatype data_type, rocsparse_order order) {
    return create(descr, {rows, cols, ld, {values, data_type}, order});
}

rocsparse_status rocsparse_create_const_dnmat_descr(rocsparse_const_dnmat_descr* descr,
                                                    int64_t rows, int64_t cols, int64_t ld,
                                                    const void* values,
                                                    rocsparse_datatype data_type,
                                                    rocsparse_order order) {
    return create(descr, {rows, cols, ld, {values, data_type}, order});
}

rocsparse_status rocsparse_destroy_dnmat_descr(rocsparse_const_dnmat_descr descr) {
    return destroy(descr);
}

rocsparse_status rocsparse_dnmat_get(rocsparse_dnmat_descr descr, int64_t* rows, int64_t* cols,
                                     int64_t* ld, void** values, rocsparse_datatype* data_type,
                                     rocsparse_order* order) {
    return get(descr, rows, cols, ld, values, data_type, order);
}

rocsparse_status rocsparse_const_dnmat_get(rocsparse_const_dnmat_descr descr, int64_t* rows,
                                           int64_t* cols, int64_t* ld, const void** values,
                                           rocsparse_datatype* data_type, rocsparse_order* order) {
    return get(descr, rows, cols, ld, values, data_type, order);
}

rocsparse_status rocsparse_dnmat_get_values(rocsparse_dnmat_descr descr, void** values) {
    return get_values(descr, values);
}

rocsparse_status rocsparse_const_dnmat_get_values(rocsparse_const_dnmat_descr descr,
                                                  const void** values) {
    return get_values(descr, values);
}

rocsparse_status rocsparse_dnmat_set_values(rocsparse_dnmat_descr descr, void* values) {
    return set_values(descr, values);
}

rocsparse_status rocsparse_dnmat_get_strided_batch(rocsparse_const_dnmat_descr descr,
                                                   rocsparse_int* batch_count,
                                                   int64_t* batch_stride) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(batch_count, descr->batch_count), out(batch_stride, descr->batch_stride));
}

rocsparse_status rocsparse_dnmat_set_strided_batch(rocsparse_dnmat_descr descr,
                                                   rocsparse_int batch_count,
                                                   int64_t batch_stride) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    const int64_t lines = descr->order == rocsparse_order_row ? descr->rows : descr->cols;
    const Wide least_stride = batch_count > 1 ? Wide{descr->ld} * lines : 0;
    if (batch_count <= 0 || batch_stride < least_stride) return rocsparse_status_invalid_value;
    descr->batch_count = batch_count;
    descr->batch_stride = batch_stride;
    return rocsparse_status_success;
}
