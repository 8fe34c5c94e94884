// The terms whose products make up a sparse result, as kernels see their patterns.
#pragma once

#include "device/divider.hpp"
#include "device/index_buffer.hpp"

namespace waveblas {

struct EntryRange {
    int64_t begin = 0;
    int64_t end = 0;

    [[nodiscard]] __device__ int64_t size() const { return end - begin; }
};

/// The patterns of a term `left * right`, both in CSR. Without `left`, the term is `right` itself:
/// each row then has one left entry, and each block of `side` x `side` positions counts as one.
class TermPattern {
public:
    TermPattern() = default;
    TermPattern(const waveblas_sparse_matrix* left, const waveblas_sparse_matrix& right,
                int64_t side = 1)
        : right_offsets_(IndexBuffer::offsets_of(right)),
          right_columns_(IndexBuffer::cols_of(right)),
          right_rows_(right.rows),
          side_(side),
          mean_right_(mean_length(right) * static_cast<float>(side)) {
        if (left == nullptr) return;
        left_offsets_ = IndexBuffer::offsets_of(*left);
        left_columns_ = IndexBuffer::cols_of(*left);
        mean_left_ = mean_length(*left);
    }

    /// About how many left entries a row has, right ones each of those meets, and products that
    /// makes.
    [[nodiscard]] float mean_left() const { return mean_left_; }
    [[nodiscard]] float mean_right() const { return mean_right_; }
    [[nodiscard]] float mean_products() const { return mean_left_ * mean_right_; }

    [[nodiscard]] constexpr bool has_left() const { return left_offsets_.exists(); }

    [[nodiscard]] __device__ EntryRange left_of(int64_t row) const {
        if (!has_left()) return {row, row + 1};
        return {left_offsets_[row], left_offsets_[row + 1]};
    }

    /// The right entries that meet a left one.
    [[nodiscard]] __device__ EntryRange right_of(int64_t left) const {
        const int64_t row = has_left() ? left_columns_[left] : left * side_.divisor();
        return {right_offsets_[row], right_offsets_[at_most(right_rows_, row + side_.divisor())]};
    }

    /// The result's columns of some right entries, or 0 for those that are negative. A 32-bit `Int`
    /// is for a right factor whose own columns fit it.
    template <class Entry, class Int, int Count>
    __device__ void load_columns(const Entry (&rights)[Count], Int (&columns)[Count]) const {
        const int base = right_columns_.base();
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            if constexpr (sizeof(Entry) == sizeof(int)) {
                columns[i] = rights[i] >= 0 ? right_columns_.tail<int>(0)[rights[i]] : base;
            } else {
                columns[i] = rights[i] >= 0 ? right_columns_.stored<Int>(rights[i]) : base;
            }
        }
#pragma unroll
        for (Int& column : columns) column -= base;
        if (side_.divisor() == 1) return;
#pragma unroll
        for (Int& column : columns) column = static_cast<Int>(side_.divide(column).quotient);
    }

    [[nodiscard]] constexpr int64_t side() const { return side_.divisor(); }
    [[nodiscard]] __device__ int64_t right_rows() const { return right_rows_; }
    [[nodiscard]] __device__ const IndexArray& right_offsets() const { return right_offsets_; }
    [[nodiscard]] __device__ const IndexArray& right_columns() const { return right_columns_; }

private:
    static float mean_length(const waveblas_sparse_matrix& a) {
        return static_cast<float>(a.entries) / static_cast<float>(at_least(1, a.rows));
    }

    IndexArray left_offsets_{nullptr, 0, 0};
    IndexArray left_columns_{nullptr, 0, 0};
    IndexArray right_offsets_{nullptr, 0, 0};
    IndexArray right_columns_{nullptr, 0, 0};
    int64_t right_rows_ = 0;
    Divider side_{1};
    float mean_left_ = 1;
    float mean_right_ = 0;
};

struct TermPatterns {
    TermPattern terms[2];
    int count = 0;

    /// Whether the right factors' columns fit an `int`, if the result has `cols`.
    [[nodiscard]] bool are_narrow(int64_t cols) const { return cols < INT32_MAX / terms[0].side(); }

    /// This keeps the pattern out of AMD's scalar registers, which would spill.
    __device__ const TermPattern& operator[](int i) const {
        return terms[platform::opaque_integer(i)];
    }
};

/// A lane's products whose loads are in flight together.
template <class Int, class Entry = int, int Count = 4>
struct Products {
    static constexpr int count = Count;

    int64_t first_left;
    int lefts[count];     ///< Counted from the first.
    Entry rights[count];  ///< Negative where there is no product.
    Int columns[count];

    [[nodiscard]] __device__ bool has(int i) const { return rights[i] >= 0; }
};

}  // namespace waveblas
