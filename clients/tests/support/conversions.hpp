// What the tests of the conversions share.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "tests/support/fixture.hpp"

namespace waveblas::clients {

/// One type of each size and alignment.
inline constexpr std::array sized_types{WAVEBLAS_I8,  WAVEBLAS_F16, WAVEBLAS_F32,
                                        WAVEBLAS_F64, WAVEBLAS_C32, WAVEBLAS_C64};

/// Calls `visit(storage)` with each format, pair of index types and base.
template <class Visit>
void for_each_storage(Visit visit) {
    for (const auto format : sparse_formats) {
        for (const SparseStorage& storage : indexings(format)) visit(storage);
    }
}

/// A few long rows among short ones and long runs of empty ones, with some entries repeated.
inline std::shared_ptr<const SparseMatrix> skewed_matrix(std::int64_t longest, std::int64_t cols) {
    std::vector<std::int64_t> lengths(700);
    for (int row = 300; row < 400; ++row) lengths[row] = row % 7;
    lengths[3] = longest / 3;
    lengths[350] = longest;
    lengths[351] = longest / 5;
    return share(with_repeats(matrix_with_row_lengths(lengths, cols), 2));
}

}  // namespace waveblas::clients
