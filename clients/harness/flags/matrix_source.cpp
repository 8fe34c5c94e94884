#include "harness/flags/matrix_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include <stdexcept>
#include <utility>

#include "harness/console.hpp"
#include "harness/flags/blas_names.hpp"
#include "harness/generators.hpp"
#include "harness/memory.hpp"
#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients {
namespace {

SourcedMatrix shared(SparseMatrix matrix, std::string origin) {
    return {share(std::move(matrix)), std::move(origin)};
}

/// `file` with empty rows and columns up to the next multiple of `side`.
SourcedMatrix rounded_up(SourcedMatrix file, std::int64_t side) {
    SparseMatrix matrix = *file.matrix;
    matrix.rows += (side - matrix.rows % side) % side;
    matrix.cols += (side - matrix.cols % side) % side;
    matrix.offsets.resize(matrix.rows + 1, std::int64_t{matrix.entries()});
    file.matrix = share(std::move(matrix));
    return file;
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
    const ValueRange range(file.values);
    return {share({file.rows, file.cols, std::move(file.offsets), std::move(file.columns),
                   std::move(file.values)}),
            path.string(), file.is_complex, range};
}

}  // namespace

MatrixSource::Request MatrixSource::request_for(const Problem& problem, const WantedShape& wanted,
                                                MatrixNeeds needs) {
    Request request;
    request.needs = {has_slots(needs.format) ? needs.format : WAVEBLAS_CSR, needs.block_side};
    if (!problem.mtx().empty()) request.mtx = problem.matrix_folder / problem.mtx();
    if (!problem.smtx().empty()) request.smtx = problem.matrix_folder / problem.smtx();
    if (!request.mtx.empty() || !request.smtx.empty()) return request;

    request.seed = problem.seed();
    request.repeats = problem.repeats();
    request.pattern =
        problem.pattern().value_or(problem.dim_x() ? Pattern::stencil : Pattern::uniform);
    if (request.pattern == Pattern::stencil || request.pattern == Pattern::star) {
        if (problem.dim_x()) {
            request.grid = {*problem.dim_x(), problem.dim_y().value_or(1),
                            problem.dim_z().value_or(1)};
            request.needs.block_side *= problem.unknowns();
        } else {
            request.grid.fill(std::llround(std::cbrt(wanted().rows / needs.block_side)));
        }
        return request;
    }
    if (problem.dim_x())
        throw std::invalid_argument("--dimx describes a stencil, and no other pattern");

    const auto [rows, cols, members] = wanted();
    if (rows % needs.block_side != 0 || cols % needs.block_side != 0) {
        throw std::invalid_argument(fmt::format("a matrix of {} x {} has no blocks of side {}",
                                                rows, cols, needs.block_side));
    }
    request.rows = rows / needs.block_side;
    request.cols = cols / needs.block_side;
    request.needs.diagonal = needs.diagonal;
    request.diagonals = problem.diagonals;
    if (request.pattern == Pattern::diagonals) return request;
    if (request.pattern == Pattern::band) {
        request.diagonals = {-problem.kl().value_or(default_bandwidth),
                             problem.ku().value_or(default_bandwidth)};
    }

    const double positions = static_cast<double>(request.rows) * static_cast<double>(request.cols);
    const double density = problem.density().value_or(0.01);
    request.entries =
        problem.entries().value_or(std::llround(std::min(density * positions, 0x1p62)));
    return request;
}

MatrixSource::Extent MatrixSource::Request::extent() const {
    Extent size{static_cast<double>(rows), static_cast<double>(cols), static_cast<double>(entries)};
    if (pattern == Pattern::diagonals) {
        size.entries = std::min(size.rows, size.cols) * static_cast<double>(diagonals.size());
    } else if (pattern == Pattern::stencil || pattern == Pattern::star) {
        size = {1, 1, 1};
        for (const std::int64_t side : grid) {
            size.rows = size.cols *= static_cast<double>(side);
            size.entries *= std::max(3 * static_cast<double>(side) - 2, 0.0);
        }
        if (pattern == Pattern::star) size.entries = (grid[2] > 1 ? 7 : 5) * size.rows;
    }
    const auto side = static_cast<double>(needs.block_side);
    return {size.rows * side, size.cols * side, size.entries * side * side * (repeats + 2) / 3};
}

