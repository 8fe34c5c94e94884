#include "harness/generators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

#include "harness/parallel.hpp"

namespace waveblas::clients {
namespace {

void require_fit(std::int64_t entries, std::int64_t rows, std::int64_t cols) {
    const long double positions = static_cast<long double>(rows) * cols;
    if (std::min({entries, rows, cols}) >= 0 && entries <= positions) return;
    throw std::invalid_argument(
        fmt::format("{} entries do not fit in {} x {} positions", entries, rows, cols));
}

/// Fills `chosen` with a rising random subset of [first, last).
void choose_sorted(std::span<std::int64_t> chosen, std::int64_t first, std::int64_t last,
                   Random random) {
    const std::int64_t count = std::ssize(chosen);
    if (count * 32 < last - first) {
        // Few of many: sort independent draws, and push each past the one before.
        for (std::int64_t i = 0; i < count; ++i) {
            chosen[i] = random.below(last - first - count + 1, i);
        }
        std::ranges::sort(chosen);
        for (std::int64_t i = 0; i < count; ++i) chosen[i] += first + i;
        return;
    }
    // Take each candidate with the probability (places left) / (candidates left).
    for (std::int64_t candidate = first, taken = 0; taken < count; ++candidate) {
        chosen[taken] = candidate;
        taken += static_cast<int>(random.below(last - candidate, candidate) < count - taken);
    }
}

/// A matrix whose columns are still to be filled in.
SparseMatrix allocate_rows(std::span<const std::int64_t> lengths, std::int64_t cols) {
    SparseMatrix matrix{.rows = std::ssize(lengths), .cols = cols};
    matrix.offsets.resize(lengths.size() + 1);
    std::inclusive_scan(lengths.begin(), lengths.end(), matrix.offsets.begin() + 1);
    matrix.columns.resize(matrix.entries());
    return matrix;
}

std::int64_t grid_points(std::int64_t nx, std::int64_t ny, std::int64_t nz) {
    if (std::min({nx, ny, nz}) < 0) throw std::invalid_argument("a grid size is negative");
    if (static_cast<double>(nx) * ny * nz > 0x1p40) {
        throw std::invalid_argument(fmt::format("a grid of {} x {} x {} is too large", nx, ny, nz));
    }
    return nx * ny * nz;
}

/// Calls `visit` with each point of the grid that is at most one step from `point` on every axis.
template <class Visit>
void for_each_neighbour(std::int64_t point, std::int64_t nx, std::int64_t ny, std::int64_t nz,
                        Visit visit) {
    const auto around = [](std::int64_t centre, std::int64_t size, auto body) {
        const std::int64_t last = std::min(centre + 2, size);
        for (auto i = std::max<std::int64_t>(centre - 1, 0); i < last; ++i) body(i);
    };
    around(point / (nx * ny), nz, [&](std::int64_t z) {
        around(point / nx % ny, ny, [&](std::int64_t y) {
            around(point % nx, nx, [&](std::int64_t x) { visit(x + nx * (y + ny * z)); });
        });
    });
}

/// The square `pattern`, whose rows are sorted, with an entry at each place on the diagonal.
SparseMatrix with_diagonal(const SparseMatrix& pattern) {
    SparseMatrix result{.rows = pattern.rows, .cols = pattern.cols};
    result.columns.reserve(pattern.entries() + pattern.rows);
    for (std::int64_t row = 0; row < pattern.rows; ++row) {
        const auto first = pattern.columns.begin() + pattern.offsets[row];
        const auto last = pattern.columns.begin() + pattern.offsets[row + 1];
        const auto rest = std::lower_bound(first, last, row);
        result.columns.insert(result.columns.end(), first, rest);
        if (rest == last || *rest != row) result.columns.push_back(row);
        result.columns.insert(result.columns.end(), rest, last);
        result.offsets.push_back(std::ssize(result.columns));
    }
    return result;
}

/// Gives each entry the value `adjust(row, col, a random one)`.
template <class Adjust>
void draw_values(SparseMatrix& matrix, std::uint64_t seed, Adjust adjust) {
    const Format c64 = format_of(WAVEBLAS_C64);
    const Random random(seed);
    HostVector<Value> values(matrix.entries());
    parallel_for(matrix.rows, matrix.row_grain(), [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t row = first; row < last; ++row) {
            for (auto entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry) {
                values[entry] =
                    adjust(row, matrix.columns[entry], c64.decode(random.element(c64, entry)));
            }
        }
    });
    matrix.values = ValueList(std::move(values));
}

}  // namespace

