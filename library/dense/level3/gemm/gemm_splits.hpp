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
    Divider rows, elements;
    int64_t members;
    int team_log2;
    GemmOutput<T> output;
};

/// A team of threads owns an element of the output. With no splits, this just scales the addend.
template <class T>
__global__ __launch_bounds__(join_threads) void gemm_join_kernel(PartialSums<T> given) {
    await_previous_kernel();
    const auto& partial = platform::argument_at<0>(given);
    const int team = 1 << partial.team_log2, teams = join_threads >> partial.team_log2;
    const int place = thread_index() / teams;
    const auto [member, element] =
        partial.elements.divide(block_index() * teams + thread_index() % teams);
    const auto [col, row] = partial.rows.divide(element);
    const bool is_wanted = member < partial.members && !partial.output.misses(row, col, 1, 1);

    GemmSum<T> sum{};
    const auto* const sums = platform::in_device_memory(partial.sums);
#pragma unroll 4
    for (int64_t split = is_wanted ? place : partial.splits; split < partial.splits; split += team)
        sum = sum + sums[(member * partial.splits + split) * partial.elements.divisor() + element];
    sum = team_sum(sum, shared_memory<GemmSum<T>>(), place, team, teams);
    if (is_wanted && place == 0)
        partial.output.store_element(partial.output.load_scalars(), member, row, col, sum);
}

template <class T>
void join_splits(const Context& context, const GemmCall& call, const GemmSum<T>* sums,
                 int64_t splits) {
    const int64_t elements = call.d.rows * call.d.cols, members = call.d.batch.count;
    // Threads share an element's sum only while they would otherwise be too few.
    const int64_t spare =
        int64_t{context.device.processors} * 4 * join_threads / (elements * members);
    const int team_log2 = ceil_log2(std::min<int64_t>({splits / 4, spare, join_threads}));
    launch(context, gemm_join_kernel<T>,
           {ceil_div(elements * members, join_threads >> team_log2), join_threads,
            join_threads * sizeof(GemmSum<T>)},
           {sums, splits, Divider(call.d.rows), Divider(elements), members, team_log2,
            GemmOutput<T>(call)});
}

}  // namespace waveblas
