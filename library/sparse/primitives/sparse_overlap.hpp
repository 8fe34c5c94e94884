// Overlap between the arrays of a sparse matrix and other operands.
#pragma once

#include <array>

#include "api/overlap.hpp"

namespace waveblas {

/// As a column. If the count of entries is unknown, one stands for them.
waveblas_matrix values_of(const waveblas_sparse_matrix& a);

/// The arrays of a checked sparse matrix. If its count of entries is unknown, one stands for them.
class SparseArrays {
public:
    SparseArrays(const char* name, const waveblas_sparse_matrix& a);

    [[nodiscard]] bool overlap(const waveblas_matrix& other) const;
    [[nodiscard]] bool overlap_each_other() const;

    void check_apart(OperandName other_name, const waveblas_matrix& other) const;
    void check_apart(const SparseArrays& others) const;
    void check_apart_from_each_other() const;

private:
    struct Array {
        OperandName name;
        waveblas_matrix view;
    };

    std::array<Array, 3> arrays_;
};

/// For a routine that reads the entries that the offsets point to, whatever their count is said to
/// be. If by that count they overlap the output, the offsets decide, which waits for the stream.
void check_entries_apart(const Context& context, const char* name, const waveblas_sparse_matrix& a,
                         const char* output_name, const waveblas_matrix& output);

}  // namespace waveblas
