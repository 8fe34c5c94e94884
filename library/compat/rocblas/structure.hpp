// BLAS's triangles, bands and packed storage, as native views.
#pragma once

#include <algorithm>

#include "rocblas/arguments.hpp"

namespace waveblas::compat::rocblas {

constexpr bool is_valid(rocblas_fill uplo) {
    return uplo == rocblas_fill_lower || uplo == rocblas_fill_upper;
}

constexpr bool is_valid(rocblas_diagonal diag) {
    return diag == rocblas_diagonal_non_unit || diag == rocblas_diagonal_unit;
}

constexpr bool is_valid(rocblas_side side) {
    return side == rocblas_side_left || side == rocblas_side_right;
}

/// Upstream's _64 forms refuse a structured matrix with such a size.
template <class... Sizes>
constexpr bool any_past_32_bits(Sizes... sizes) {
    return ((sizes > INT32_MAX) || ...);
}

constexpr uint32_t structure_of(rocblas_fill uplo,
                                rocblas_diagonal diag = rocblas_diagonal_non_unit) {
    return (uplo == rocblas_fill_lower ? WAVEBLAS_LOWER : WAVEBLAS_UPPER) |
           (diag == rocblas_diagonal_unit ? WAVEBLAS_UNIT_DIAGONAL : 0);
}

inline waveblas_matrix with_structure(waveblas_matrix a, uint32_t structure) {
    a.flags |= structure;
    return a;
}

inline waveblas_matrix applied(rocblas_operation operation, const waveblas_matrix& a) {
    if (operation == rocblas_operation_none) return a;
    const waveblas_matrix transpose = waveblas_transposed(a);
    return operation == rocblas_operation_transpose ? transpose : waveblas_conjugated(transpose);
}

/// One triangle of a square matrix, in any of the three kinds of storage.
class Triangle {
public:
    Triangle(rocblas_fill uplo, int64_t n, Matrix full) : uplo_(uplo), n_(n), array_(full) {}
    Triangle(rocblas_fill uplo, int64_t n, int64_t k, Matrix band)
        : uplo_(uplo), n_(n), k_(k), array_(band), storage_(WAVEBLAS_BANDED) {}
    Triangle(rocblas_fill uplo, int64_t n, Packed packed)
        : uplo_(uplo),
          n_(n),
          array_{packed.data, packed.type, std::max<int64_t>(n, 1), packed.stride},
          storage_(WAVEBLAS_PACKED) {}

    [[nodiscard]] int64_t order() const { return n_; }
    [[nodiscard]] bool is_too_large() const { return any_past_32_bits(n_, k_); }

    /// The first checks of a routine of level 2.
    template <class... Vectors>
    [[nodiscard]] rocblas_status check(Batch batch, Vectors... vectors) const {
        if (!is_valid(uplo_)) return rocblas_status_invalid_value;
        const bool fits =
            storage_ == WAVEBLAS_BANDED ? array_.ld > k_ : array_.ld >= std::max<int64_t>(n_, 1);
        return fits && !any_negative(n_, k_, batch.count) && ((vectors.increment != 0) && ...)
                   ? rocblas_status_success
                   : rocblas_status_invalid_size;
    }

    [[nodiscard]] waveblas_matrix view(Batch batch, uint32_t more_structure) const {
        const waveblas_matrix a = with_structure(array_.view(n_, n_, batch),
                                                 structure_of(uplo_) | storage_ | more_structure);
        if (storage_ != WAVEBLAS_BANDED) return a;
        return uplo_ == rocblas_fill_lower ? waveblas_banded(a, k_, 0) : waveblas_banded(a, 0, k_);
    }

private:
    rocblas_fill uplo_;
    int64_t n_;
    int64_t k_ = 0;
    Matrix array_;
    uint32_t storage_ = 0;
};

}  // namespace waveblas::compat::rocblas
