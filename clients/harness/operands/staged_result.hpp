// A sparse output that is written in waveblas_part stages, with what it is to hold.
#pragma once

#include <waveblas/waveblas.h>

#include <array>
#include <cstdint>

#include "harness/operands/dense_operand.hpp"
#include "harness/operands/sparse_operand.hpp"
#include "harness/references/snapshot.hpp"

namespace waveblas::clients {

/// The arrays of an output, counted from zero.
struct ExpectedArrays {
    std::int64_t total = 0;
    HostVector<std::int64_t> offsets = {};
    HostVector<std::int64_t> indices = {};
    HostVector<Value> values = {};
    /// For each value that is a sum, that of its terms' magnitudes. If empty, all are exact.
    HostVector<double> scales = {};
    std::int64_t roundings = 0;  ///< The most that a term passes through.
};

class StagedResult {
public:
    /// Blocks may stick out of `shape`. The call under test writes the `parts`.
    StagedResult(waveblas_type type, Shape shape, const SparseStorage& storage,
                 ExpectedArrays expected, std::uint32_t parts, Random random);

    [[nodiscard]] waveblas_sparse_matrix view() const;
    [[nodiscard]] std::int64_t total() const { return expected_.total; }
    [[nodiscard]] double bytes() const;

    /// The last is the first that the call writes.
    [[nodiscard]] std::array<const DenseOperand*, 3> arrays() const;

    /// Stores the arrays of the stages before the call's.
    void assign_earlier_parts() const;

    /// The arrays of later stages must be as they were.
    [[nodiscard]] Mismatch mismatch() const;

private:
    [[nodiscard]] bool is_later(waveblas_part part) const { return part > parts_; }
    [[nodiscard]] Element offset(Position at) const;
    [[nodiscard]] Element index(Position at) const;
    [[nodiscard]] Mismatch value_mismatch() const;

    Shape shape_;
    SparseStorage storage_;
    ExpectedArrays expected_;
    std::uint32_t parts_;
    DenseOperand offsets_;
    DenseOperand indices_;
    DenseOperand values_;
};

}  // namespace waveblas::clients
