// The ways to spoil each kind of argument, and the status that each must earn.
#pragma once

#include <waveblas/waveblas.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <type_traits>
#include <vector>

#include "harness/routine.hpp"

namespace waveblas::clients {

/// Whether a case of it takes Parameters::matrix.
inline bool needs_matrix(const Routine& routine) {
    return routine.find(&Operand::holds_entries) != nullptr || routine.has(Operand::offsets);
}

/// Calls `edit` with the view, if that is a vector or a matrix, dense or sparse.
template <class Edit>
void edit_view(View& view, Edit edit) {
    std::visit(
        [&](auto& each) {
            if constexpr (requires { each.flags; }) edit(each);
        },
        view);
}

inline constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
inline constexpr auto bad_pointer = WAVEBLAS_INVALID_POINTER;
inline constexpr auto bad_size = WAVEBLAS_INVALID_SIZE;
inline constexpr auto bad_value = WAVEBLAS_INVALID_VALUE;
inline constexpr auto bad_types = WAVEBLAS_UNSUPPORTED_TYPES;

inline const void* shifted(const void* pointer, int bytes) {
    return static_cast<const std::byte*>(pointer) + bytes;
}

template <class View>
struct Fault {
    const char* what;
    waveblas_status status;
    void (*spoil)(View&);
    const char* cause = "";  ///< What the message says right after the name of the argument.
};

template <class View>
using Faults = std::vector<Fault<View>>;

template <class View>
Faults<View> operator+(Faults<View> a, const Faults<View>& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

template <class View>
const Faults<View> view_faults{
    {"zeroed", bad_value, [](View& v) { v = {}; },
     std::is_same_v<View, waveblas_sparse_matrix> ? " has the unknown format 0"
                                                  : " has the unknown type 0"},
    {"unknown type", bad_value, [](View& v) { v.type = 99; }},
    {"unknown flag", bad_value, [](View& v) { v.flags = 1U << 31; }},
    {"first reserved field", bad_value, [](View& v) { v.reserved[0] = 1; }},
    {"last reserved field", bad_value, [](View& v) { *std::rbegin(v.reserved) = 1; }},
};

template <class View>
const Faults<View> conjugate_faults{
    {"conjugated", bad_value, [](View& v) { v.flags = WAVEBLAS_CONJUGATE; },
     " cannot be conjugated"},
};

template <class View>
const Faults<View> mirror_faults{
    {"symmetric", bad_value, [](View& v) { v.flags = WAVEBLAS_SYMMETRIC; }, " is symmetric"},
    {"Hermitian", bad_value, [](View& v) { v.flags = WAVEBLAS_HERMITIAN; }},
};

template <class View>
const Faults<View> unbatched_faults{
    {"batched", bad_value, [](View& v) { v.batch = waveblas_strided(1, 1000); },
     " cannot be batched"},
};

template <class View>
const Faults<View> batch_faults{
    {"negative count", bad_size, [](View& v) { v.batch = waveblas_strided(-1, 1000); }},
    {"batch overflows", bad_size, [](View& v) { v.batch = waveblas_strided(3, largest / 2); }},
    {"count overflows", bad_size, [](View& v) { v.batch = waveblas_pointers(largest, 0); }},
    {"offset overflows", bad_size, [](View& v) { v.batch = waveblas_pointers(1, -largest); }},
    {"misaligned pointer array", bad_pointer,
     [](View& v) { v.batch = waveblas_pointers(1, 0), v.data = shifted(v.data, 4); }},
};

template <class View>
Faults<View> dense_faults() {
    return view_faults<View> + mirror_faults<View> +
           Faults<View>{
               {"null data", bad_pointer, [](View& v) { v.data = nullptr; }, ".data is null"},
               {"misaligned data", bad_pointer, [](View& v) { v.data = shifted(v.data, 2); },
                ".data is not aligned"},
               {"unknown batch kind", bad_value, [](View& v) { v.batch.kind = 3; }},
               {"count without a batch", bad_value, [](View& v) { v.batch.count = 2; }},
               {"stride without a batch", bad_value, [](View& v) { v.batch.stride = 1; }},
               {"offset without a batch", bad_value, [](View& v) { v.batch.offset = 1; }},
               {"reserved batch field", bad_value, [](View& v) { v.batch.reserved = 1; }},
           };
}

template <class View>
Faults<View> sparse_faults() {
    return view_faults<View> +
           Faults<View>{
               {"null values", bad_pointer, [](View& v) { v.values = nullptr; }, ".values is null"},
               {"misaligned values", bad_pointer, [](View& v) { v.values = shifted(v.values, 2); }},
               {"negative entries", bad_size, [](View& v) { v.entries = -1; },
                ".entries is negative"},
               {"unknown entries", bad_size, [](View& v) { v.entries = WAVEBLAS_UNKNOWN_ENTRIES; },
                ".entries is unknown"},
               {"entries overflow", bad_size, [](View& v) { v.entries = largest; }},
               {"base 2", bad_value, [](View& v) { v.indexing.base = 2; }, ".indexing.base is 2"},
               {"unknown index type", bad_value, [](View& v) { v.indexing.index_type = 0; }},
               {"reserved indexing field", bad_value, [](View& v) { v.indexing.reserved = 1; }},
           };
}

using Scalar = waveblas_scalar;
using Result = waveblas_result;
using Vector = waveblas_vector;
using Matrix = waveblas_matrix;
using SparseVector = waveblas_sparse_vector;
using Sparse = waveblas_sparse_matrix;

inline Faults<Scalar> scalar_faults() {
    static constexpr float two = 2;
    return {
        {"zeroed", bad_value, [](Scalar& s) { s = {}; }},
        {"unknown kind", bad_value, [](Scalar& s) { s.kind = 4; }, " has the unknown kind"},
        {"unknown type", bad_value, [](Scalar& s) { s.type = 99; }},
        {"imaginary part of a real", bad_value, [](Scalar& s) { s.imag = 1; }},
        {"literal with a pointer", bad_value, [](Scalar& s) { s.value = &two; }},
        {"null on the host", bad_pointer,
         [](Scalar& s) { s = waveblas_host_scalar(WAVEBLAS_F32, nullptr); }},
        {"null on the device", bad_pointer,
         [](Scalar& s) { s = waveblas_device_scalar(WAVEBLAS_F32, nullptr); }, ".value is null"},
        {"misaligned", bad_pointer,
         [](Scalar& s) { s = waveblas_device_scalar(WAVEBLAS_F32, shifted(&two, 2)); }},
        {"misaligned divisor", bad_pointer,
         [](Scalar& s) { s = waveblas_device_ratio(WAVEBLAS_F32, 1, &two, shifted(&two, 2)); }},
        {"divisor on the host", bad_value,
         [](Scalar& s) { s = waveblas_host_scalar(WAVEBLAS_F32, &two), s.divisor = &two; }},
    };
}

inline Faults<Vector> vector_faults() {
    return dense_faults<Vector>() +
           Faults<Vector>{
               {"negative size", bad_size, [](Vector& x) { x.size = -1; }},
               {"size overflows", bad_size, [](Vector& x) { x.size = largest; }},
               {"increment overflows", bad_size, [](Vector& x) { x.increment = largest / 2; }},
               {"lowest increment", bad_size, [](Vector& x) { x.increment = -largest - 1; }},
           };
}

inline Faults<Vector> written_vector_faults() {
    return {{"zero increment", bad_size, [](Vector& x) { x.increment = 0; }, ".increment is 0"}};
}

inline Faults<SparseVector> sparse_vector_faults() {
    return sparse_faults<SparseVector>() + mirror_faults<SparseVector> +
           Faults<SparseVector>{
               {"negative size", bad_size, [](SparseVector& x) { x.size = -1; }},
               {"null indices", bad_pointer, [](SparseVector& x) { x.indices = nullptr; },
                ".indices is null"},
               {"misaligned indices", bad_pointer,
                [](SparseVector& x) { x.indices = shifted(x.indices, 2); }},
           };
}

inline Faults<Result> result_faults() {
    return {
        {"zeroed", bad_value, [](Result& r) { r = {}; }},
        {"unknown kind", bad_value, [](Result& r) { r.kind = 3; }, " has the unknown kind"},
        {"unknown type", bad_value, [](Result& r) { r.type = 99; }},
        {"reserved field", bad_value, [](Result& r) { r.reserved[1] = 1; }},
        {"null data", bad_pointer, [](Result& r) { r.data = nullptr; }, ".data is null"},
        {"misaligned data", bad_pointer,
         [](Result& r) { r.data = static_cast<std::byte*>(r.data) + 2; }},
    };
}

inline Faults<Matrix> matrix_faults() {
    return dense_faults<Matrix>() +
           Faults<Matrix>{
               {"negative rows", bad_size, [](Matrix& a) { a.rows = -1; }},
               {"negative columns", bad_size, [](Matrix& a) { a.cols = -1; }},
               {"short leading dimension", bad_size, [](Matrix& a) { a.col_stride = a.rows - 1; }},
               {"short row-major leading dimension", bad_size,
                [](Matrix& a) {
                    a = waveblas_row_major(WAVEBLAS_F32, a.data, a.rows, a.cols, a.cols - 1);
                }},
               {"negative leading dimension", bad_size, [](Matrix& a) { a.col_stride = -a.rows; }},
               {"no unit stride", bad_size, [](Matrix& a) { a.row_stride = 2, a.col_stride *= 2; }},
               {"leading dimension overflows", bad_size,
                [](Matrix& a) { a.col_stride = largest / 2; }},
               {"size overflows", bad_size,
                [](Matrix& a) { a.rows = a.cols = a.col_stride = 1LL << 32; }},
           };
}

inline Faults<Sparse> sparse_matrix_faults() {
    return sparse_faults<Sparse>() +
           Faults<Sparse>{
               {"unknown format", bad_value, [](Sparse& a) { a.format = 99; }},
               {"negative rows", bad_size, [](Sparse& a) { a.rows = -1; }},
               {"negative columns", bad_size, [](Sparse& a) { a.cols = -1; }},
               {"null offsets", bad_pointer, [](Sparse& a) { a.offsets = nullptr; },
                ".offsets is null"},
               {"misaligned offsets", bad_pointer,
                [](Sparse& a) { a.offsets = shifted(a.offsets, 2); }},
               {"null indices", bad_pointer,
                [](Sparse& a) { a.row_indices = a.col_indices = nullptr; }},
               {"too many entries for the offset type", bad_size,
                [](Sparse& a) { a.entries = 1LL << 31; }},
               {"symmetric and Hermitian", bad_value,
                [](Sparse& a) { a.flags = WAVEBLAS_SYMMETRIC | WAVEBLAS_HERMITIAN; }},
               {"batch of pointers", bad_value,
                [](Sparse& a) { a.batch = waveblas_pointers(1, 0); }},
               {"COO without row indices", bad_pointer,
                [](Sparse& a) { a.format = WAVEBLAS_COO, a.row_indices = nullptr; }},
               {"COO with unknown entries", bad_size,
                [](Sparse& a) { a.format = WAVEBLAS_COO, a.entries = WAVEBLAS_UNKNOWN_ENTRIES; }},
               {"count without a batch", bad_value, [](Sparse& a) { a.batch.count = 2; }},
               {"offset stride without a batch", bad_value, [](Sparse& a) { a.offset_stride = 1; }},
               {"index stride without a batch", bad_value, [](Sparse& a) { a.index_stride = 1; }},
               {"reserved batch field", bad_value, [](Sparse& a) { a.batch.reserved = 1; }},
           };
}

}  // namespace waveblas::clients
