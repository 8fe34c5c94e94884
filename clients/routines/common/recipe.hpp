// A small call for the tests of streams, graphs, threads and faults. A routine has one for each way
// in which it uses scratch memory.
#pragma once

#include <cstdint>
#include <memory>

#include "harness/case.hpp"
#include "harness/generators.hpp"
#include "harness/operands/indexed_operands.hpp"
#include "harness/operands/scalar_operand.hpp"

namespace waveblas::clients {

/// Makes a case; the work and the scratch memory grow with `scale`.
struct Recipe {
    const char* name;
    std::unique_ptr<Case> (*make)(std::int64_t scale);
    bool answers_the_host = false;  ///< So that it cannot be captured.
};

// Ingredients that several recipes share.

inline constexpr ScalarParameters on_device{.value = 1.25, .kind = WAVEBLAS_SCALAR_DEVICE};

inline IndexedParameters shuffled_entries(std::int64_t entries) {
    return {.size = 2 * entries, .entries = entries, .pattern = IndexPattern::shuffled};
}

/// Its rows are longer than a block's share, and its columns take several passes to sort.
inline std::shared_ptr<const SparseMatrix> long_rows(std::int64_t scale) {
    return share(uniform_matrix(2, 9000, 2500 * scale));
}

}  // namespace waveblas::clients
