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
        for (const auto& [offset_type, index_type] : index_pairs) {
            for (const int base : {0, 1}) {
                visit(SparseStorage{format, offset_type, index_type, base});
            }
        }
    }
}

/// A few long rows among short ones and long stretches of empty ones, with some entries repeated.
inline std::shared_ptr<const SparseMatrix> skewed_matrix(std::int64_t longest, std::int64_t cols) {
    std::vector<std::int64_t> lengths(700);
    for (int row = 300; row < 400; ++row) lengths[row] = row % 7;
    lengths[3] = longest / 3;
    lengths[350] = longest;
    lengths[351] = longest / 5;
    return share(with_repeats(matrix_with_row_lengths(lengths, cols), 2));
}

class ConversionTest : public DeviceTest {
protected:
    /// Whether a call on handle() returned `expected`, with a message that holds `cause`.
    [[nodiscard]] testing::AssertionResult refuses(waveblas_status status, waveblas_status expected,
                                                   const char* cause) const {
        if (status == expected) return contains(waveblas_last_error(handle()), cause);
        return testing::AssertionFailure() << "the status is " << waveblas_status_name(status);
    }
};

inline std::ostream& operator<<(std::ostream& out, const SparseStorage& storage) {
    return out << std::array{"", "CSR", "CSC", "COO"}.at(storage.format) << ' '
               << format_of(storage.offset_type).name << '/' << format_of(storage.index_type).name
               << " base " << storage.base << (storage.shuffled ? ", shuffled" : "");
}

}  // namespace waveblas::clients
