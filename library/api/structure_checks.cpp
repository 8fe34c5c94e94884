#include "api/structure_checks.hpp"

namespace waveblas {
namespace {

/// A message names the first that applies, so the most specific come first.
constexpr struct {
    uint32_t flags;
    const char* predicate;
    bool Accepts::* accepted;
} structures[] = {
    {WAVEBLAS_PACKED, "is packed", &Accepts::packed},
    {WAVEBLAS_BANDED, "is banded", &Accepts::banded},
    {WAVEBLAS_SYMMETRIC, "is symmetric", &Accepts::mirrored},
    {WAVEBLAS_HERMITIAN, "is Hermitian", &Accepts::mirrored},
    {WAVEBLAS_UNIT_DIAGONAL, "has a unit diagonal", &Accepts::unit_diagonal},
    {triangle_flags, "is triangular", &Accepts::triangular},
};

/// `need_triangle` are the flags that mean nothing without WAVEBLAS_LOWER or WAVEBLAS_UPPER.
void check_consistent(const char* name, uint32_t flags, uint32_t need_triangle) {
    const auto check_not_both = [&](uint32_t pair, const char* words) {
        if ((flags & pair) == pair) fail(WAVEBLAS_INVALID_VALUE, name, " is marked both ", words);
    };
    check_not_both(mirror_flags, "symmetric and Hermitian");
    check_not_both(triangle_flags, "lower and upper");
    check_not_both(storage_flags, "banded and packed");
    if ((flags & triangle_flags) != 0) return;
    for (const auto& structure : structures) {
        if ((flags & need_triangle & structure.flags) == 0) continue;
        fail(WAVEBLAS_INVALID_VALUE, name, " ", structure.predicate,
             ", but is marked neither lower nor upper");
    }
}

template <class Matrix>
void check_square(const char* name, const Matrix& a) {
    if (a.rows == a.cols || !has_any(a, mirror_flags | WAVEBLAS_PACKED)) return;
    fail(WAVEBLAS_INVALID_SIZE, name, " is ", a.rows, " x ", a.cols, ", so cannot be ",
         is_mirrored(a) ? "symmetric or Hermitian" : "packed");
}

void check_band(const char* name, const waveblas_matrix& a) {
    const int32_t lower = waveblas_lower_bandwidth(a);
    const int32_t upper = waveblas_upper_bandwidth(a);
    if (lower < 0 || upper < 0) {
        fail(WAVEBLAS_INVALID_SIZE, name, " has a bandwidth outside 0 to ", INT32_MAX);
    }
    if (!is_col_major(a) && !is_col_major(waveblas_transposed(a))) {
        fail(WAVEBLAS_INVALID_SIZE, name, " has bandwidths ", lower, " and ", upper,
             " with strides ", a.row_stride, " and ", a.col_stride,
             ", expected 1 and a leading dimension of at least ", band_diagonals(a));
    }
}

[[noreturn]] void refuse(const char* name, const char* predicate) {
    fail(WAVEBLAS_INVALID_VALUE, name, " ", predicate, ", which this routine does not take");
}

}  // namespace

void check_structure(const char* name, const waveblas_matrix& a) {
    check_consistent(name, a.flags, mirror_flags | WAVEBLAS_UNIT_DIAGONAL | WAVEBLAS_PACKED);
    check_square(name, a);
    if (has_any(a, WAVEBLAS_BANDED)) check_band(name, a);
}

void check_accepted(const char* name, uint32_t flags, Accepts accepts) {
    for (const auto& [bits, predicate, accepted] : structures) {
        if ((flags & bits) != 0 && !(accepts.*accepted)) refuse(name, predicate);
    }
}

void check_accepted(const char* name, const waveblas_matrix& a, Accepts accepts) {
    // The triangle of a symmetric or Hermitian matrix only says which half is stored.
    check_accepted(name, is_mirrored(a) ? a.flags & ~triangle_flags : a.flags, accepts);
}

void check_structure(const char* name, const waveblas_sparse_matrix& a, Accepts accepts) {
    check_consistent(name, a.flags, WAVEBLAS_UNIT_DIAGONAL);
    check_accepted(name, is_mirrored(a) ? a.flags & ~triangle_flags : a.flags, accepts);
    // With a fill mode, a routine must skip the entries of the other triangle.
    if (has_any(a, triangle_flags) && !accepts.triangular) refuse(name, "has a fill mode");
    check_square(name, a);
}

}  // namespace waveblas
