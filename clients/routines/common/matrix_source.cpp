#include "routines/common/matrix_source.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ctime>
#include <new>
#include <stdexcept>
#include <utility>

#include "common/console.hpp"
#include "common/generators.hpp"
#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients {
namespace {

SourcedMatrix shared(SparseMatrix matrix, std::string origin, bool is_complex = false) {
    return {share(std::move(matrix)), std::move(origin), is_complex};
}

/// Gives the rate if the file is large enough to have one, by CPU time, which a busy machine
/// disturbs least.
SourcedMatrix load(decltype(&matrix_market::read) read, const std::filesystem::path& path,
                   double memory_limit) {
    const std::clock_t start = std::clock();
    matrix_market::Matrix file = read(path, memory_limit);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const double megabytes = is_regular_file(path) ? static_cast<double>(file_size(path)) / 1e6 : 0;
    if (megabytes >= 10) {
        warn(fmt::format("read {} ({:.0f} MB) at {:.0f} MB/s", path.string(), megabytes,
                         megabytes / seconds));
    }
    if (read == matrix_market::read_smtx) file.values = {};  // It has none, so cases draw them.
    return shared({file.rows, file.cols, std::move(file.offsets), std::move(file.columns),
                   std::move(file.values)},
                  path.string(), file.is_complex);
}

}  // namespace

MatrixSource::Recipe MatrixSource::recipe_for(const Problem& problem, std::int64_t rows,
                                              std::int64_t cols) {
    Recipe recipe;
    recipe.mtx = problem.mtx;
    recipe.smtx = problem.smtx;
    if (!recipe.mtx.empty() || !recipe.smtx.empty()) return recipe;

    recipe.seed = problem.seed;
    recipe.repeats = problem.repeats;
    recipe.pattern = problem.pattern.value_or(problem.dim_x ? Pattern::stencil : Pattern::uniform);
    if (recipe.pattern == Pattern::stencil || recipe.pattern == Pattern::five_point) {
        const std::int64_t side = std::llround(std::cbrt(rows));
        recipe.grid = {side, side, side};
        if (problem.dim_x) {
            recipe.grid = {*problem.dim_x, problem.dim_y.value_or(1), problem.dim_z.value_or(1)};
        }
        return recipe;
    }
    if (problem.dim_x)
        throw std::invalid_argument("--dimx describes a stencil, and no other pattern");

    recipe.rows = rows;
    recipe.cols = cols;
    recipe.diagonals = problem.diagonals;
    if (recipe.pattern == Pattern::diagonals) return recipe;

    const double positions = static_cast<double>(rows) * static_cast<double>(cols);
    const double share = problem.density.value_or(0.01);
    if (!problem.entries && share * positions > 0x1p56) throw std::bad_alloc();
    recipe.entries = problem.entries.value_or(std::llround(share * positions));
    if (static_cast<double>(recipe.entries) > positions) {  // A logged call may repeat entries.
        recipe.entries = rows * cols;
        warn(fmt::format("--sizennz is lowered to {}, which fills the matrix", recipe.entries));
    }
    return recipe;
}

SourcedMatrix MatrixSource::make(const Recipe& recipe, double memory_limit) {
    const auto& [mtx, smtx, pattern, rows, cols, entries, grid, diagonals, seed, repeats] = recipe;
    if (!mtx.empty()) return load(matrix_market::read, mtx, memory_limit);
    if (!smtx.empty()) return load(matrix_market::read_smtx, smtx, memory_limit);
    switch (pattern) {
        case Pattern::uniform: return shared(uniform_matrix(rows, cols, entries, seed), "uniform");
        case Pattern::stencil: return shared(stencil_matrix(grid[0], grid[1], grid[2]), "stencil");
        case Pattern::five_point: return shared(five_point_matrix(grid[0], grid[1]), "five_point");
        case Pattern::diagonals: return shared(banded_matrix(rows, cols, diagonals), "diagonals");
        case Pattern::power_law:
            return shared(power_law_matrix(rows, cols, entries, RowOrder::scattered, seed),
                          "power_law");
        default:
            throw std::invalid_argument("a matrix's --pattern is uniform, stencil or power_law");
    }
}

const SourcedMatrix& MatrixSource::get(const Problem& problem, std::int64_t rows,
                                       std::int64_t cols) {
    const Recipe recipe = recipe_for(problem, rows, cols);
    if (!latest_.matrix || recipe != recipe_) {
        latest_ = {};
        latest_ = make(recipe, 1e9 * problem.mtx_limit_gb);
        if (recipe.repeats > 1) {
            latest_ =
                shared(with_repeats(*latest_.matrix, recipe.repeats, recipe.seed), latest_.origin);
        }
        recipe_ = recipe;
    }
    return latest_;
}

}  // namespace waveblas::clients
