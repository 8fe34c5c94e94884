#pragma once

#include "sparse/primitives/scan.hpp"

namespace waveblas {

/// Turns CSR or COO matrices into CSC, in scratch memory. Making one takes that memory, for any
/// matrix with the shape and count of `a`; entries past that count are left out.
///
/// Entries that are sorted by column keep their order. Otherwise a column's come in no fixed order.
class Regrouping {
public:
    Regrouping(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a);

    waveblas_sparse_matrix operator()(const waveblas_sparse_matrix& a) const;

private:
    const Context& context_;
    const Scratch& scratch_;
    unsigned long long* counters_;
    IndexBuffer rows_;
    void* values_;
    Scan scan_;
};

}  // namespace waveblas
