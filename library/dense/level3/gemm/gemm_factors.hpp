// How the kernels can read a factor, which is seen as rows by terms.
#pragma once

#include <utility>

#include "dense/level3/gemm/gemm_schedule.hpp"

namespace waveblas {

/// A batch's pointers are taken to be aligned, which decides only speed.
inline bool is_aligned_to(int bytes, const waveblas_matrix& a) {
    const int64_t line_stride = runs_along_terms(a) ? a.row_stride : a.col_stride;
    const uint64_t steps = line_stride | a.batch.offset | (is_shared(a) ? 0 : a.batch.stride);
    const uintptr_t start = is_indirect(a) ? 0 : reinterpret_cast<uintptr_t>(a.data);
    return (start | steps * type_info(a.type).size) % bytes == 0;
}

inline bool has_packs(const waveblas_matrix& a) {
    return is_aligned_to(pack_bytes, a);
}

/// Whether Hopper's copy engine can read it, in a layout that wgmma takes.
inline bool has_slabs(const waveblas_matrix& a) {
    const int size = type_info(a.type).size;
    const int64_t line_stride = runs_along_terms(a) ? a.row_stride : a.col_stride;
    const auto fits = [&](int64_t stride) {
        return stride > 0 && stride < (int64_t{1} << 40) / size;
    };
    return !is_indirect(a) && has_packs(a) && (size == 2 || runs_along_terms(a)) &&
           fits(line_stride) && (is_shared(a) || fits(a.batch.stride));
}

/// Whether a warpgroup can copy it by words instead.
inline bool has_words(const waveblas_matrix& a) {
    constexpr int word = sizeof(uint32_t);
    const int size = type_info(a.type).size;
    const waveblas_matrix lines = runs_along_terms(a) ? a : waveblas_transposed(a);
    return !is_indirect(a) && is_aligned_to(word, a) && (size == 2 || runs_along_terms(a)) &&
           lines.cols * size % word == 0 && std::in_range<uint32_t>(lines.row_stride * size);
}

/// Whether a repacked copy runs along the terms even if the factor does not. Every kernel reads
/// 16-bit elements either way round.
inline bool is_turned(const waveblas_matrix& a) {
    return type_info(a.type).size != 2;
}

inline double operand_bytes(const waveblas_matrix& a) {
    return static_cast<double>(a.rows * a.cols) * type_info(a.type).size *
           static_cast<double>(is_shared(a) ? 1 : a.batch.count);
}

inline double operand_bytes(const GemmCall& call) {
    return operand_bytes(call.a) + operand_bytes(call.b) + operand_bytes(call.d);
}

/// Whether a factor is a triangular staircase, so that tiles differ in their terms.
inline bool is_stepped(const GemmCall& call) {
    return has_staircase(call) && !is_mirrored(call.a) && !is_mirrored(call.b);
}

}  // namespace waveblas
