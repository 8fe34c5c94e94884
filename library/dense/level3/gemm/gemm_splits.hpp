// Sums that are split along their terms. The partial sums are joined in a fixed order.
#pragma once

#include "dense/level3/gemm/gemm_epilogue.hpp"
#include "device/divider.hpp"

namespace waveblas {

/// The sum over a team of `size` threads, a power of two, that stand `stride` apart. It is valid in
/// the thread whose `place` in the team is 0. `shared` has room for a `V` for each thread.
template <class V>
__device__ V team_sum(V value, V* shared, int place, int size, int stride) {
    V* const mine = shared + thread_index();
    for (int half = size / 2; half > 0; half /= 2) {
        if (place >= half && place < 2 * half) *mine = value;
        __syncthreads();
        if (place < half) value = value + mine[half * stride];
    }
    return value;
}

constexpr int join_threads = 256;

template <class T>
struct PartialSums {
    const GemmSum<T>* sums;  ///< Whole matrices, one for each split of each member.
    int64_t splits;
    Divider column_runs, runs;  ///< Of a column, and of a member.
    int64_t members;
    int team_log2;
    GemmOutput<T> output;
};

/// A team of threads owns a run of `Width` rows of the output. With no splits, this just scales the
/// addend.
template <class T, int Width>
__global__ WAVEBLAS_LAUNCH_BOUNDS(join_threads, 2) void gemm_join_kernel(PartialSums<T> given) {
    using Run = Pack<GemmSum<T>, Width>;
    await_previous_kernel();
    const auto& partial = platform::argument_at<0>(given);
    const int team = 1 << partial.team_log2, teams = join_threads >> partial.team_log2;
    const int place = thread_index() / teams;
    const auto [member, run] = partial.runs.divide(block_index() * teams + thread_index() % teams);
    const auto [col, down] = partial.column_runs.divide(run);
    const int64_t row = down * Width;
    const bool is_wanted = member < partial.members && !partial.output.misses(row, col, Width, 1);

    Run sums{};
    const auto* const runs = reinterpret_cast<const Run*>(platform::in_device_memory(partial.sums));
#pragma unroll 4
    for (int64_t split = is_wanted ? place : partial.splits; split < partial.splits; split += team)
        sums = sums + Run(runs[(member * partial.splits + split) * partial.runs.divisor() + run]);
    sums = team_sum(sums, shared_memory<Run>(), place, team, teams);
    if (is_wanted && place == 0) partial.output.store_run(member, row, col, sums);
}

template <class T, int Width>
void join_runs(const Context& context, const GemmCall& call, const GemmSum<T>* sums,
               int64_t splits) {
    const int64_t runs = call.d.rows / Width * call.d.cols, members = call.d.batch.count;
    // Threads share a sum only while they would otherwise be too few.
    const int64_t spare = int64_t{context.device.processors} * 4 * join_threads / (runs * members);
    const int team_log2 = ceil_log2(std::min<int64_t>({splits / 4, spare, join_threads}));
    launch(context, gemm_join_kernel<T, Width>,
           {ceil_div(runs * members, join_threads >> team_log2), join_threads,
            join_threads * sizeof(Pack<GemmSum<T>, Width>)},
           {sums, splits, Divider(call.d.rows / Width), Divider(runs), members, team_log2,
            GemmOutput<T>(call)});
}

template <class T>
void join_splits(const Context& context, const GemmCall& call, const GemmSum<T>* sums,
                 int64_t splits) {
    constexpr int width = pack_width<GemmResult<T>>;
    // A triangle's partial sums are written only within it.
    const bool has_runs = call.d.rows % width == 0 && !has_any(call.d, triangle_flags);
    (has_runs ? join_runs<T, width> : join_runs<T, 1>)(context, call, sums, splits);
}

}  // namespace waveblas
