// The descriptors of sparse and dense vectors.
#include "rocsparse/descriptors.hpp"

using namespace waveblas::compat;
using namespace waveblas::compat::rocsparse;

namespace {

template <class Pointer>
rocsparse_status create(Pointer* descr, const _rocsparse_spvec_descr& x) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    if (any_negative(x.size, x.nnz) || x.nnz > x.size) return rocsparse_status_invalid_size;
    if (any_missing(x.nnz, x.indices.data, x.values.data)) return rocsparse_status_invalid_pointer;
    if (any_invalid(x.indices.type, x.base, x.values.type)) return rocsparse_status_invalid_value;
    return publish(descr, x);
}

template <class Pointer>
rocsparse_status create(Pointer* descr, int64_t size, Array values) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    if (size < 0) return rocsparse_status_invalid_size;
    if (any_missing(size, values.data)) return rocsparse_status_invalid_pointer;
    if (!is_valid(values.type)) return rocsparse_status_invalid_value;
    return publish(descr, _rocsparse_dnvec_descr{size, values});
}

template <class Pointer>
rocsparse_status get(rocsparse_const_spvec_descr x, int64_t* size, int64_t* nnz, Pointer* indices,
                     Pointer* values, rocsparse_indextype* index_type, rocsparse_index_base* base,
                     rocsparse_datatype* type) {
    if (x == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(size, x->size), out(nnz, x->nnz), out(indices, x->indices.data),
                  out(values, x->values.data), out(index_type, x->indices.type), out(base, x->base),
                  out(type, x->values.type));
}

template <class Pointer>
rocsparse_status get(rocsparse_const_dnvec_descr x, int64_t* size, Pointer* values,
                     rocsparse_datatype* type) {
    if (x == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(size, x->size), out(values, x->values.data), out(type, x->values.type));
}

}  // namespace

rocsparse_status rocsparse_create_spvec_descr(rocsparse_spvec_descr* descr, int64_t size,
                                              int64_t nnz, void* indices, void* values,
                                              rocsparse_indextype idx_type,
                                              rocsparse_index_base idx_base,
                                              rocsparse_datatype data_type) {
    return create(descr, {size, nnz, {indices, idx_type}, {values, data_type}, idx_base});
}

rocsparse_status rocsparse_create_const_spvec_descr(rocsparse_const_spvec_descr* descr,
                                                    int64_t size, int64_t nnz, const void* indices,
                                                    const void* values,
                                                    rocsparse_indextype idx_type,
                                                    rocsparse_index_base idx_base,
                                                    rocsparse_datatype data_type) {
    return create(descr, {size, nnz, {indices, idx_type}, {values, data_type}, idx_base});
}

rocsparse_status rocsparse_destroy_spvec_descr(rocsparse_const_spvec_descr descr) {
    return destroy(descr);
}

rocsparse_status rocsparse_spvec_get(rocsparse_spvec_descr descr, int64_t* size, int64_t* nnz,
                                     void** indices, void** values, rocsparse_indextype* idx_type,
                                     rocsparse_index_base* idx_base,
                                     rocsparse_datatype* data_type) {
    return get(descr, size, nnz, indices, values, idx_type, idx_base, data_type);
}

rocsparse_status rocsparse_const_spvec_get(rocsparse_const_spvec_descr descr, int64_t* size,
                                           int64_t* nnz, const void** indices, const void** values,
                                           rocsparse_indextype* idx_type,
                                           rocsparse_index_base* idx_base,
                                           rocsparse_datatype* data_type) {
    return get(descr, size, nnz, indices, values, idx_type, idx_base, data_type);
}

rocsparse_status rocsparse_spvec_get_index_base(rocsparse_const_spvec_descr descr,
                                                rocsparse_index_base* idx_base) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(idx_base, descr->base));
}

rocsparse_status rocsparse_spvec_get_values(rocsparse_spvec_descr descr, void** values) {
    return get_values(descr, values);
}

rocsparse_status rocsparse_const_spvec_get_values(rocsparse_const_spvec_descr descr,
                                                  const void** values) {
    return get_values(descr, values);
}

rocsparse_status rocsparse_spvec_set_values(rocsparse_spvec_descr descr, void* values) {
    return set_values(descr, values);
}

rocsparse_status rocsparse_create_dnvec_descr(rocsparse_dnvec_descr* descr, int64_t size,
                                              void* values, rocsparse_datatype data_type) {
    return create(descr, size, {values, data_type});
}

rocsparse_status rocsparse_create_const_dnvec_descr(rocsparse_const_dnvec_descr* descr,
                                                    int64_t size, const void* values,
                                                    rocsparse_datatype data_type) {
    return create(descr, size, {values, data_type});
}

rocsparse_status rocsparse_destroy_dnvec_descr(rocsparse_const_dnvec_descr descr) {
    return destroy(descr);
}

rocsparse_status rocsparse_dnvec_get(rocsparse_dnvec_descr descr, int64_t* size, void** values,
                                     rocsparse_datatype* data_type) {
    return get(descr, size, values, data_type);
}

rocsparse_status rocsparse_const_dnvec_get(rocsparse_const_dnvec_descr descr, int64_t* size,
                                           const void** values, rocsparse_datatype* data_type) {
    return get(descr, size, values, data_type);
}

rocsparse_status rocsparse_dnvec_get_values(rocsparse_dnvec_descr descr, void** values) {
    return get_values(descr, values);
}

rocsparse_status rocsparse_const_dnvec_get_values(rocsparse_const_dnvec_descr descr,
                                                  const void** values) {
    return get_values(descr, values);
}

rocsparse_status rocsparse_dnvec_set_values(rocsparse_dnvec_descr descr, void* values) {
    return set_values(descr, values);
}
