// How rocsparse-bench sizes a matrix, counts its bytes and spells its columns.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "harness/flags/flag_reader.hpp"

namespace waveblas::clients {

/// Upstream's random matrix is 2% full up to 1000 x 1000. Beyond that, the lines along its longer
/// side hold two entries each.
inline std::int64_t random_entries(const Setting<Size>& m, const Setting<Size>& n) {
    const std::int64_t rows = *m.peek();
    const std::int64_t cols = *n.peek();
    return std::max(rows, cols) > 1000 ? 2 * std::min(rows, cols) : rows * cols / 50;
}

/// A file's or a grid's, or else one of -m rows and -n columns.
inline const SourcedMatrix& sparse_matrix(const Problem& p, MatrixSource& source) {
    return source.get(p, [&] { return Shape{*p.m(), *p.n()}; });
}

inline std::string decimal(double value) {
    return fmt::format("{:.2f}", value);
}

inline std::string operation_name(Op op) {
    if (!transposes(op)) return "NT";
    return conjugates(op) ? "CT" : "T";
}

inline std::string direction_name(bool by_column) {
    return by_column ? "column" : "row";
}

inline double element_bytes(const Problem& p) {
    return static_cast<double>(format_of(*p.precision()).bytes());
}

/// The size of a rocsparse_int.
inline constexpr double int_bytes = 4;

inline double integer_bytes(std::int32_t type) {
    return type == WAVEBLAS_I32 ? int_bytes : 2 * int_bytes;
}

inline double offset_bytes(const waveblas_sparse_matrix& a) {
    if (a.format == WAVEBLAS_COO) return 0;
    const std::int64_t lines = a.format == WAVEBLAS_CSR ? a.rows : a.cols;
    return (lines + 1) * integer_bytes(a.indexing.offset_type);
}

/// The bytes in its offsets and indices.
inline double pattern_bytes(const waveblas_sparse_matrix& a) {
    const int index_arrays = a.format == WAVEBLAS_COO ? 2 : 1;
    return offset_bytes(a) + index_arrays * a.entries * integer_bytes(a.indexing.index_type);
}

}  // namespace waveblas::clients
