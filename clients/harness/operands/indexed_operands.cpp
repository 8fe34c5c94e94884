#include "harness/operands/indexed_operands.hpp"

#include <algorithm>
#include <atomic>

#include "harness/operands/sparse_operand.hpp"
#include "harness/parallel.hpp"

namespace waveblas::clients {

IndexedOperands::IndexedOperands(const IndexedParameters& parameters, Access values, Access y)
    : positions_(generate_indices(parameters.pattern, parameters.size, parameters.entries,
                                  Random(parameters.seed).fork(0))),
      indexing_(
          waveblas_indexing_of(parameters.index_type, parameters.index_type, parameters.base)),
      indices_(upload_indices(positions_, parameters.index_type, parameters.base,
                              parameters.index_misalignment)),
      values_(parameters.type, {parameters.entries, 1},
              VectorStorage{.misalignment = parameters.value_misalignment}.as_column(), values,
              Random(parameters.seed).fork(2)),
      y_(parameters.type, {parameters.size, 1}, parameters.y.as_column(), y,
         Random(parameters.seed).fork(1)) {}

waveblas_sparse_vector IndexedOperands::x(Op op) const {
    const waveblas_sparse_vector x =
        waveblas_indexed_vector(values_.format().type, y_.vector().size, entries(), indices_.data(),
                                values_.vector().data, indexing_);
    return conjugates(op) ? waveblas_sparse_vector_conjugated(x) : x;
}

IndexedOperands::Chains IndexedOperands::entries_by_position() const {
    Chains chains{HostVector<std::int64_t>(y_.vector().size), HostVector<std::int64_t>(entries())};
    parallel_for(std::ssize(chains.first), element_grain,
                 [&](std::int64_t first, std::int64_t last) {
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

double IndexedOperands::bytes(int y_passes) const {
    return static_cast<double>(indices_.size()) + (1 + y_passes) * values_.bytes();
}

}  // namespace waveblas::clients
