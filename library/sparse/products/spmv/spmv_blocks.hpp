// spmv for BSR with small blocks. A team of threads owns a row of blocks, and reads its values as
// they lie, a few blocks at a time. So each thread keeps to one place in the blocks, and needs one
// sum and no division. It takes a few rows in turn, whose sums the block then joins.
#pragma once

#include "device/divider.hpp"
#include "sparse/products/spmv/spmv_operands.hpp"

namespace waveblas {

constexpr int block_row_threads = 256;

/// Its block rows and columns, and the step from one of those to the next in `x`, fit 32 bits.
template <class T>
struct BlockProduct {
    /// A thread's blocks whose loads are in flight together.
    static constexpr int in_flight = is_complex_v<T> ? 4 : 7;
    static constexpr int resident = is_complex_v<T> ? 3 : 4;
    static constexpr int most_turns = 8;

    static bool suits(const waveblas_sparse_matrix& a, const waveblas_matrix& b) {
        const int64_t side = block_side(a);
        return side * side <= block_row_threads && a.cols / side < INT32_MAX &&
               std::abs(b.row_stride) <= INT32_MAX / (side * int64_t{sizeof(T)});
    }

    BlockProduct(const Device& device, const waveblas_sparse_matrix& a, const waveblas_matrix& b)
        : input(a, b),
          offsets(a.offsets, a.indexing.offset_type, a.indexing.base),
          lines(count_lines(a)),
          columns(b.cols),
          side(static_cast<int>(block_side(a))),
          // As many as give a row of mean length two rounds of loads.
          abreast(at_most(block_row_threads / (side * side),
                          at_least(1, ceil_div(a.entries, at_least(1, lines) * in_flight * 2)))),
          teams(block_row_threads / (abreast * side * side)),
          turns(at_most(
              most_turns,
              at_least(1, lines * b.cols / (most_turns * resident * teams * device.processors)))),
          by_team(abreast * side * side),
          by_area(side * side),
          by_side(side),
          is_by_column(has_any(a, WAVEBLAS_TRANSPOSED_BLOCKS)) {}

    [[nodiscard]] Grid grid() const {
        return {ceil_div(lines, teams * turns) * columns.divisor(), block_row_threads,
                turns * block_row_threads * sizeof(T)};
    }

    /// For the element at `place` in every few blocks from `block` to `end`. `x` has its factors.
    [[nodiscard]] __device__ T sum(int64_t block, int64_t end, int place,
                                   const Strided<const T, int>& x) const {
        SerialSum<T> sum{};
#pragma unroll 1
        for (; block < end; block += in_flight * abreast) {
            const int left = at_most(in_flight * abreast, end - block);
            const Strided<const T, int> values(input.values + (block * (side * side) + place),
                                               side * side);
            const Indices<int> positions =
                input.positions.template tail<int>(block).counted_from(input.positions.base());
            int own_positions[in_flight];
            T factors[in_flight] = {}, elements[in_flight] = {};
#pragma unroll
            for (int i = 0; i < in_flight; ++i) {
                own_positions[i] = i * abreast < left ? positions[i * abreast] : 0;
                if (i * abreast < left) factors[i] = load_once(values[i * abreast]);
            }
#pragma unroll
            for (int i = 0; i < in_flight; ++i) {
                if (i * abreast < left) elements[i] = x[own_positions[i]];
            }
            T part{};
#pragma unroll
            for (int i = 0; i < in_flight; ++i)
                part = part + input.product(factors[i], elements[i]);
            sum = sum + promote<SerialSum<T>>(part);
        }
        return demote<T>(sum);
    }

    /// Of one row of the matrix, from the sums of the team that had it.
    [[nodiscard]] __device__ T join(const T* sums, int row) const {
        sums += row * (is_by_column ? 1 : side);
        T total{};
        for (int i = 0; i < abreast; ++i, sums += side * side) {
            for (int j = 0; j < side; ++j) total = total + sums[j * (is_by_column ? side : 1)];
        }
        return total;
    }

    SpmvInput<T, T, T, int64_t> input;
    IndexArray offsets;
    int64_t lines;
    Divider columns;
    int side;
    int abreast;  ///< Blocks that a team reads at once.
    int teams;
    int turns;
    TileDivider by_team, by_area, by_side;
    bool is_by_column;
};

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    block_row_threads,
    BlockProduct<T>::resident) void block_rows_kernel(BlockProduct<T> given,
                                                      SpmvOutput<T> given_output) {
    await_previous_kernel();
    const BlockProduct<T>& product = platform::argument_at<0>(given);
    const SpmvOutput<T>& output = platform::argument_at<sizeof given>(given_output);
    const auto combine = output.combination();
    const auto [tile, column] = product.columns.divide(block_index());
    const int64_t first_line = tile * (product.teams * product.turns);
    if (first_line >= product.lines || (!combine.has_first() && combine.beta.equals(1))) return;
    const int lines = at_most(product.teams * product.turns, product.lines - first_line);
    const int side = product.side, team_size = product.abreast * side * side;
    T* const sums = shared_memory<T>();

    if (const auto [team, rank] = product.by_team.divide(thread_index());
        team < at_most(product.teams, lines) && combine.has_first()) {
        const auto [first, place] = product.by_area.divide(rank);
        const auto [slow, fast] = product.by_side.divide(place);
        const Strided<const T, int> x(
            &product.input.x_from(product.is_by_column ? slow : fast, column)[0],
            side * product.input.increment);
        const IndexArray offsets = product.offsets.from(first_line);
        int64_t begin = offsets[team], end = offsets[team + 1];
#pragma unroll 1
        for (int line = team; line < lines; line += product.teams) {
            const int next = at_most(lines - 1, line + product.teams);
            const int64_t next_begin = offsets[next], next_end = offsets[next + 1];
            sums[line * team_size + rank] = product.sum(begin + first, end, place, x);
            begin = next_begin;
            end = next_end;
        }
    }
    __syncthreads();
#pragma unroll 1
    for (int i = thread_index(); i < lines * side; i += block_row_threads) {
        const auto [line, row] = product.by_side.divide(i);
        SpmvOutput<T>::store(combine,
                             combine.has_first() ? product.join(sums + line * team_size, row) : T{},
                             output.template from<int64_t>(first_line * side + i, column)[0]);
    }
}

}  // namespace waveblas
