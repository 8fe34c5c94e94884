// Sparsity patterns. Rows are sorted and free of repeats unless stated, and the result does not
// depend on the number of threads. Impossible sizes throw std::invalid_argument.
#pragma once

#include <cstdint>
#include <span>

#include "harness/host_vector.hpp"
#include "harness/random.hpp"
#include "harness/sparse_matrix.hpp"

namespace waveblas::clients {

/// Rows of the given lengths, with uniformly drawn columns.
SparseMatrix matrix_with_row_lengths(std::span<const std::int64_t> lengths, std::int64_t cols,
                                     std::uint64_t seed = 1);

/// Exactly `entries` entries, spread uniformly.
SparseMatrix uniform_matrix(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                            std::uint64_t seed = 1);

/// uniform_matrix(), unless there are more entries than positions, as in some logged calls. Then it
/// stores every position, and repeats them evenly.
SparseMatrix matrix_with_entries(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                                 std::uint64_t seed = 1);

/// uniform_matrix() with a full diagonal among its `entries`.
SparseMatrix matrix_with_diagonal(std::int64_t order, std::int64_t entries, std::uint64_t seed = 1);

/// uniform_matrix() with the share `density`, from 0 to 1, of all positions.
SparseMatrix matrix_with_density(std::int64_t rows, std::int64_t cols, double density,
                                 std::uint64_t seed = 1);

/// The 27-point stencil on a grid of `nx * ny * nz` points, with x running fastest.
SparseMatrix stencil_matrix(std::int64_t nx, std::int64_t ny, std::int64_t nz);

/// The same with only the neighbours along an axis: 7 points, or 5 on a flat grid.
SparseMatrix star_matrix(std::int64_t nx, std::int64_t ny, std::int64_t nz = 1);

/// Every position whose column minus its row is one of the rising `diagonals`.
SparseMatrix banded_matrix(std::int64_t rows, std::int64_t cols,
                           std::span<const std::int64_t> diagonals);

enum class RowOrder : std::uint8_t { scattered, longest_first };

/// About `entries` entries, where the r-th longest row has a length in proportion to r^-0.8.
/// With 2^20 rows and 17 million entries, lengths run from 3 to over 200,000.
SparseMatrix power_law_matrix(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                              RowOrder order = RowOrder::scattered, std::uint64_t seed = 1);

/// An R-MAT graph with Graph500's shares: each of about `entries` entries picks a quadrant of the
/// matrix, then a quadrant of that, and so on. Those that fall on one position count once.
SparseMatrix rmat_matrix(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                         std::uint64_t seed = 1);

/// Each row has an equal share of the `entries`, or as many as fit, at random places from `below`
/// diagonals under the main one to `above` over it.
SparseMatrix random_band_matrix(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                                std::int64_t below, std::int64_t above, std::uint64_t seed = 1);

/// `matrix` with about a third of its entries stored `copies` times, each with its own value.
SparseMatrix with_repeats(const SparseMatrix& matrix, int copies, std::uint64_t seed = 1);

/// `pattern` with a full square of new values in place of each entry.
SparseMatrix matrix_of_blocks(const SparseMatrix& pattern, std::int64_t side,
                              std::uint64_t seed = 1);

/// The square `pattern` with a full diagonal and new values. The diagonal outweighs the rest of its
/// row and of its column, even if it is taken as ones, so that solves and factors stay in range.
SparseMatrix diagonally_dominant(const SparseMatrix& pattern, std::uint64_t seed = 1);

enum class IndexPattern : std::uint8_t {
    consecutive,  ///< 0, 1, 2, ...
    sorted,       ///< A rising random subset.
    shuffled,     ///< A random subset in random order: a permutation, if it is the whole range.
    repeating,    ///< Independent draws, so `entries` may exceed `size`.
};

/// `entries` zero-based indices below `size`.
HostVector<std::int64_t> generate_indices(IndexPattern pattern, std::int64_t size,
                                          std::int64_t entries, Random random);

}  // namespace waveblas::clients
