// `y = alpha * a * x + beta * y` with `a` in CSR, for a modest number of long rows. A block owns a
// row, so there are no split lines to join, which would take a third of such a short call.
#pragma once

#include "sparse/products/spmv/spmv_operands.hpp"
#include "sparse/products/spmv/spmv_schedule.hpp"

namespace waveblas {

template <class Input, class Y>
struct LongRowProduct {
    Input input;
    SpmvOutput<Y> output;
    IndexArray offsets;
};

/// The grid has a block for each row, and an `int` holds every position.
template <class Input, class Y, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(most_row_threads,
                                  2) void spmv_long_rows_kernel(LongRowProduct<Input, Y> given) {
    using Sum = Compute<Y>;
    constexpr int step_entries = entries_per_row_thread * Lanes;
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(given);
    const Input& input = product.input;
    const int64_t row = block_index(), begin = product.offsets[row];
    const auto length = static_cast<int>(product.offsets[row + 1] - begin);
    const StepReader<Input, entries_per_row_thread, Lanes> entries(input, begin, 0, length);
    const auto x = input.x_from(-input.positions.base(), 0);
    const int waves = static_cast<int>(blockDim.x / Lanes), wave = thread_index() / Lanes;

    SerialSum<Sum> own{};
#pragma unroll 1
    for (int first = wave * step_entries; first < length; first += waves * step_entries) {
        const auto step = entries.load(first);
        const Sum part = entries.sum(input, step, entries.gather(step, first, x));
        own = own + promote<SerialSum<Sum>>(part);
    }

    Sum sum = wave_sum<Lanes>(demote<Sum>(own));
    Sum* const wave_sums = shared_memory<Sum>();
    if (lane_index<Lanes>() == 0) wave_sums[wave] = sum;
    __syncthreads();
    const auto combine = product.output.combination();
    if (thread_index() != 0 || (!combine.has_first() && combine.beta.equals(1))) return;
#pragma unroll 1
    for (int other = 1; other < waves; ++other) sum = sum + wave_sums[other];
    SpmvOutput<Y>::store(combine, sum, product.output.template from<int>(row, 0)[0]);
}

}  // namespace waveblas
