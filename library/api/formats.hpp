// What the library knows about each sparse format.
#pragma once

#include <waveblas/waveblas.h>

#include <array>

namespace waveblas {

struct FormatInfo {
    const char* name;
    bool has_offsets = false;
    bool has_row_indices = false;
    bool has_col_indices = false;
    bool lines_are_columns = false;
    bool has_blocks = false;
    bool has_slots = false;     ///< Lines are padded to one width.
    waveblas_format transpose;  ///< What waveblas_sparse_transposed() makes of it.
};

/// In the order of waveblas_format.
inline constexpr std::array formats{
    FormatInfo{
        .name = "csr", .has_offsets = true, .has_col_indices = true, .transpose = WAVEBLAS_CSC},
    FormatInfo{.name = "csc",
               .has_offsets = true,
               .has_row_indices = true,
               .lines_are_columns = true,
               .transpose = WAVEBLAS_CSR},
    FormatInfo{
        .name = "coo", .has_row_indices = true, .has_col_indices = true, .transpose = WAVEBLAS_COO},
    FormatInfo{.name = "bsr",
               .has_offsets = true,
               .has_col_indices = true,
               .has_blocks = true,
               .transpose = WAVEBLAS_BSC},
    FormatInfo{.name = "bsc",
               .has_offsets = true,
               .has_row_indices = true,
               .lines_are_columns = true,
               .has_blocks = true,
               .transpose = WAVEBLAS_BSR},
    FormatInfo{.name = "ell",
               .has_col_indices = true,
               .has_slots = true,
               .transpose = WAVEBLAS_ELL_BY_COLUMN},
    FormatInfo{.name = "ellc",
               .has_row_indices = true,
               .lines_are_columns = true,
               .has_slots = true,
               .transpose = WAVEBLAS_ELL},
};

constexpr bool is_format(int64_t format) {
    return format >= 1 && format <= static_cast<int64_t>(formats.size());
}

inline const FormatInfo& format_info(int64_t format) {
    return formats[format - 1];
}

static_assert(
    [] {
        for (const FormatInfo& format : formats) {
            const FormatInfo& transpose = formats[format.transpose - 1];
            if (transpose.has_offsets != format.has_offsets ||
                transpose.has_row_indices != format.has_col_indices) {
                return false;
            }
        }
        return true;
    }(),
    "a format's transpose must have the same arrays, with rows and columns swapped");

inline const char* format_name(const waveblas_sparse_matrix& a) {
    return format_info(a.format).name;
}

inline bool has_offsets(const waveblas_sparse_matrix& a) {
    return format_info(a.format).has_offsets;
}

inline bool has_row_indices(const waveblas_sparse_matrix& a) {
    return format_info(a.format).has_row_indices;
}

inline bool has_col_indices(const waveblas_sparse_matrix& a) {
    return format_info(a.format).has_col_indices;
}

inline bool lines_are_columns(const waveblas_sparse_matrix& a) {
    return format_info(a.format).lines_are_columns;
}

inline bool has_blocks(const waveblas_sparse_matrix& a) {
    return format_info(a.format).has_blocks;
}

inline bool has_slots(const waveblas_sparse_matrix& a) {
    return format_info(a.format).has_slots;
}

/// Whether it is BSR or ELL or a transpose of those, which store more than a matrix's entries.
inline bool is_padded(const waveblas_sparse_matrix& a) {
    return has_blocks(a) || has_slots(a);
}

/// 1 in a format without blocks.
inline int64_t block_side(const waveblas_sparse_matrix& a) {
    return has_blocks(a) ? a.reserved[0] : 1;
}

inline int64_t values_per_entry(const waveblas_sparse_matrix& a) {
    return block_side(a) * block_side(a);
}

/// With blocks, it counts lines of blocks.
inline int64_t count_lines(const waveblas_sparse_matrix& a) {
    return (lines_are_columns(a) ? a.cols : a.rows) / block_side(a);
}

/// Of ELL.
inline int64_t slots_per_line(const waveblas_sparse_matrix& a) {
    return a.entries > 0 ? a.entries / count_lines(a) : 0;
}

/// Whether each entry has both of its coordinates.
inline bool is_coordinate(const waveblas_sparse_matrix& a) {
    return has_row_indices(a) && has_col_indices(a);
}

inline bool compresses_rows(const waveblas_sparse_matrix& a) {
    return has_offsets(a) && !lines_are_columns(a);
}

inline bool compresses_columns(const waveblas_sparse_matrix& a) {
    return has_offsets(a) && lines_are_columns(a);
}

}  // namespace waveblas
