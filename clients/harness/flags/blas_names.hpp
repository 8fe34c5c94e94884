// What the names of BLAS's routines say about their matrices, for Function::imply.
#pragma once

#include "harness/flags/problem.hpp"

namespace waveblas::clients {

inline constexpr std::int64_t default_bandwidth = 32;

/// What -f calls BLAS's spmv, since that is the name of the sparse product.
inline constexpr const char* dense_spmv = "spmv_dense";

/// An n x n triangle. If it is banded, -k is its bandwidth.
inline void imply_triangle(Problem& p, Storage storage, Symmetry symmetry = Symmetry::general) {
    if (p.triangle() == Triangle::whole) p.triangle = Triangle::upper;
    p.m = p.n();
    p.storage = storage;
    p.symmetry = symmetry;
    if (symmetry != Symmetry::general) p.unit_diagonal = false;
    if (storage != Storage::banded) return;
    const std::int64_t k = p.k().value_or(default_bandwidth);
    p.kl = p.triangle() == Triangle::lower ? k : 0;
    p.ku = p.triangle() == Triangle::upper ? k : 0;
}

/// The same, for a routine that takes no op().
template <Storage storage, Symmetry symmetry>
void imply_mirrored(Problem& p) {
    imply_triangle(p, storage, symmetry);
    p.op_a = Op::none;
}

}  // namespace waveblas::clients
