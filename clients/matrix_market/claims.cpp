#include "matrix_market/claims.hpp"

#include <fmt/format.h>

#include "matrix_market/assembly.hpp"

namespace waveblas::clients::matrix_market {

void check_claim(const Scanner& scanner, const Claim& claim, double memory_limit) {
    const auto& [rows, cols, symmetry] = claim.shape;
    constexpr double shortest_word = 2;  // With its separator.
    const auto capacity = scanner.capacity();
    if (capacity && claim.words * shortest_word > *capacity) {
        scanner.fail(fmt::format("the file is too short to hold {:.0f} entries", claim.entries));
    }

    // At the peak, the list stands beside the matrix. Columns count, and real values count as
    // complex, since callers transpose.
    const double images = symmetry == Symmetry::general ? 1 : 2;
    const double entry_bytes = sizeof(Entry<Value>) + images * (sizeof(int64_t) + sizeof(Value));
    const double lines = static_cast<double>(rows) + static_cast<double>(cols);
    const double bytes = lines * sizeof(int64_t) + claim.entries * entry_bytes;
    if (bytes > std::min(memory_limit, 0x1p62)) {
        scanner.fail(fmt::format("{} x {} with {:.0f} entries needs {:g} GB; the limit is {:g} GB",
                                 rows, cols, claim.entries, bytes / 1e9, memory_limit / 1e9));
    }
    if (std::max(rows, cols) > UINT32_MAX) {
        scanner.fail(fmt::format("{} x {} is too large: a file may have {} rows and columns", rows,
                                 cols, UINT32_MAX));
    }
}

}  // namespace waveblas::clients::matrix_market
