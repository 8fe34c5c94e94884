#include "harness/sparse_matrix.hpp"

#include <algorithm>
#include <thread>
#include <utility>
#include <vector>

#include "harness/parallel.hpp"

namespace waveblas::clients {

std::int64_t SparseMatrix::row_grain(std::int64_t work_per_entry) const {
    const std::int64_t work = (entries() + rows) * work_per_entry;
    return 1 + element_grain * rows / (work + 1);
}

// A counting sort in which each block of rows has its own counters, so no two threads share one.
SparseMatrix transposed(const SparseMatrix& matrix) {
    const std::int64_t blocks = std::min<std::int64_t>(
        1 + matrix.entries() / (matrix.cols + element_grain), std::thread::hardware_concurrency());
    const std::int64_t block_rows = matrix.rows / blocks + 1;
    std::vector<HostVector<std::int64_t>> cursors((matrix.rows + block_rows - 1) / block_rows);
    for (auto& cursor : cursors) cursor.resize(matrix.cols);

    parallel_for(matrix.rows, block_rows, [&](std::int64_t first, std::int64_t last) {
        auto& counts = cursors[first / block_rows];
        std::ranges::fill(counts, 0);
        for (std::int64_t entry = matrix.offsets[first]; entry < matrix.offsets[last]; ++entry) {
            ++counts[matrix.columns[entry]];
        }
    });

    SparseMatrix result{.rows = matrix.cols, .cols = matrix.rows};
    result.offsets.reserve(matrix.cols + 1);
    for (std::int64_t col = 0, next = 0; col < matrix.cols; ++col) {
        for (auto& cursor : cursors) next += std::exchange(cursor[col], next);
        result.offsets.push_back(next);
    }

    result.columns.resize(matrix.columns.size());
    HostVector<Value> values(matrix.values.size());
    parallel_for(matrix.rows, block_rows, [&](std::int64_t first, std::int64_t last) {
        auto& cursor = cursors[first / block_rows];
        for (std::int64_t row = first; row < last; ++row) {
            for (auto entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry) {
                const std::int64_t place = cursor[matrix.columns[entry]]++;
                result.columns[place] = row;
                if (!values.empty()) values[place] = matrix.values[entry];
            }
        }
    });
    result.values = ValueList(std::move(values));
    return result;
}

SparseMatrix triangle(const SparseMatrix& matrix, bool upper) {
    SparseMatrix kept{.rows = matrix.rows, .cols = matrix.cols};
    HostVector<Value> values;
    for (std::int64_t row = 0; row < matrix.rows; ++row) {
        for (auto entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry) {
            if (upper ? matrix.columns[entry] < row : matrix.columns[entry] > row) continue;
            kept.columns.push_back(matrix.columns[entry]);
            if (!matrix.values.empty()) values.push_back(matrix.values[entry]);
        }
        kept.offsets.push_back(std::ssize(kept.columns));
    }
    kept.values = ValueList(std::move(values));
    return kept;
}

}  // namespace waveblas::clients
