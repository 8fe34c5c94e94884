// Triangular, symmetric, Hermitian, banded and packed matrices, as a kernel sees them.
#pragma once

#include "api/views.hpp"
#include "device/dense_view.hpp"
#include "device/numbers.hpp"
#include "runtime/integers.hpp"

namespace waveblas {

/// As check_structured_type() has it.
template <class T>
constexpr bool has_structured_kernels = sizeof(T) >= sizeof(float);

/// Where the value of an element comes from.
struct ElementSource {
    enum Kind : uint8_t { zero, one, stored, mirrored } kind;
    bool conjugate = false;   ///< The stored value is read as its conjugate.
    bool drops_imag = false;  ///< It is on a Hermitian diagonal.
    int64_t offset = 0;       ///< Of the stored value, from the start of the member.

    /// The two halves of a load, so that a kernel can issue several before it waits for one.
    template <class T>
    [[nodiscard]] __device__ T fetch(const T* start) const {
        return kind >= stored ? start[offset] : T{};
    }

    template <class T>
    [[nodiscard]] __device__ T value(T fetched) const {
        if (kind == one) return from_parts<T>(1, 0);
        return drops_imag ? from_parts<T>(real_part(fetched), 0) : conjugate_if(conjugate, fetched);
    }
};

/// From `begin` up to `end`. Empty unless `begin < end`.
struct IndexRange {
    int64_t begin = 0;
    int64_t end = 0;

    [[nodiscard]] constexpr int64_t size() const { return at_least(0, end - begin); }
};

/// Which elements of a matrix are stored, and where. Whatever the structure, they are a range of
/// diagonals; the other triangle, a unit diagonal and the corners of band storage lie outside it.
class MatrixStructure {
public:
    explicit MatrixStructure(const waveblas_matrix& a)
        : rows_(a.rows),
          cols_(a.cols),
          subdiagonals_(a.rows),
          superdiagonals_(a.cols),
          line_stride_(leading_dimension(a)),
          flags_(a.flags),
          col_major_(is_col_major(a)) {
        if (has(WAVEBLAS_BANDED)) {
            subdiagonals_ = waveblas_lower_bandwidth(a);
            superdiagonals_ = waveblas_upper_bandwidth(a);
            origin_ = col_major_ ? superdiagonals_ : subdiagonals_;
            line_stride_ -= 1;
        }
        if (has(WAVEBLAS_PACKED)) {
            const bool lines_grow = has(WAVEBLAS_UPPER) == col_major_;
            line_growth_ = lines_grow ? 1 : -1;
            line_stride_ = lines_grow ? 0 : a.rows;
        }
        const int64_t past_triangle = has(WAVEBLAS_UNIT_DIAGONAL) ? -1 : 0;
        if (has(WAVEBLAS_LOWER)) superdiagonals_ = past_triangle;
        if (has(WAVEBLAS_UPPER)) subdiagonals_ = past_triangle;
        subdiagonals_ = at_most(rows_ - 1, subdiagonals_);
        superdiagonals_ = at_most(cols_ - 1, superdiagonals_);
    }

    [[nodiscard]] constexpr bool has(uint32_t flags) const { return (flags_ & flags) != 0; }
    [[nodiscard]] constexpr bool is_by_columns() const { return col_major_; }
    [[nodiscard]] constexpr int64_t rows() const { return rows_; }
    [[nodiscard]] constexpr int64_t cols() const { return cols_; }
    [[nodiscard]] constexpr int64_t superdiagonals() const { return superdiagonals_; }
    [[nodiscard]] constexpr int64_t diagonals() const {
        return subdiagonals_ + superdiagonals_ + 1;
    }

    /// How many of the first rows, and columns, hold all the stored elements.
    [[nodiscard]] constexpr int64_t used_rows() const { return stored_rows(cols_ - 1).end; }
    [[nodiscard]] constexpr int64_t used_cols() const { return stored_cols(rows_ - 1).end; }

    [[nodiscard]] constexpr bool is_stored(int64_t row, int64_t col) const {
        return row - col <= subdiagonals_ && col - row <= superdiagonals_;
    }

    /// Whether a rectangle lies within the matrix, and all of it is stored.
    [[nodiscard]] constexpr bool stores_all(IndexRange rows, IndexRange cols) const {
        return rows.end <= rows_ && cols.end <= cols_ && is_stored(rows.end - 1, cols.begin) &&
               is_stored(rows.begin, cols.end - 1);
    }

    [[nodiscard]] constexpr IndexRange stored_rows(int64_t col) const {
        return {at_least(0, col - superdiagonals_), at_most(rows_, col + subdiagonals_ + 1)};
    }

    [[nodiscard]] constexpr IndexRange stored_cols(int64_t row) const {
        return {at_least(0, row - subdiagonals_), at_most(cols_, row + superdiagonals_ + 1)};
    }

    /// Of a stored element. Those of one column are contiguous or, if row-major, of one row.
    [[nodiscard]] __device__ int64_t offset_of(int64_t row, int64_t col) const {
        const int64_t line = col_major_ ? col : row;
        const int64_t offset = origin_ + line * line_stride_ + (col_major_ ? row : col);
        return line_growth_ == 0 ? offset : offset + line_growth_ * (line * (line + 1) / 2);
    }

    /// From an element of a column to its neighbour in the next or, if row-major, of a row.
    [[nodiscard]] __device__ int64_t step_after(int64_t line) const {
        return line_stride_ + line_growth_ * (line + 1);
    }

    /// How much longer each such step is than the last: 0, unless the matrix is packed.
    [[nodiscard]] __device__ int growth() const { return line_growth_; }

    [[nodiscard]] __device__ ElementSource source_of(int64_t row, int64_t col) const {
        const bool conjugate = has(WAVEBLAS_CONJUGATE);
        const bool hermitian = has(WAVEBLAS_HERMITIAN);
        if (is_stored(row, col)) {
            return {ElementSource::stored, conjugate, hermitian && row == col, offset_of(row, col)};
        }
        if (row == col) return {ElementSource::one};
        if (has(mirror_flags) && is_stored(col, row)) {
            return {ElementSource::mirrored, conjugate != hermitian, false, offset_of(col, row)};
        }
        return {ElementSource::zero};
    }

private:
    int64_t rows_;
    int64_t cols_;
    int64_t subdiagonals_;  ///< That are stored; -1 leaves out the main diagonal too.
    int64_t superdiagonals_;
    int64_t origin_ = 0;  ///< The offset of element (0, 0).
    int64_t line_stride_;
    int line_growth_ = 0;
    uint32_t flags_;
    bool col_major_;
};

/// A batch of matrices of one structure.
template <class T>
class StructuredView : public MatrixStructure {
public:
    explicit StructuredView(const waveblas_matrix& a) : MatrixStructure(a), members_(a) {}

    /// What the offsets of a member's elements count from.
    [[nodiscard]] __device__ T* start_of(int64_t member) const { return members_.at(member, 0, 0); }

    /// The value of any element of the member at `start`. It reads only stored ones.
    [[nodiscard]] __device__ T load(const T* start, int64_t row, int64_t col) const {
        const ElementSource source = source_of(row, col);
        return source.value(source.fetch(start));
    }

private:
    DenseView<T> members_;
};

}  // namespace waveblas
