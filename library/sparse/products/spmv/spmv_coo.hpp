// spmv's sums with `a` in COO. A wavefront owns a partition of the entries, and adds up neighbours
// that have one row. It adds each such *segment* to its row's sum, but leaves the last as a
// *carry*. A second kernel adds up the neighbouring carries that have one row.
//
// So if the rows are sorted, each sum gets one addition from either kernel, in a fixed order.
#pragma once

#include "sparse/products/spmv/spmv_runs.hpp"
#include "sparse/products/spmv/spmv_scatter.hpp"

namespace waveblas {

/// One for each column of `y` and partition.
template <class Sum>
struct Carries {
    int64_t* targets;  ///< Which of the window's sums, or -1.
    Sum* sums;
    int64_t partitions;
};

/// The entries' columns, and how they are partitioned.
struct CooEntries {
    IndexArray col_indices;
    int64_t count;
    int partition;        ///< Entries in each but the last: whole steps.
    bool skips_diagonal;  ///< For the second half of a mirrored product.
};

template <class Input, class Sum, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(partition_threads, resident_blocks<Input>) void spmv_coo_kernel(
    ScatteredProduct<Input, Sum> given, CooEntries coo, Carries<Sum> carries) {
    using Int = typename Input::Int;
    constexpr int run = Runs<Sum, Lanes>::length;
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const auto& product = platform::argument_at<0>(given);
    const Input& input = product.input;
    const auto [partition, column] = product.columns.divide(wave_index<Lanes>());
    if (partition >= carries.partitions) return;
    const int lane = lane_index<Lanes>();
    const int64_t origin = partition * coo.partition;
    const int end = at_most(coo.partition, coo.count - origin);
    const StepReader<Input, run, Lanes> entries(input, origin, 0, end);
    const Indices<Int> stored_rows = input.positions.template tail<Int>(origin);
    const Indices<Int> stored_cols = coo.col_indices.tail<Int>(origin + lane);
    const auto x = input.x_from(-input.positions.base(), column);
    const AtomicSums<Sum> sums = product.sums_of(column);
    auto& runs = shared_memory<Runs<Sum, Lanes>>()[thread_index() / Lanes];
    runs.line_ends[lane] = 0;

    Sum open{};
    for (int first = 0; first < end; first += run * Lanes) {
        const Indices<Int> step_cols = stored_cols.from(first);
        Int cols[run] = {};
#pragma unroll
        for (int i = 0; i < run; ++i) {
            if (entries.has(first, i))
                cols[i] = step_cols.load_once(platform::opaque_integer(i * Lanes));
        }
        auto step = entries.load(platform::opaque_integer(first));
        const Int row_after = stored_rows[at_most(end - 1, first + run * Lanes)];
        typename Input::Element elements[run] = {};
#pragma unroll
        for (int i = 0; i < run; ++i) {
            const bool on_diagonal = step.positions[i] == cols[i];
            const bool skips = coo.skips_diagonal && on_diagonal;
            step.values[i] =
                skips ? typename Input::Value{} : product.value_of(step.values[i], on_diagonal);
            if (entries.has(platform::opaque_integer(first), i) && !skips) elements[i] = x[cols[i]];
        }
        wave_barrier();  // The line ends are clear, and the last step's sums have been read.
        Int rows[run];   // Of the window, where a segment ends.
#pragma unroll
        for (int i = 0; i < run; ++i) {
            const Int row = step.positions[i];
            const Int wrapped = i + 1 < run ? step.positions[(i + 1) % run] : row_after;
            const bool ends = wave_shuffle(lane == 0 ? wrapped : row, lane + 1) != row &&
                              entries.has(first + 1, i);
            if (ends) runs.mark_end(i * Lanes + lane);
            rows[i] = ends ? product.row_of(row) : -1;
        }
#pragma unroll
        for (int i = 0; i < run; ++i)
            runs.terms[i * Lanes + lane] = input.product(step.values[i], elements[i]);
        wave_barrier();
        open = runs.add_up(open);
        wave_barrier();
        Sum segments[run];
#pragma unroll
        for (int i = 0; i < run; ++i) segments[i] = runs.terms[i * Lanes + lane];
        sums.add(rows, segments);
    }
    if (lane == 0) {
        const int64_t carry = column * carries.partitions + partition;
        const Int row = product.row_of(stored_rows[end - 1]);
        carries.targets[carry] = row >= 0 ? column * product.window.rows + row : -1;
        carries.sums[carry] = open;
    }
}

/// A thread owns a carry. The wavefront adds up, together, each longer segment that starts in it.
template <class Sum, int Lanes>
__global__ __launch_bounds__(partition_threads) void spmv_carries_kernel(Carries<Sum> carries,
                                                                         int64_t count,
                                                                         AtomicSums<Sum> sums) {
    using Wide = typename AtomicSums<Sum>::Wide;
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const auto target_of = [&](int64_t i) { return i >= 0 && i < count ? carries.targets[i] : -1; };
    const int64_t mine = grid_index();
    const int64_t target = target_of(mine);
    const bool starts = target >= 0 && target_of(mine - 1) != target;
    const bool goes_on = target_of(mine + 1) == target;
    if (starts && !goes_on) sums.add(target, carries.sums[mine]);

    const int lane = lane_index<Lanes>();
    for (uint64_t longer = wave_ballot(starts && goes_on); longer != 0; longer &= longer - 1) {
        const int starter = __builtin_popcountll(~longer & (longer - 1));
        const int64_t segment_target = wave_shuffle(target, starter);
        Wide sum{};
        uint64_t others = 0;
        for (int64_t i = mine + starter; others == 0; i += Lanes) {
            others = wave_ballot(target_of(i) != segment_target);
            if (others << (63 - lane) == 0) sum = sum + promote<Wide>(carries.sums[i]);
        }
        sum = wave_sum<Lanes>(sum);
        if (lane == 0) sums.add(segment_target, sum);
    }
}

}  // namespace waveblas
