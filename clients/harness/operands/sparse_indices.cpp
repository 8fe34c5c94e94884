#include "harness/operands/sparse_indices.hpp"

#include <algorithm>
#include <atomic>

#include "harness/parallel.hpp"

namespace waveblas::clients {

SparseIndices::SparseIndices(IndexPattern pattern, std::int64_t size, std::int64_t entries,
                             const SparseStorage& storage, Random random)
    : size_(size),
      positions_(generate_indices(pattern, size, entries, random)),
      indexing_(waveblas_indexing_of(storage.index_type, storage.index_type, storage.base)),
      buffer_(upload_indices(positions_, storage.index_type, storage.base,
                             storage.index_misalignment)) {}

waveblas_sparse_vector SparseIndices::view(const DenseOperand& values) const {
    return waveblas_indexed_vector(values.format().type, size_, entries(), buffer_.data(),
                                   values.vector().data, indexing_);
}

SparseIndices::Chains SparseIndices::entries_by_position() const {
    Chains chains{HostVector<std::int64_t>(size_), HostVector<std::int64_t>(entries())};
    parallel_for(size_, element_grain, [&](std::int64_t first, std::int64_t last) {
        std::fill(chains.first.begin() + first, chains.first.begin() + last, no_entry);
    });
    parallel_for(entries(), element_grain, [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t entry = first; entry < last; ++entry) {
            chains.next[entry] = std::atomic_ref(chains.first[positions_[entry]])
                                     .exchange(entry, std::memory_order_relaxed);
        }
    });
    return chains;
}

}  // namespace waveblas::clients
