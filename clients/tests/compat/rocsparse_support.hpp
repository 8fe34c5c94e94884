#pragma once

#include <algorithm>
#include <array>
#include <ostream>

#include "call_tables/rocsparse.hpp"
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
inline constexpr std::array bases{zero, one};
inline constexpr auto by_row = rocsparse_order_row;
inline constexpr auto by_column = rocsparse_order_column;
inline constexpr std::array orders{by_row, by_column};
inline constexpr Enum default_alg = 0;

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
inline constexpr Enum junk = 42;

struct Spvec : Owned<rocsparse_spvec_descr, rocsparse_destroy_spvec_descr> {
    Spvec(int64_t size, int64_t nnz, Pointer indices, Pointer values,
          rocsparse_indextype index_type = i32, rocsparse_index_base base = zero,
          rocsparse_datatype type = f32)
        : Owned(rocsparse_create_spvec_descr, size, nnz, indices, values, index_type, base, type) {}
};

struct Dnvec : Owned<rocsparse_dnvec_descr, rocsparse_destroy_dnvec_descr> {
    Dnvec(int64_t size, Pointer values, rocsparse_datatype type = f32)
        : Owned(rocsparse_create_dnvec_descr, size, values, type) {}
};

struct Dnmat : Owned<rocsparse_dnmat_descr, rocsparse_destroy_dnmat_descr> {
    Dnmat(int64_t rows, int64_t cols, int64_t ld, Pointer values, rocsparse_datatype type = f32,
          rocsparse_order order = by_column)
        : Owned(rocsparse_create_dnmat_descr, rows, cols, ld, values, type, order) {}
};

/// `major` is the offsets or, in COO, the row indices, which have the type of `minor`.
struct Spmat : Owned<rocsparse_spmat_descr, rocsparse_destroy_spmat_descr> {
    Spmat(rocsparse_format format, int64_t rows, int64_t cols, int64_t nnz, Pointer major,
          Pointer minor, Pointer values, rocsparse_indextype major_type = i32,
          rocsparse_indextype minor_type = i32, rocsparse_index_base base = zero,
          rocsparse_datatype type = f32)
        : Owned([&](rocsparse_spmat_descr* descr) {
              if (format == coo) {
                  return rocsparse_create_coo_descr(descr, rows, cols, nnz, major, minor, values,
                                                    minor_type, base, type);
              }
              const auto create =
                  format == csr ? rocsparse_create_csr_descr : rocsparse_create_csc_descr;
              return create(descr, rows, cols, nnz, major, minor, values, major_type, minor_type,
                            base, type);
          }) {}
};

struct SparseHandle : Owned<rocsparse_handle, rocsparse_destroy_handle> {
    explicit SparseHandle(bool device_scalars = false)
        : Owned(rocsparse_create_handle), on_device(device_scalars) {
        if (device_scalars) rocsparse_set_pointer_mode(*this, rocsparse_pointer_mode_device);
    }

    bool on_device;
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
inline constexpr Type floats{f32, WAVEBLAS_F32}, bytes{i8_r, WAVEBLAS_I8},
    integers{i32_r, WAVEBLAS_I32};
inline constexpr std::array lettered{floats, Type{f64, WAVEBLAS_F64}, Type{c32, WAVEBLAS_C32},
                                     Type{c64, WAVEBLAS_C64}};

inline Values shifted(Values values, rocsparse_index_base base) {
    for (Value& value : values) value += base;
    return values;
}

inline Buffer indices(Values values, rocsparse_index_base base = zero,
                      rocsparse_indextype type = i32) {
    return {type == i32 ? WAVEBLAS_I32 : WAVEBLAS_I64, shifted(std::move(values), base)};
}

/// Complex types get an imaginary part of the same size.
inline Values in_type(waveblas_type type, Values values) {
    if (!format_of(type).is_complex()) return values;
    for (Value& value : values) value.imag(value.real());
    return values;
}

/// The arrays of a sparse matrix, with base zero.
struct Entries {
    Values values, major, minor;
};

struct Storage {
    rocsparse_format format = csr;
    rocsparse_index_base base = zero;
    rocsparse_indextype major = i32, minor = i32;
};

/// A sparse matrix on the device, with the descriptors that typed and generic routines take.
struct Matrix {
    Matrix(Type value_type, int m, int n, const Entries& entries, Storage s = {})
        : type(value_type),
          base(s.base),
          rows(m),
          cols(n),
          nnz(static_cast<int>(entries.values.size())),
          values(type.native, entries.values),
          major(indices(entries.major, base, s.major)),
          minor(indices(entries.minor, base, s.minor)),
          generic(s.format, m, n, std::min<int64_t>(nnz, int64_t{m} * n), major, minor, values,
                  s.major, s.minor, base, type.datatype) {
        rocsparse_spmat_set_nnz(generic,
                                nnz);  // It cannot be made with more entries than positions.
    }

    /// Calls a routine on this matrix. A product of matrices gives its third size: the n of csrmm,
    /// or the m of gemmi. Unless they are given, alpha is 1 and beta 0, in f32 on the host.
    [[nodiscard]] rocsparse_status call(rocsparse_handle h, std::string_view family,
                                        Arguments given) const;

    Type type;
    rocsparse_index_base base;
    int rows, cols, nnz;
    Buffer values, major, minor;
    Descr descr{base};
    Spmat generic;
};

inline rocsparse_status Matrix::call(rocsparse_handle h, std::string_view family,
                                     Arguments given) const {
    static constexpr float alpha = 1, beta = 0;
    const auto unless_given = [](Pointer& argument, Pointer usual) {
        if (static_cast<void*>(argument) == nullptr) argument = usual;
    };
    (given.m != 0 || given.n != 0 ? given.k : given.n) = cols;
    (given.m != 0 ? given.n : given.m) = rows;
    given.handle = h;
    given.type = type.datatype;
    given.nnz = nnz;
    given.major = major;
    given.minor = minor;
    given.values = values;
    given.idx_base = base;
    given.mat_a = generic;
    unless_given(given.descr, descr);
    unless_given(given.alpha, &alpha);
    unless_given(given.beta, &beta);
    if (static_cast<void*>(given.buffer_size) == nullptr) given.temp_buffer = untouchable();
    return sparse::call(family, given);
}

/// Whether each of so many `runs` on one handle succeeds, and leaves the same bits in `output`.
inline bool is_repeatable(int runs, const Matrix& a, const char* family, const Arguments& given,
                          const Array& output) {
    const SparseHandle h;
    if (a.call(h, family, given) != success) return false;
    const auto first = output.bits();
    for (int run = 1; run < runs; ++run) {
        if (a.call(h, family, given) != success || output.bits() != first) return false;
    }
    return true;
}

}  // namespace waveblas::clients::sparse
