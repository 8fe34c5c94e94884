#pragma once

#include <rocsparse/rocsparse.h>

#include <ostream>
#include <stdexcept>

#include "tests/compat/support.hpp"

inline void PrintTo(rocsparse_status status, std::ostream* out) {
    *out << rocsparse_get_status_name(status);
}

namespace waveblas::clients::sparse {

inline constexpr auto success = rocsparse_status_success;
inline constexpr auto invalid_handle = rocsparse_status_invalid_handle;
inline constexpr auto invalid_pointer = rocsparse_status_invalid_pointer;
inline constexpr auto invalid_size = rocsparse_status_invalid_size;
inline constexpr auto invalid_value = rocsparse_status_invalid_value;
inline constexpr auto not_implemented = rocsparse_status_not_implemented;
inline constexpr auto requires_sorted = rocsparse_status_requires_sorted_storage;

inline constexpr auto N = rocsparse_operation_none;
inline constexpr auto T = rocsparse_operation_transpose;
inline constexpr auto H = rocsparse_operation_conjugate_transpose;
inline constexpr auto zero = rocsparse_index_base_zero;
inline constexpr auto one = rocsparse_index_base_one;
inline constexpr auto by_row = rocsparse_order_row;
inline constexpr auto by_column = rocsparse_order_column;
inline constexpr auto default_alg = rocsparse_sparse_to_dense_alg_default;

inline constexpr auto u16 = rocsparse_indextype_u16;
inline constexpr auto i32 = rocsparse_indextype_i32;
inline constexpr auto i64 = rocsparse_indextype_i64;
inline constexpr auto f32 = rocsparse_datatype_f32_r;
inline constexpr auto f64 = rocsparse_datatype_f64_r;
inline constexpr auto c32 = rocsparse_datatype_f32_c;
inline constexpr auto c64 = rocsparse_datatype_f64_c;
inline constexpr auto i8_r = rocsparse_datatype_i8_r;
inline constexpr auto i32_r = rocsparse_datatype_i32_r;

inline constexpr auto csr = rocsparse_format_csr;
inline constexpr auto csc = rocsparse_format_csc;
inline constexpr auto coo = rocsparse_format_coo;

/// A number that is in no enum.
struct Junk {
    int number = 42;

    template <class Enum>
    operator Enum() const {
        return static_cast<Enum>(number);
    }
};
inline constexpr Junk junk;

/// Owns a handle or a descriptor.
template <class Object, auto destroy>
class Owned {
public:
    template <class Create, class... Arguments>
    explicit Owned(Create create, const Arguments&... arguments) {
        if (create(&object_, arguments...) != success) throw std::runtime_error("creation failed");
    }
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { destroy(object_); }

    operator Object() const { return object_; }

private:
    Object object_ = nullptr;
};

using Spvec = Owned<rocsparse_spvec_descr, rocsparse_destroy_spvec_descr>;
using Dnvec = Owned<rocsparse_dnvec_descr, rocsparse_destroy_dnvec_descr>;
using Spmat = Owned<rocsparse_spmat_descr, rocsparse_destroy_spmat_descr>;
using Dnmat = Owned<rocsparse_dnmat_descr, rocsparse_destroy_dnmat_descr>;

/// Makes the descriptor of any format. `major` is the offsets or, in COO, the row indices.
inline rocsparse_status create_matrix(rocsparse_spmat_descr* descr, rocsparse_format format,
                                      int64_t rows, int64_t cols, int64_t nnz, Pointer major,
                                      Pointer minor, Pointer values, rocsparse_indextype major_type,
                                      rocsparse_indextype minor_type, rocsparse_index_base base,
                                      rocsparse_datatype type) {
    if (format == coo) {
        return rocsparse_create_coo_descr(descr, rows, cols, nnz, major, minor, values, minor_type,
                                          base, type);
    }
    const auto create = format == csr ? rocsparse_create_csr_descr : rocsparse_create_csc_descr;
    return create(descr, rows, cols, nnz, major, minor, values, major_type, minor_type, base, type);
}

/// Calls `test` with each lettered type and that type's function.
template <class Test, class S, class D, class C, class Z>
void in_each_precision(S s, D d, C c, Z z, const Test& test) {
    test(WAVEBLAS_F32, s);
    test(WAVEBLAS_F64, d);
    test(WAVEBLAS_C32, c);
    test(WAVEBLAS_C64, z);
}

struct SparseHandle : Owned<rocsparse_handle, rocsparse_destroy_handle> {
    explicit SparseHandle(bool device_scalars = false) : Owned(rocsparse_create_handle) {
        if (device_scalars) rocsparse_set_pointer_mode(*this, rocsparse_pointer_mode_device);
    }
};

struct Descr : Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr> {
    explicit Descr(rocsparse_index_base base = zero) : Owned(rocsparse_create_mat_descr) {
        rocsparse_set_mat_index_base(*this, base);
    }
};

struct Info : Owned<rocsparse_mat_info, rocsparse_destroy_mat_info> {
    Info() : Owned(rocsparse_create_mat_info) {}
};

struct Type {
    rocsparse_datatype datatype;
    waveblas_type native;
};
inline constexpr Type lettered[]{
    {f32, WAVEBLAS_F32}, {f64, WAVEBLAS_F64}, {c32, WAVEBLAS_C32}, {c64, WAVEBLAS_C64}};

inline Array indices(Values values, rocsparse_index_base base, rocsparse_indextype type = i32) {
    for (Value& value : values) value += base;
    return {type == i32 ? WAVEBLAS_I32 : WAVEBLAS_I64, values};
}

/// Complex types get an imaginary part of the same size.
inline Values in_type(waveblas_type type, Values values) {
    if (!format_of(type).is_complex()) return values;
    for (Value& value : values) value.imag(value.real());
    return values;
}

}  // namespace waveblas::clients::sparse
