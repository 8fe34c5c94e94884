#include "bench/compat/rocsparse_library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "harness/runtime.hpp"

namespace waveblas::clients {
namespace {

rocsparse_indextype index_type(std::int32_t type) {
    return type == WAVEBLAS_I32 ? rocsparse_indextype_i32 : rocsparse_indextype_i64;
}

rocsparse_datatype rocsparse_type(waveblas_type type) {
    switch (type) {
        case WAVEBLAS_F32: return rocsparse_datatype_f32_r;
        case WAVEBLAS_F64: return rocsparse_datatype_f64_r;
        case WAVEBLAS_C32: return rocsparse_datatype_f32_c;
        case WAVEBLAS_C64: return rocsparse_datatype_f64_c;
        default: throw std::logic_error("rocsparse-bench has no such precision");
    }
}

}  // namespace

void check_rocsparse(rocsparse_status status, const char* function) {
    if (status == rocsparse_status_success) return;
    throw std::runtime_error(
        fmt::format("{} returned {}", function, rocsparse_get_status_name(status)));
}

rocsparse_operation to_rocsparse(Op op) {
    if (!transposes(op)) return rocsparse_operation_none;
    return conjugates(op) ? rocsparse_operation_conjugate_transpose : rocsparse_operation_transpose;
}

sparse::Arguments arguments_of(const waveblas_sparse_matrix& a) {
    return {.m = static_cast<rocsparse_int>(a.rows),
            .n = static_cast<rocsparse_int>(a.cols),
            .nnz = static_cast<rocsparse_int>(a.entries),
            .values = a.values,
            .major = a.format == WAVEBLAS_COO ? a.row_indices : a.offsets,
            .minor = a.format == WAVEBLAS_CSC ? a.row_indices : a.col_indices};
}

Rocsparse::Rocsparse(waveblas_type type, int base)
    : type_(rocsparse_type(type)),
      base_(base == 0 ? rocsparse_index_base_zero : rocsparse_index_base_one),
      handle_(own("rocsparse_create_handle", rocsparse_create_handle, rocsparse_destroy_handle)),
      descriptor_(own("rocsparse_create_mat_descr", rocsparse_create_mat_descr,
                      rocsparse_destroy_mat_descr)) {
    check_rocsparse(rocsparse_set_mat_index_base(descriptor_, base_),
                    "rocsparse_set_mat_index_base");
}

rocsparse_dnvec_descr Rocsparse::describe(const waveblas_vector& x) {
    return own("rocsparse_create_dnvec_descr", rocsparse_create_dnvec_descr,
               rocsparse_destroy_dnvec_descr, x.size, Pointer(x.data), type_);
}

rocsparse_spmat_descr Rocsparse::describe(const waveblas_sparse_matrix& a) {
    const sparse::Arguments arrays = arguments_of(a);
    const auto make = [&](const char* name, auto create, auto... offset_type) {
        return own(name, create, rocsparse_destroy_spmat_descr, a.rows, a.cols, a.entries,
                   arrays.major, arrays.minor, arrays.values, offset_type...,
                   index_type(a.indexing.index_type), base_, type_);
    };
    const auto members = static_cast<rocsparse_int>(a.batch.count);
    if (a.format == WAVEBLAS_COO) {
        auto* const matrix = make("rocsparse_create_coo_descr", rocsparse_create_coo_descr);
        rocsparse_coo_set_strided_batch(matrix, members, a.batch.stride);
        return matrix;
    }
    const bool by_row = a.format == WAVEBLAS_CSR;
    auto* const matrix = make(by_row ? "rocsparse_create_csr_descr" : "rocsparse_create_csc_descr",
                              by_row ? rocsparse_create_csr_descr : rocsparse_create_csc_descr,
                              index_type(a.indexing.offset_type));
    const auto set_batch =
        by_row ? rocsparse_csr_set_strided_batch : rocsparse_csc_set_strided_batch;
    set_batch(matrix, members, a.offset_stride, a.batch.stride);
    return matrix;
}

rocsparse_dnmat_descr Rocsparse::describe(const waveblas_matrix& a, Order order) {
    const bool by_row = order == Order::row_major;
    auto* const matrix =
        own("rocsparse_create_dnmat_descr", rocsparse_create_dnmat_descr,
            rocsparse_destroy_dnmat_descr, a.rows, a.cols, by_row ? a.row_stride : a.col_stride,
            Pointer(a.data), type_, by_row ? rocsparse_order_row : rocsparse_order_column);
    // Unless the members are empty, a stride of zero shares one: upstream spells that as no batch.
    if ((by_row ? a.rows : a.cols) == 0 || a.batch.stride != 0) {
        check_rocsparse(rocsparse_dnmat_set_strided_batch(
                            matrix, static_cast<rocsparse_int>(a.batch.count), a.batch.stride),
                        "rocsparse_dnmat_set_strided_batch");
    }
    return matrix;
}

Call Rocsparse::bind(std::string_view family, sparse::Arguments arguments) const {
    arguments.handle = handle_;
    arguments.descr = descriptor_;
    arguments.compute_type = type_;
    arguments.idx_base = base_;
    return [&variant = sparse::find_variant(family, type_), arguments] {
        check_rocsparse(variant.call(arguments), variant.symbol);
    };
}

sparse::Arguments Rocsparse::with_buffer(std::string_view family, sparse::Arguments arguments) {
    arguments.buffer_size = &buffer_bytes_;
    bind(family, arguments)();
    // An empty matrix needs no room, but a null buffer would ask for the size again.
    const auto buffer = std::make_shared<DeviceBuffer>(std::max<size_t>(buffer_bytes_, 1));
    owned_.push_back(buffer);
    arguments.temp_buffer = buffer->data();
    return arguments;
}

}  // namespace waveblas::clients
