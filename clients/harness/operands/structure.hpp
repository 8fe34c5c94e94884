// Which elements of a dense matrix are stored, and what the others stand for.
#pragma once

#include <waveblas/waveblas.h>

#include <algorithm>
#include <cstdint>

namespace waveblas::clients {

/// Both triangles include the diagonal. The matrix need not be square.
enum class Triangle : std::uint8_t { whole, lower, upper };

/// Whether each entry off the diagonal also stands for its mirror image, or for that conjugated.
enum class Symmetry : std::uint8_t { general, symmetric, hermitian };

/// The last two are BLAS's, and column-major.
enum class Storage : std::uint8_t { full, banded, packed };

constexpr Triangle transposed(Triangle triangle) {
    if (triangle == Triangle::whole) return triangle;
    return triangle == Triangle::lower ? Triangle::upper : Triangle::lower;
}

/// Rows or columns, from `begin` up to `end`.
struct Span {
    std::int64_t begin, end;

    [[nodiscard]] std::int64_t size() const { return std::max<std::int64_t>(0, end - begin); }
};

struct Structure {
    Triangle triangle = Triangle::whole;
    Symmetry symmetry = Symmetry::general;
    bool unit_diagonal = false;
    Storage storage = Storage::full;
    std::int64_t kl = 0, ku = 0;  ///< Of banded storage.
    /// Elements off the diagonal are small enough for a solve to be well-conditioned.
    bool is_dominant = false;

    [[nodiscard]] bool is_plain() const {
        return triangle == Triangle::whole && storage == Storage::full;
    }
    [[nodiscard]] bool must_be_square() const {
        return symmetry != Symmetry::general || storage == Storage::packed;
    }

    [[nodiscard]] Structure transposed() const {
        return {
            clients::transposed(triangle), symmetry, unit_diagonal, storage, ku, kl, is_dominant};
    }

    /// Those of a column's `rows` that are stored.
    [[nodiscard]] Span stored_rows(std::int64_t col, std::int64_t rows) const {
        Span span = storage == Storage::banded ? Span{col - ku, col + kl + 1} : Span{0, rows};
        const int past_diagonal = unit_diagonal ? 1 : 0;
        if (triangle == Triangle::lower) span.begin = col + past_diagonal;
        if (triangle == Triangle::upper) span.end = col + 1 - past_diagonal;
        return {std::max<std::int64_t>(span.begin, 0), std::min(span.end, rows)};
    }

    [[nodiscard]] bool stores(std::int64_t row, std::int64_t col) const {
        const auto [begin, end] = stored_rows(col, INT64_MAX);
        return begin <= row && row < end;
    }

    /// Those of a column's `rows` that may be other than zero.
    [[nodiscard]] Span nonzero_rows(std::int64_t col, std::int64_t rows) const {
        Structure whole = *this;
        whole.unit_diagonal = false;
        const Span own = whole.stored_rows(col, rows);
        if (symmetry == Symmetry::general) return own;
        const Span mirrored = whole.transposed().stored_rows(col, rows);
        return {std::min(own.begin, mirrored.begin), std::max(own.end, mirrored.end)};
    }

    /// The least leading dimension of a column-major matrix.
    [[nodiscard]] std::int64_t column_length(std::int64_t rows) const {
        return storage == Storage::banded ? kl + ku + 1 : rows;
    }
};

inline waveblas_matrix apply(const Structure& structure, waveblas_matrix a) {
    if (structure.triangle == Triangle::lower) a = waveblas_lower(a);
    if (structure.triangle == Triangle::upper) a = waveblas_upper(a);
    if (structure.unit_diagonal) a = waveblas_unit_diagonal(a);
    if (structure.symmetry == Symmetry::symmetric) a = waveblas_symmetric(a);
    if (structure.symmetry == Symmetry::hermitian) a = waveblas_hermitian(a);
    if (structure.storage == Storage::packed) a = waveblas_packed(a);
    return structure.storage == Storage::banded ? waveblas_banded(a, structure.kl, structure.ku)
                                                : a;
}

}  // namespace waveblas::clients