SparseMatrix matrix_with_row_lengths(std::span<const std::int64_t> lengths, std::int64_t cols,
                                     std::uint64_t seed) {
    for (const std::int64_t length : lengths) require_fit(length, 1, cols);
    SparseMatrix matrix = allocate_rows(lengths, cols);
    const Random random(seed);
    parallel_for(matrix.rows, matrix.row_grain(), [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t row = first; row < last; ++row) {
            const auto columns =
                std::span(matrix.columns).subspan(matrix.offsets[row], lengths[row]);
            choose_sorted(columns, 0, cols, random.fork(row));
        }
    });
    return matrix;
}

SparseMatrix uniform_matrix(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                            std::uint64_t seed) {
    require_fit(entries, rows, cols);
    std::mt19937_64 engine(seed);
    std::vector<std::int64_t> lengths(rows);
    for (std::int64_t row = 0; row < rows && entries > 0; ++row) {
        // Each entry that is left falls in this row or a later one with equal chances.
        const std::int64_t rows_left = rows - row;
        std::binomial_distribution<std::int64_t> share(entries, 1 / static_cast<double>(rows_left));
        const std::int64_t room_later = (rows_left - 1) * std::min(cols, entries);
        lengths[row] = std::clamp(share(engine), entries - room_later, cols);
        entries -= lengths[row];
    }
    return matrix_with_row_lengths(lengths, cols, seed);
}

SparseMatrix matrix_with_entries(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                                 std::uint64_t seed) {
    if (rows <= 0 || cols <= 0 || entries <= static_cast<long double>(rows) * cols)
        return uniform_matrix(rows, cols, entries, seed);
    const std::int64_t positions = rows * cols;
    SparseMatrix matrix{.rows = rows, .cols = cols};
    matrix.columns.reserve(entries);
    for (std::int64_t position = 0; position < positions; ++position) {
        const std::int64_t copies = entries / positions + (position < entries % positions ? 1 : 0);
        matrix.columns.insert(matrix.columns.end(), copies, position % cols);
        if (position % cols == cols - 1) matrix.offsets.push_back(std::ssize(matrix.columns));
    }
    return matrix;
}

SparseMatrix matrix_with_diagonal(std::int64_t order, std::int64_t entries, std::uint64_t seed) {
    SparseMatrix rest =
        uniform_matrix(order, std::max<std::int64_t>(order - 1, 0), entries - order, seed);
    rest.cols = order;
    for (std::int64_t row = 0; row < order; ++row) {
        for (auto entry = rest.offsets[row]; entry < rest.offsets[row + 1]; ++entry)
            rest.columns[entry] += rest.columns[entry] >= row ? 1 : 0;
    }
    return with_diagonal(rest);
}

SparseMatrix matrix_with_density(std::int64_t rows, std::int64_t cols, double density,
                                 std::uint64_t seed) {
    return uniform_matrix(rows, cols, std::llround(density * rows * cols), seed);
}

SparseMatrix stencil_matrix(std::int64_t nx, std::int64_t ny, std::int64_t nz) {
    const std::int64_t points = grid_points(nx, ny, nz);
    std::vector<std::int64_t> lengths(points);
    parallel_for(points, element_grain, [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t point = first; point < last; ++point) {
            for_each_neighbour(point, nx, ny, nz, [&](std::int64_t) { ++lengths[point]; });
        }
    });
    SparseMatrix matrix = allocate_rows(lengths, points);
    parallel_for(points, matrix.row_grain(), [&](std::int64_t first, std::int64_t last) {
        std::int64_t* column = &matrix.columns[matrix.offsets[first]];
        for (std::int64_t point = first; point < last; ++point) {
            for_each_neighbour(point, nx, ny, nz, [&](std::int64_t other) { *column++ = other; });
        }
    });
    return matrix;
}

SparseMatrix star_matrix(std::int64_t nx, std::int64_t ny, std::int64_t nz) {
    const std::int64_t points = grid_points(nx, ny, nz);
    SparseMatrix matrix{.rows = points, .cols = points};
    for (std::int64_t point = 0; point < points; ++point) {
        for_each_neighbour(point, nx, ny, nz, [&](std::int64_t other) {
            const int steps = static_cast<int>(other % nx != point % nx) +
                              static_cast<int>(other / nx % ny != point / nx % ny) +
                              static_cast<int>(other / nx / ny != point / nx / ny);
            if (steps <= 1) matrix.columns.push_back(other);
        });
        matrix.offsets.push_back(std::ssize(matrix.columns));
    }
    return matrix;
}

