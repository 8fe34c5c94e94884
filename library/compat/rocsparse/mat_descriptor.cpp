// rocsparse_mat_descr and rocsparse_mat_info.
#include <tuple>

#include "rocsparse/descriptors.hpp"

using namespace waveblas::compat;
using namespace waveblas::compat::rocsparse;

namespace {

template <class Descriptor>
rocsparse_status create(Descriptor** descr) {
    return descr != nullptr ? publish(descr, Descriptor{}) : rocsparse_status_invalid_pointer;
}

template <class Descriptor>
rocsparse_status copy(Descriptor* dest, const Descriptor* src) {
    if (any_null(dest, src) || dest == src) return rocsparse_status_invalid_pointer;
    *dest = *src;
    return rocsparse_status_success;
}

template <class Enum>
rocsparse_status set(rocsparse_mat_descr descr, Enum _rocsparse_mat_descr::* field, Enum value) {
    return descr != nullptr ? set_enum(descr->*field, value) : rocsparse_status_invalid_pointer;
}

_rocsparse_mat_descr or_default(rocsparse_mat_descr descr) {
    return descr != nullptr ? *descr : _rocsparse_mat_descr{};
}

auto shape(const _rocsparse_mat_info::Analysed& a) {
    return std::tuple(a.trans, a.m, a.n, a.nnz);
}

}  // namespace

rocsparse_status rocsparse_create_mat_descr(rocsparse_mat_descr* descr) {
    return create(descr);
}

rocsparse_status rocsparse_copy_mat_descr(rocsparse_mat_descr dest, rocsparse_mat_descr src) {
    return copy(dest, src);
}

rocsparse_status rocsparse_destroy_mat_descr(rocsparse_mat_descr descr) {
    delete descr;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_create_mat_info(rocsparse_mat_info* info) {
    return create(info);
}

rocsparse_status rocsparse_copy_mat_info(rocsparse_mat_info dest, rocsparse_mat_info src) {
    if (!any_null(dest, src) && dest->analysed && src->analysed &&
        shape(*dest->analysed) != shape(*src->analysed)) {
        return rocsparse_status_invalid_pointer;
    }
    return guarded([&] { return copy(dest, src); });
}

rocsparse_status rocsparse_destroy_mat_info(rocsparse_mat_info info) {
    delete info;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_set_mat_index_base(rocsparse_mat_descr descr,
                                              rocsparse_index_base base) {
    return set(descr, &_rocsparse_mat_descr::base, base);
}

rocsparse_index_base rocsparse_get_mat_index_base(rocsparse_mat_descr descr) {
    return or_default(descr).base;
}

rocsparse_status rocsparse_set_mat_type(rocsparse_mat_descr descr, rocsparse_matrix_type type) {
    return set(descr, &_rocsparse_mat_descr::type, type);
}

rocsparse_matrix_type rocsparse_get_mat_type(rocsparse_mat_descr descr) {
    return or_default(descr).type;
}

rocsparse_status rocsparse_set_mat_fill_mode(rocsparse_mat_descr descr,
                                             rocsparse_fill_mode fill_mode) {
    return set(descr, &_rocsparse_mat_descr::fill_mode, fill_mode);
}

rocsparse_fill_mode rocsparse_get_mat_fill_mode(rocsparse_mat_descr descr) {
    return or_default(descr).fill_mode;
}

rocsparse_status rocsparse_set_mat_diag_type(rocsparse_mat_descr descr,
                                             rocsparse_diag_type diag_type) {
    return set(descr, &_rocsparse_mat_descr::diag_type, diag_type);
}

rocsparse_diag_type rocsparse_get_mat_diag_type(rocsparse_mat_descr descr) {
    return or_default(descr).diag_type;
}

rocsparse_status rocsparse_set_mat_storage_mode(rocsparse_mat_descr descr,
                                                rocsparse_storage_mode storage_mode) {
    return set(descr, &_rocsparse_mat_descr::storage_mode, storage_mode);
}

rocsparse_storage_mode rocsparse_get_mat_storage_mode(rocsparse_mat_descr descr) {
    return or_default(descr).storage_mode;
}
