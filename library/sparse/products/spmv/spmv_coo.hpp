// spmv's sums with `a` in COO. A wavefront owns a partition of the entries, and adds up each *run*
// of neighbours that have one row. It adds every run that ends to the row's sum, and leaves its
// last as a *carry*. A second kernel adds up the runs of carries.
//
// So if the rows are sorted, each sum gets one addition from either kernel, in a fixed order.
#pragma once

#include "sparse/products/spmv/spmv_scatter.hpp"

namespace waveblas {

/// One for each column of `y` and partition.
template <class Sum>
struct Carries {
    int64_t* targets;  ///< Which of the window's sums, or -1.
    Sum* sums;
    int64_t partitions;
};

template <class Input, class Sum, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(partition_threads,
                                  4) void spmv_coo_kernel(ScatteredProduct<Input, Sum> product,
                                                          IndexArray col_indices, int64_t count,
                                                          int partition_entries,
                                                          Carries<Sum> carries) {
    using Int = typename Input::Int;
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const Input& input = product.input;
    const auto [partition, column] = product.columns.divide(wave_index<Lanes>());
    if (partition >= carries.partitions) return;
    const int lane = lane_index<Lanes>();
    const int64_t origin = partition * partition_entries;
    const int end = at_most(partition_entries, count - origin);
    const StepReader<Input, scattered_per_lane, Lanes> entries(input, origin, 0, end);
    const Indices<Int> stored_cols = col_indices.tail<Int>(origin + lane);
    const auto x = input.x_from(-input.positions.base(), column);
    const AtomicSums<Sum> sums = product.sums_of(column);
    // Later steps arrive in the cache while the first is added up.
    if (const int entry = lane * prefetched_per_lane;
        entry >= scattered_per_lane * Lanes && entry < end) {
        input.template prefetch<Lanes>(origin);
        col_indices.prefetch(origin + entry);
    }

    const uint64_t next_lane = uint64_t{1} << (lane + 1) % Lanes;
    Int open_row = -1;
    Sum open{};
    for (int first = 0; first < end; first += scattered_per_lane * Lanes) {
        Int cols[scattered_per_lane] = {};
        typename Input::Element elements[scattered_per_lane] = {};
#pragma unroll
        for (int i = 0; i < scattered_per_lane; ++i) {
            if (entries.has(first, i)) cols[i] = stored_cols.load_once(first + i * Lanes);
        }
        const auto step = entries.load(first);
#pragma unroll
        for (int i = 0; i < scattered_per_lane; ++i) {
            if (entries.has(first, i)) elements[i] = x[cols[i]];
        }
        Int ended_rows[scattered_per_lane];
        Sum ended_sums[scattered_per_lane];
#pragma unroll
        for (int i = 0; i < scattered_per_lane; ++i) {
            const Int row = entries.has(first, i) ? product.row_of(step.positions[i]) : -1;
            // The last lane holds the open run, which comes before lane 0's entry.
            const bool is_last = lane == Lanes - 1;
            const Int ending_row = is_last ? open_row : row;
            const bool starts = wave_shuffle(ending_row, lane - 1) != row;
            const uint64_t starters = wave_ballot(starts);
            const Sum earlier = wave_shuffle(open, Lanes - 1);
            const Sum term =
                product.term(step.values[i], elements[i], step.positions[i] == cols[i]);
            const Sum sum =
                wave_segmented_sum<Lanes>(lane == 0 && !starts ? earlier + term : term, starts);
            ended_rows[i] = (starters & next_lane) != 0 ? ending_row : -1;
            ended_sums[i] = is_last ? open : sum;
            open_row = row;
            open = sum;
        }
        sums.add(ended_rows, ended_sums);
        if (product.is_mirrored) {
#pragma unroll
            for (int i = 0; i < scattered_per_lane; ++i) {
                product.template add_mirror_image<Lanes>(step.values[i], step.positions[i],
                                                         entries.has(first, i) ? cols[i] : -1,
                                                         column);
            }
        }
    }
    if (lane == Lanes - 1) {
        const int64_t carry = column * carries.partitions + partition;
        carries.targets[carry] = open_row >= 0 ? column * product.window.rows + open_row : -1;
        carries.sums[carry] = open;
    }
}

/// A thread owns a carry. The wavefront adds up, together, each longer run that starts in it.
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
    for (uint64_t runs = wave_ballot(starts && goes_on); runs != 0; runs &= runs - 1) {
        const int starter = __builtin_popcountll(~runs & (runs - 1));
        const int64_t run_target = wave_shuffle(target, starter);
        Wide sum{};
        uint64_t others = 0;
        for (int64_t i = mine + starter; others == 0; i += Lanes) {
            others = wave_ballot(target_of(i) != run_target);
            if (others << (63 - lane) == 0) sum = sum + promote<Wide>(carries.sums[i]);
        }
        sum = wave_sum<Lanes>(sum);
        if (lane == 0) sums.add(run_target, sum);
    }
}

}  // namespace waveblas