SparseMatrix banded_matrix(std::int64_t rows, std::int64_t cols,
                           std::span<const std::int64_t> diagonals) {
    require_fit(0, rows, cols);
    SparseMatrix matrix{.rows = rows, .cols = cols};
    for (std::int64_t row = 0; row < rows; ++row) {
        for (const std::int64_t diagonal : diagonals) {
            const std::int64_t col = row + diagonal;
            if (col >= 0 && col < cols) matrix.columns.push_back(col);
        }
        matrix.offsets.push_back(std::ssize(matrix.columns));
    }
    return matrix;
}

SparseMatrix power_law_matrix(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                              RowOrder order, std::uint64_t seed) {
    require_fit(entries, rows, cols);
    std::vector<double> weights(rows);
    for (std::int64_t rank = 0; rank < rows; ++rank) weights[rank] = std::pow(rank + 1, -0.8);
    const double scale = static_cast<double>(entries) / std::reduce(weights.begin(), weights.end());

    const Permutation scatter(rows, Random(seed));
    std::vector<std::int64_t> lengths(rows);
    for (std::int64_t rank = 0; rank < rows; ++rank) {
        const std::int64_t row = order == RowOrder::scattered ? scatter(rank) : rank;
        lengths[row] = std::min<std::int64_t>(std::llround(scale * weights[rank]), cols);
    }
    return matrix_with_row_lengths(lengths, cols, seed);
}

// The row's bits and the column's are drawn in pairs. So a row's share of the entries is a product
// over its bits, and each bit of a column depends only on that of the row.
SparseMatrix rmat_matrix(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                         std::uint64_t seed) {
    require_fit(entries, rows, cols);
    constexpr int percent[2][2] = {{57, 19}, {19, 5}};
    constexpr int of_half[2] = {percent[0][0] + percent[0][1], percent[1][0] + percent[1][1]};
    std::vector<double> weights(rows);
    for (std::int64_t row = 0; row < rows; ++row)
        weights[row] =
            std::pow(1.0 * of_half[1] / of_half[0], std::popcount(static_cast<std::uint64_t>(row)));
    const double scale = static_cast<double>(entries) / std::reduce(weights.begin(), weights.end());

    const Random random(seed);
    SparseMatrix matrix{.rows = rows, .cols = cols};
    for (std::int64_t row = 0; row < rows; ++row) {
        const Random own = random.fork(row);
        std::int64_t draws = 0;
        const double fraction = 0x1p-64 * static_cast<double>(own.bits(draws++));
        for (auto left = static_cast<std::int64_t>(scale * weights[row] + fraction); left > 0;
             --left) {
            std::int64_t col = 0;
            for (std::int64_t bit = 1; col + bit < cols; bit *= 2) {
                const int half = (row & bit) != 0 ? 1 : 0;
                if (own.below(of_half[half], draws++) < percent[half][1]) col += bit;
            }
            matrix.columns.push_back(col);
        }
        const auto first = matrix.columns.begin() + matrix.offsets.back();
        std::sort(first, matrix.columns.end());
        matrix.columns.erase(std::unique(first, matrix.columns.end()), matrix.columns.end());
        matrix.offsets.push_back(std::ssize(matrix.columns));
    }
    return matrix;
}

SparseMatrix random_band_matrix(std::int64_t rows, std::int64_t cols, std::int64_t entries,
                                std::int64_t below, std::int64_t above, std::uint64_t seed) {
    require_fit(entries, rows, cols);
    const auto first = [&](std::int64_t row) {
        return std::clamp<std::int64_t>(row - below, 0, cols);
    };
    const auto end = [&](std::int64_t row) { return std::min(row + above + 1, cols); };
    std::vector<std::int64_t> lengths(rows);
    for (std::int64_t row = 0; row < rows; ++row)
        lengths[row] =
            std::min(entries / rows + (row < entries % rows ? 1 : 0), end(row) - first(row));
    SparseMatrix matrix = allocate_rows(lengths, cols);
    const Random random(seed);
    parallel_for(rows, matrix.row_grain(), [&](std::int64_t top, std::int64_t bottom) {
        for (std::int64_t row = top; row < bottom; ++row) {
            choose_sorted(std::span(matrix.columns).subspan(matrix.offsets[row], lengths[row]),
                          first(row), end(row), random.fork(row));
        }
    });
    return matrix;
}