void MatrixSource::require_memory(const Problem& problem, Extent extent) {
    const bool by_column = goes_by_column(problem.function.format) ||
                           goes_by_column(problem.function.new_format) ||
                           goes_by_column(problem.format.peek());
    const double lines = extent.rows + (by_column ? extent.cols : 0);
    require_host_memory(fmt::format("a {:.0f} x {:.0f} matrix with {:.0f} entries", extent.rows,
                                    extent.cols, extent.entries),
                        sparse_case_bytes(lines, extent.entries));
}

/// In ELL the entries count slots, so all lines have one length.
SparseMatrix MatrixSource::uniform(const Request& request) {
    const std::int64_t entries = request.entries;
    if (has_slots(request.needs.format)) {
        const bool by_column = goes_by_column(request.needs.format);
        const auto [lines, length] = by_column ? std::pair(request.cols, request.rows)
                                               : std::pair(request.rows, request.cols);
        const std::int64_t width = std::min(length, slots_per_line(entries, lines));
        const SparseMatrix matrix =
            matrix_with_row_lengths(std::vector(lines, width), length, request.seed);
        return by_column ? transposed(matrix) : matrix;
    }
    if (request.needs.diagonal && entries >= request.rows &&
        static_cast<double>(entries) <= std::pow(request.rows, 2))
        return matrix_with_diagonal(request.rows, entries, request.seed);
    return matrix_with_entries(request.rows, request.cols, entries, request.seed);
}

SourcedMatrix MatrixSource::make(const Request& request, double memory_limit) {
    const auto& [mtx, smtx, pattern, rows, cols, entries, grid, diagonals, seed, repeats, needs] =
        request;
    if (!mtx.empty()) return load(matrix_market::read, mtx, memory_limit);
    if (!smtx.empty()) return load(matrix_market::read_smtx, smtx, memory_limit);
    switch (pattern) {
        case Pattern::uniform: return shared(uniform(request), "uniform");
        case Pattern::stencil: return shared(stencil_matrix(grid[0], grid[1], grid[2]), "stencil");
        case Pattern::star: return shared(star_matrix(grid[0], grid[1], grid[2]), "star");
        case Pattern::diagonals: return shared(banded_matrix(rows, cols, diagonals), "diagonals");
        case Pattern::power_law:
            return shared(power_law_matrix(rows, cols, entries, RowOrder::scattered, seed),
                          "power_law");
        case Pattern::rmat: return shared(rmat_matrix(rows, cols, entries, seed), "rmat");
        case Pattern::band:
            return shared(
                random_band_matrix(rows, cols, entries, -diagonals[0], diagonals[1], seed), "band");
        default:
            throw std::invalid_argument(
                "a matrix's --pattern is uniform, stencil, star, power_law, rmat or band");
    }
}

const SourcedMatrix& MatrixSource::get(const Problem& problem, const WantedShape& wanted,
                                       MatrixNeeds needs) {
    const Request request = request_for(problem, wanted, needs);
    if (!latest_.matrix || request != request_) {
        latest_ = {};
        require_memory(problem, request.extent());
        const bool is_file = !request.mtx.empty() || !request.smtx.empty();
        const double limit = 1e9 * problem.mtx_limit_gb;
        latest_ = make(request, is_file ? std::min(limit, available_host_bytes()) : limit);
        if (request.repeats > 1) {
            latest_ = shared(with_repeats(*latest_.matrix, request.repeats, request.seed),
                             latest_.origin);
        }
        if (const std::int64_t side = request.needs.block_side; side > 1) {
            latest_ = is_file ? rounded_up(latest_, side)
                              : shared(matrix_of_blocks(*latest_.matrix, side, request.seed),
                                       latest_.origin);
        }
        request_ = request;
    }
    if (latest_.range) {  // A file's sizes are known only once it is read.
        const SparseMatrix& matrix = *latest_.matrix;
        require_memory(problem, {static_cast<double>(matrix.rows), static_cast<double>(matrix.cols),
                                 static_cast<double>(matrix.entries())});
    }
    return latest_;
}

}  // namespace waveblas::clients
