#include "bench/compat/rocsparse_library.hpp"

#include <cstdint>
#include <stdexcept>

namespace waveblas::clients {
namespace {

rocsparse_indextype index_type(std::int32_t type) {
    return type == WAVEBLAS_I32 ? rocsparse_indextype_i32 : rocsparse_indextype_i64;
}

/// Descriptors that can be given a batch or an attribute take their arrays as mutable.
void* writable(const void* data) {
    return const_cast<void*>(data);
}

}  // namespace

void check_rocsparse(rocsparse_status status, const std::string& function) {
    if (status == rocsparse_status_success) return;
    throw std::runtime_error(function + " returned " + rocsparse_get_status_name(status));
}

rocsparse_datatype rocsparse_type(std::int32_t type) {
    switch (type) {
        case WAVEBLAS_F32: return rocsparse_datatype_f32_r;
        case WAVEBLAS_F64: return rocsparse_datatype_f64_r;
        case WAVEBLAS_C32: return rocsparse_datatype_f32_c;
        case WAVEBLAS_C64: return rocsparse_datatype_f64_c;
        default: throw std::logic_error("rocsparse-bench has no such precision");
    }
}

rocsparse_operation to_rocsparse(Op op) {
    if (!transposes(op)) return rocsparse_operation_none;
    return conjugates(op) ? rocsparse_operation_conjugate_transpose : rocsparse_operation_transpose;
}

rocsparse_index_base index_base(const waveblas_indexing& indexing) {
    return indexing.base == 0 ? rocsparse_index_base_zero : rocsparse_index_base_one;
}

Shared<rocsparse_dnvec_descr> generic_descriptor(const waveblas_vector& x) {
    rocsparse_dnvec_descr vector = nullptr;
    check_rocsparse(
        rocsparse_create_dnvec_descr(&vector, x.size, writable(x.data), rocsparse_type(x.type)),
        "rocsparse_create_dnvec_descr");
    return {vector, rocsparse_destroy_dnvec_descr};
}

Shared<rocsparse_spmat_descr> generic_descriptor(const waveblas_sparse_matrix& a) {
    const rocsparse_indextype indices = index_type(a.indexing.index_type);
    const auto members = static_cast<rocsparse_int>(a.batch.count);
    rocsparse_spmat_descr matrix = nullptr;
    if (a.format == WAVEBLAS_COO) {
        check_rocsparse(
            rocsparse_create_coo_descr(&matrix, a.rows, a.cols, a.entries, writable(a.row_indices),
                                       writable(a.col_indices), writable(a.values), indices,
                                       index_base(a.indexing), rocsparse_type(a.type)),
            "rocsparse_create_coo_descr");
        rocsparse_coo_set_strided_batch(matrix, members, a.batch.stride);
    } else {
        const bool by_row = a.format == WAVEBLAS_CSR;
        const auto create = by_row ? rocsparse_create_csr_descr : rocsparse_create_csc_descr;
        check_rocsparse(
            create(&matrix, a.rows, a.cols, a.entries, writable(a.offsets),
                   writable(minor_array(a)), writable(a.values), index_type(a.indexing.offset_type),
                   indices, index_base(a.indexing), rocsparse_type(a.type)),
            by_row ? "rocsparse_create_csr_descr" : "rocsparse_create_csc_descr");
        const auto set_batch =
            by_row ? rocsparse_csr_set_strided_batch : rocsparse_csc_set_strided_batch;
        set_batch(matrix, members, a.offset_stride, a.batch.stride);
    }
    return {matrix, rocsparse_destroy_spmat_descr};
}

Shared<rocsparse_dnmat_descr> generic_descriptor(const waveblas_matrix& a, Order order) {
    const bool by_row = order == Order::row_major;
    rocsparse_dnmat_descr matrix = nullptr;
    check_rocsparse(
        rocsparse_create_dnmat_descr(&matrix, a.rows, a.cols, by_row ? a.row_stride : a.col_stride,
                                     writable(a.data), rocsparse_type(a.type),
                                     by_row ? rocsparse_order_row : rocsparse_order_column),
        "rocsparse_create_dnmat_descr");
    Shared<rocsparse_dnmat_descr> owner(matrix, rocsparse_destroy_dnmat_descr);
    // Unless the members are empty, a stride of zero shares one: upstream spells that as no batch.
    if ((by_row ? a.rows : a.cols) == 0 || a.batch.stride != 0) {
        check_rocsparse(rocsparse_dnmat_set_strided_batch(
                            matrix, static_cast<rocsparse_int>(a.batch.count), a.batch.stride),
                        "rocsparse_dnmat_set_strided_batch");
    }
    return owner;
}

Rocsparse::Rocsparse(int base) {
    rocsparse_handle handle = nullptr;
    check_rocsparse(rocsparse_create_handle(&handle), "rocsparse_create_handle");
    handle_ = {handle, rocsparse_destroy_handle};

    rocsparse_mat_descr descriptor = nullptr;
    check_rocsparse(rocsparse_create_mat_descr(&descriptor), "rocsparse_create_mat_descr");
    descriptor_ = {descriptor, rocsparse_destroy_mat_descr};
    check_rocsparse(rocsparse_set_mat_index_base(descriptor, index_base(waveblas_indexing32(base))),
                    "rocsparse_set_mat_index_base");
}

}  // namespace waveblas::clients