SparseMatrix with_repeats(const SparseMatrix& matrix, int copies, std::uint64_t seed) {
    const Random choices = Random(seed).fork(0);
    const Random values = Random(seed).fork(1);
    const Format c64 = format_of(WAVEBLAS_C64);
    SparseMatrix result{.rows = matrix.rows, .cols = matrix.cols};
    HostVector<Value> drawn;
    for (std::int64_t row = 0; row < matrix.rows; ++row) {
        for (auto entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry) {
            for (int left = choices.below(3, entry) == 0 ? copies : 1; left > 0; --left) {
                result.columns.push_back(matrix.columns[entry]);
                drawn.push_back(c64.decode(values.element(c64, std::ssize(drawn))));
            }
        }
        result.offsets.push_back(std::ssize(result.columns));
    }
    result.values = ValueList(std::move(drawn));
    return result;
}

SparseMatrix matrix_of_blocks(const SparseMatrix& pattern, std::int64_t side, std::uint64_t seed) {
    SparseMatrix matrix{.rows = pattern.rows * side, .cols = pattern.cols * side};
    matrix.columns.reserve(pattern.entries() * side * side);
    for (std::int64_t row = 0; row < matrix.rows; ++row) {
        for (auto block = pattern.offsets[row / side]; block < pattern.offsets[row / side + 1];
             ++block) {
            for (std::int64_t col = 0; col < side; ++col)
                matrix.columns.push_back(pattern.columns[block] * side + col);
        }
        // Repeated blocks interleave.
        std::sort(matrix.columns.begin() + matrix.offsets.back(), matrix.columns.end());
        matrix.offsets.push_back(std::ssize(matrix.columns));
    }
    draw_values(matrix, seed, [](std::int64_t, std::int64_t, Value value) { return value; });
    return matrix;
}

SparseMatrix diagonally_dominant(const SparseMatrix& pattern, std::uint64_t seed) {
    if (pattern.rows != pattern.cols) {
        throw std::invalid_argument(
            fmt::format("the matrix is {} x {}, but must be square", pattern.rows, pattern.cols));
    }
    SparseMatrix matrix = with_diagonal(pattern);
    // The entries in each row and in the column of its number.
    std::vector<double> crowd(matrix.rows);
    for (std::int64_t row = 0; row < matrix.rows; ++row)
        crowd[row] = static_cast<double>(matrix.offsets[row + 1] - matrix.offsets[row]);
    for (const std::int64_t col : matrix.columns) ++crowd[col];
    draw_values(matrix, seed, [&](std::int64_t row, std::int64_t col, Value value) {
        if (row == col) return 1.5 + value / (2 * random_part_limit);
        return value / (2 * random_part_limit * std::max(crowd[row], crowd[col]));
    });
    return matrix;
}

HostVector<std::int64_t> generate_indices(IndexPattern pattern, std::int64_t size,
                                          std::int64_t entries, Random random) {
    require_fit(pattern == IndexPattern::repeating ? std::min<std::int64_t>(entries, 1) : entries,
                1, size);
    HostVector<std::int64_t> indices(entries);
    const Permutation permutation(size, random);
    // Where the share of the range starts that belongs to the entries from `entry` on.
    const auto share = [&](std::int64_t entry) {
        return entry + std::llround(static_cast<long double>(size - entries) * entry / entries);
    };
    parallel_for(entries, element_grain, [&](std::int64_t first, std::int64_t last) {
        const auto piece = std::span(indices).subspan(first, last - first);
        switch (pattern) {
            case IndexPattern::consecutive: std::iota(piece.begin(), piece.end(), first); break;
            case IndexPattern::sorted:
                choose_sorted(piece, share(first), share(last), random.fork(first));
                break;
            case IndexPattern::shuffled:
                std::ranges::generate(piece, [&] { return permutation(first++); });
                break;
            case IndexPattern::repeating:
                std::ranges::generate(piece, [&] { return random.below(size, first++); });
                break;
        }
    });
    return indices;
}

}  // namespace waveblas::clients
