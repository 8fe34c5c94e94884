// What the tests of the routines on sparse matrices share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <ostream>
#include <vector>

#include "tests/support/fixture.hpp"

namespace waveblas::clients {

struct ProductTypes {
    waveblas_type sparse;
    waveblas_type dense;
    waveblas_type output;
};

inline void PrintTo(const ProductTypes& types, std::ostream* out) {
    *out << format_of(types.sparse).name << '_' << format_of(types.dense).name << '_'
         << format_of(types.output).name;
}

/// The tuples of spmm. spmv has these and more.
inline std::vector<ProductTypes> spmm_types() {
    std::vector<ProductTypes> all{{WAVEBLAS_I8, WAVEBLAS_I8, WAVEBLAS_I32},
                                  {WAVEBLAS_I8, WAVEBLAS_I8, WAVEBLAS_F32},
                                  {WAVEBLAS_F16, WAVEBLAS_F16, WAVEBLAS_F32},
                                  {WAVEBLAS_BF16, WAVEBLAS_BF16, WAVEBLAS_F32}};
    for (const waveblas_type type : float_types) all.push_back({type, type, type});
    return all;
}

/// `count` rows of one `length`.
struct Rows {
    std::int64_t count;
    std::int64_t length;
};

/// Runs of rows, one after another, in a matrix a little wider than the longest.
inline std::shared_ptr<const SparseMatrix> matrix_of(const std::vector<Rows>& runs) {
    std::vector<std::int64_t> lengths;
    std::int64_t longest = 0;
    for (const auto& [count, length] : runs) {
        lengths.insert(lengths.end(), count, length);
        longest = std::max(longest, length);
    }
    return share(matrix_with_row_lengths(lengths, longest + 7));
}

/// Empty, short and middling rows, and one long enough to be cut among wavefronts.
inline auto uneven_matrix() {
    return matrix_of({{2, 0}, {20, 3}, {1, 1100}, {3, 0}, {4, 70}, {9, 1}, {1, 0}});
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

template <RoutineName routine>
class SparseTest : public DeviceTest {
protected:
    void expect_every_format_verifies(const Parameters& parameters) const {
        expect_formats_verify(routine.text, parameters);
    }
};

template <RoutineName routine>
class TypedProductTest : public DeviceTest, public testing::WithParamInterface<ProductTypes> {
protected:
    static Parameters typed(Parameters parameters) {
        parameters.type = GetParam().dense;
        parameters.sparse_type = GetParam().sparse;
        parameters.output_type = GetParam().output;
        return parameters;
    }
    void expect_every_format_verifies(const Parameters& parameters) const {
        expect_formats_verify(routine.text, typed(parameters));
    }
};

}  // namespace waveblas::clients
