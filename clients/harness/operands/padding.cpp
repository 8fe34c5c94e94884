#include "harness/operands/padding.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "harness/memory.hpp"

namespace waveblas::clients {

Padded in_blocks(const SparseMatrix& matrix, BlockForm form, Repeats repeats,
                 std::optional<Random> shuffle) {
    // A column of blocks, and which of the copies there.
    using Block = std::pair<std::int64_t, std::int64_t>;
    Padded padded{{0}, {}, HostVector<std::int64_t>(matrix.entries())};
    std::vector<Block> blocks;
    for (std::int64_t top = 0; top < matrix.rows; top += form.side) {
        const auto for_each_entry = [&](auto visit) {
            for (std::int64_t row = top; row < std::min(top + form.side, matrix.rows); ++row) {
                std::int64_t copy = 0;
                for (auto entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry) {
                    const std::int64_t col = matrix.columns[entry];
                    const bool is_repeat =
                        entry > matrix.offsets[row] && matrix.columns[entry - 1] == col;
                    copy = is_repeat && repeats == Repeats::repeat_the_block ? copy + 1 : 0;
                    visit(entry, Block(col / form.side, copy), form.place(row, col));
                }
            }
        };
        blocks.clear();
        for_each_entry([&](std::int64_t, Block block, std::int64_t) {
            if (blocks.empty() || blocks.back() != block) blocks.push_back(block);
        });
        std::ranges::sort(blocks);
        blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());

        const std::int64_t first = padded.offsets.back();
        const Permutation order(std::ssize(blocks), shuffle.value_or(Random(0)).fork(top));
        padded.offsets.push_back(first + std::ssize(blocks));
        padded.indices.resize(padded.offsets.back());
        for_each_entry([&](std::int64_t entry, Block block, std::int64_t within) {
            const std::int64_t rank = std::ranges::lower_bound(blocks, block) - blocks.begin();
            const std::int64_t number = first + (shuffle ? order(rank) : rank);
            padded.indices[number] = block.first;
            padded.places[entry] = number * form.size() + within;
        });
    }
    require_host_memory("the blocks", static_cast<double>(padded.indices.size()) *
                                          static_cast<double>(form.size()) * 2 * sizeof(Value));
    return padded;
}

Padded in_slots(const SparseMatrix& matrix, std::int64_t least_width,
                std::optional<Random> shuffle) {
    std::int64_t width = least_width;
    for (std::int64_t row = 0; row < matrix.rows; ++row)
        width = std::max(width, matrix.offsets[row + 1] - matrix.offsets[row]);
    require_host_memory("the slots", static_cast<double>(matrix.rows) * static_cast<double>(width) *
                                         3 * sizeof(Value));

    Padded padded{{},
                  HostVector<std::int64_t>(matrix.rows * width, Padded::no_index),
                  HostVector<std::int64_t>(matrix.entries())};
    for (std::int64_t row = 0; row < matrix.rows; ++row) {
        const std::int64_t first = matrix.offsets[row];
        const std::int64_t length = matrix.offsets[row + 1] - first;
        const Permutation order(length, shuffle.value_or(Random(0)).fork(row));
        for (std::int64_t rank = 0; rank < length; ++rank) {
            const std::int64_t place = (shuffle ? order(rank) : rank) * matrix.rows + row;
            padded.indices[place] = matrix.columns[first + rank];
            padded.places[first + rank] = place;
        }
    }
    return padded;
}

}  // namespace waveblas::clients
