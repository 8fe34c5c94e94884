// Where a problem's sparse matrix comes from: a file or a generator.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "common/sparse_matrix.hpp"
#include "routines/common/problem.hpp"

namespace waveblas::clients {

struct SourcedMatrix {
    std::shared_ptr<const SparseMatrix> matrix;
    std::string origin;  ///< The file or the pattern.
    bool is_complex = false;
};

/// Keeps the latest matrix, which the next cases of a suite tend to share.
class MatrixSource {
public:
    /// A file or a stencil has its own shape, whatever `rows` and `cols` are.
    const SourcedMatrix& get(const Problem& problem, std::int64_t rows, std::int64_t cols);

private:
    struct Recipe {
        std::filesystem::path mtx, smtx;
        Pattern pattern{};
        std::int64_t rows = 0;
        std::int64_t cols = 0;
        std::int64_t entries = 0;
        std::array<std::int64_t, 3> grid{};
        std::vector<std::int64_t> diagonals;
        std::uint64_t seed = 0;
        int repeats = 1;

        bool operator==(const Recipe&) const = default;
    };

    static Recipe recipe_for(const Problem& problem, std::int64_t rows, std::int64_t cols);
    static SourcedMatrix make(const Recipe& recipe, double memory_limit);

    Recipe recipe_;
    SourcedMatrix latest_;
};

}  // namespace waveblas::clients
