// Where a problem's sparse matrix comes from: a file or a generator.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/flags/problem.hpp"
#include "harness/flags/value_range.hpp"
#include "harness/sparse_matrix.hpp"

namespace waveblas::clients {

struct SourcedMatrix {
    std::shared_ptr<const SparseMatrix> matrix;
    std::string origin;  ///< The file or the pattern.
    bool is_complex = false;
    std::optional<ValueRange> range = std::nullopt;  ///< Only a file's values have one.
};

/// About what a case takes at its peak, for a matrix with this many rows or columns and entries:
/// the matrix, its arrays on their way to the device, and those arrays.
inline double sparse_case_bytes(double lines, double entries) {
    return 40 * lines + 48 * entries;
}

/// What a matrix must suit.
struct MatrixNeeds {
    waveblas_format format = WAVEBLAS_CSR;
    std::int64_t block_side = 1;  ///< A generated pattern is one of blocks.
    bool diagonal = false;        ///< A uniform pattern includes it, if it has enough entries.

    bool operator==(const MatrixNeeds&) const = default;
};

/// Keeps the latest matrix, which the next cases of a suite tend to share.
class MatrixSource {
public:
    using WantedShape = std::function<Shape()>;

    /// A file or a grid has its own shape, so `wanted` is not called and reads no flags. Throws if
    /// a case with the matrix would not fit in memory.
    const SourcedMatrix& get(const Problem& problem, const WantedShape& wanted,
                             MatrixNeeds needs = {});

private:
    struct Extent {
        double rows, cols, entries;
    };

    struct Request {
        std::filesystem::path mtx, smtx;
        Pattern pattern{};
        std::int64_t rows = 0;
        std::int64_t cols = 0;
        std::int64_t entries = 0;
        std::array<std::int64_t, 3> grid{};
        std::vector<std::int64_t> diagonals;  ///< Of a random band, only the first and last.
        std::uint64_t seed = 0;
        int repeats = 1;
        MatrixNeeds needs;

        bool operator==(const Request&) const = default;

        /// Of a generated matrix. Those of a file are unknown, and zero.
        [[nodiscard]] Extent extent() const;
    };

    static Request request_for(const Problem& problem, const WantedShape& wanted,
                               MatrixNeeds needs);
    static void require_memory(const Problem& problem, Extent extent);
    static SparseMatrix uniform(const Request& request);
    static SourcedMatrix make(const Request& request, double memory_limit);

    Request request_;
    SourcedMatrix latest_;
};

}  // namespace waveblas::clients
