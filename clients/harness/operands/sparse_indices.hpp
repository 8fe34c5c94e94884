// The generated indices of a sparse vector, on the host and the device.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>

#include "harness/generators.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/sparse_operand.hpp"

namespace waveblas::clients {

class SparseIndices {
public:
    static constexpr std::int64_t no_entry = -1;

    SparseIndices(IndexPattern pattern, std::int64_t size, std::int64_t entries,
                  const SparseStorage& storage, Random random);

    [[nodiscard]] waveblas_sparse_vector view(const DenseOperand& values) const;
    [[nodiscard]] std::int64_t entries() const { return std::ssize(positions_); }
    [[nodiscard]] Position position(std::int64_t entry) const { return {.row = positions_[entry]}; }
    [[nodiscard]] double bytes() const { return static_cast<double>(buffer_.size()); }

    /// The entries at each position, as lists that end in `no_entry`.
    struct Chains {
        HostVector<std::int64_t> first;  ///< For each position.
        HostVector<std::int64_t> next;   ///< For each entry.
    };
    [[nodiscard]] Chains entries_by_position() const;

private:
    std::int64_t size_;
    HostVector<std::int64_t> positions_;
    waveblas_indexing indexing_;
    DeviceBuffer buffer_;
};

}  // namespace waveblas::clients
