// A generated sparse vector `x` on the device, and the dense `y` that its indices point into.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>

#include "harness/generators.hpp"
#include "harness/host_vector.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/op.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {

struct IndexedParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t size = 0;  ///< Of y.
    std::int64_t entries = 0;
    IndexPattern pattern = IndexPattern::sorted;
    waveblas_type index_type = WAVEBLAS_I32;
    int base = 0;
    /// Distances from a 256-byte boundary, in real parts and in indices.
    int value_misalignment = 0;
    int index_misalignment = 0;
    VectorStorage y = {};
    std::uint64_t seed = 1;
};

class IndexedOperands {
public:
    static constexpr std::int64_t no_entry = -1;

    IndexedOperands(const IndexedParameters& parameters, Access values, Access y);

    [[nodiscard]] waveblas_sparse_vector x(Op op = Op::none) const;
    [[nodiscard]] const DenseOperand& values() const { return values_; }
    [[nodiscard]] const DenseOperand& y() const { return y_; }

    [[nodiscard]] std::int64_t entries() const { return std::ssize(positions_); }
    [[nodiscard]] Position position(std::int64_t entry) const { return {.row = positions_[entry]}; }

    /// The entries at each position, as lists that end in `no_entry`.
    struct Chains {
        HostVector<std::int64_t> first;  ///< For each element of `y`.
        HostVector<std::int64_t> next;   ///< For each entry.
    };
    [[nodiscard]] Chains entries_by_position() const;

    /// The bytes in one pass over `x`, and in `y_passes` over the elements at its positions.
    [[nodiscard]] double bytes(int y_passes) const;

private:
    HostVector<std::int64_t> positions_;
    waveblas_indexing indexing_;
    DeviceBuffer indices_;
    DenseOperand values_;
    DenseOperand y_;
};

}  // namespace waveblas::clients
