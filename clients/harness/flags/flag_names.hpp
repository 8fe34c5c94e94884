// What flags call types, operations and layouts.
#pragma once

#include <waveblas/waveblas.h>

#include <string>

#include "harness/flags/problem.hpp"
#include "harness/names.hpp"
#include "harness/operands/op.hpp"

namespace waveblas::clients {

inline const Names<waveblas_type> type_names = {
    {"i8_r", WAVEBLAS_I8},     {"i32_r", WAVEBLAS_I32}, {"f16_r", WAVEBLAS_F16},
    {"bf16_r", WAVEBLAS_BF16}, {"f32_r", WAVEBLAS_F32}, {"f64_r", WAVEBLAS_F64},
    {"f32_c", WAVEBLAS_C32},   {"f64_c", WAVEBLAS_C64}, {"h", WAVEBLAS_F16},
    {"s", WAVEBLAS_F32},       {"d", WAVEBLAS_F64},     {"c", WAVEBLAS_C32},
    {"z", WAVEBLAS_C64},
};

/// With the one that rocBLAS has no name for.
inline const Names<waveblas_type> native_type_names = [] {
    Names<waveblas_type> names = type_names;
    names.insert(names.begin() + 2, {"i64_r", WAVEBLAS_I64});
    return names;
}();

/// The types that the typed functions of rocBLAS and rocSPARSE come in.
inline const Names<waveblas_type> type_letters = {
    {"s", WAVEBLAS_F32}, {"d", WAVEBLAS_F64}, {"c", WAVEBLAS_C32}, {"z", WAVEBLAS_C64}};

inline const Names<Op> op_names = {
    {"N", Op::none}, {"T", Op::transpose}, {"C", Op::conjugate_transpose}, {"R", Op::conjugate}};

/// BLAS cannot conjugate without transposing.
inline const Names<Op> blas_op_names(op_names.begin(), op_names.end() - 1);

inline const Names<Order> order_names = {{"0", Order::row_major}, {"1", Order::col_major}};

inline const Names<Side> side_names = {{"L", Side::left}, {"R", Side::right}};

inline const Names<InPlace> in_place_names = {
    {"A", InPlace::a}, {"B", InPlace::b}, {"AB", InPlace::both}};

inline const Names<Triangle> triangle_names = {{"L", Triangle::lower}, {"U", Triangle::upper}};

inline const Names<waveblas_math_mode> math_mode_names = {{"0", WAVEBLAS_MATH_DEFAULT},
                                                          {"1", WAVEBLAS_MATH_TF32}};

inline const Names<Symmetry> symmetry_names = {{"general", Symmetry::general},
                                               {"symmetric", Symmetry::symmetric},
                                               {"hermitian", Symmetry::hermitian}};

inline const Names<Storage> storage_names = {
    {"full", Storage::full}, {"banded", Storage::banded}, {"packed", Storage::packed}};

inline const Names<bool> diagonal_names = {{"N", false}, {"U", true}};

inline const Names<waveblas_batch_kind> batch_form_names = {{"strided", WAVEBLAS_BATCH_STRIDED},
                                                            {"pointers", WAVEBLAS_BATCH_POINTERS}};

inline const Names<bool> truth_names = {{"0", false}, {"1", true}};

inline const Names<IndexTypes> index_type_names = {{"s", {WAVEBLAS_I32, WAVEBLAS_I32}},
                                                   {"m", {WAVEBLAS_I64, WAVEBLAS_I32}},
                                                   {"d", {WAVEBLAS_I64, WAVEBLAS_I64}}};

inline std::string flag_name(waveblas_type type) {
    return name_of(native_type_names, type);
}

inline std::string flag_name(Op op) {
    return name_of(op_names, op);
}

}  // namespace waveblas::clients
