// Turns the elements of an array file into a Matrix. An element may take two bytes of text, which
// leaves no time to list its position or to sort.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "harness/host_vector.hpp"
#include "matrix_market/matrix_market.hpp"
#include "matrix_market/shape.hpp"

namespace waveblas::clients::matrix_market {

/// An array lists its columns in turn; with a symmetry, only their part in the lower triangle.
class ArrayLayout {
public:
    explicit ArrayLayout(const Shape& shape)
        : rows_(shape.rows),
          cols_(shape.cols),
          is_triangle_(shape.symmetry != Symmetry::general),
          gap_(shape.symmetry == Symmetry::skew ? 1 : 0) {}

    int64_t first_row(int64_t col) const { return is_triangle_ ? col + gap_ : 0; }
    int64_t listed_cols(int64_t row) const { return is_triangle_ ? row + 1 - gap_ : cols_; }

    /// Of a listed element.
    int64_t index(int64_t row, int64_t col) const {
        const int64_t unlisted = is_triangle_ ? (col + 1) * (col + 2 * gap_) / 2 : 0;
        return col * rows_ + row - unlisted;
    }

private:
    int64_t rows_;
    int64_t cols_;
    bool is_triangle_;
    int64_t gap_;  // A skew-symmetric array leaves out its diagonal.
};

/// Copies the listed part of rows [top, bottom) to `band`, row by row. Fetching one row at a time
/// would load a cache line for every element.
template <class Number>
void gather_band(const Number* elements, const Shape& shape, int64_t top, int64_t bottom,
                 Number* band) {
    const ArrayLayout layout(shape);
    const int64_t width = layout.listed_cols(bottom - 1);
    for (int64_t col = 0; col < width; ++col) {
        constexpr int64_t lead = 32;
        const int64_t later = std::min(col + lead, width - 1);
        __builtin_prefetch(elements + layout.index(std::max(top, layout.first_row(later)), later));
        __builtin_prefetch(elements + layout.index(bottom - 1, later));
        for (int64_t row = std::max(top, layout.first_row(col)); row < bottom; ++row) {
            band[(row - top) * shape.cols + col] = elements[layout.index(row, col)];
        }
    }
}

/// `nonzeros` counts those among `elements`, which is free while they are read.
template <class Number>
Matrix assemble_array(const HostVector<Number>& elements, int64_t nonzeros, const Shape& shape) {
    const auto [rows, cols, symmetry] = shape;
    const ArrayLayout layout(shape);
    const int64_t images = symmetry == Symmetry::general ? 1 : 2;
    const int64_t room = images * nonzeros + 1;
    Matrix matrix{rows, cols, std::is_same_v<Number, Value>, {}, {}, {}};
    matrix.offsets.resize(rows + 1);
    matrix.columns.resize(room);
    HostVector<Number> values(room);

    // A zero is written too, and then overwritten, which is quicker than a branch on it.
    int64_t count = 0;
    const auto append = [&](int64_t col, Number value) {
        matrix.columns[count] = col;
        values[count] = value;
        count += value != 0.0 ? 1 : 0;
    };
    // Half of the rows, at most, stay within the memory that check_claim allows.
    const int64_t band_rows = std::min<int64_t>(8, (rows + 1) / 2);
    HostVector<Number> band(band_rows * cols);
    for (int64_t top = 0; top < rows; top += band_rows) {
        const int64_t bottom = std::min(top + band_rows, rows);
        gather_band(elements.data(), shape, top, bottom, band.data());
        for (int64_t row = top; row < bottom; ++row) {
            matrix.offsets[row] = count;
            const int64_t listed = layout.listed_cols(row);
            for (int64_t col = 0; col < listed; ++col) append(col, band[(row - top) * cols + col]);
            if (symmetry == Symmetry::general) continue;
            for (int64_t col = row + 1; col < cols; ++col) {
                append(col, mirror_image(elements[layout.index(col, row)], symmetry));
            }
        }
    }
    matrix.offsets[rows] = count;
    matrix.columns.resize(count);
    values.resize(count);
    matrix.values = ValueList(std::move(values));
    return matrix;
}

}  // namespace waveblas::clients::matrix_market
