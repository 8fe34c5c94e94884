// In any layout, a block finds the rows of a tile of entries. Its teams then take those in turn,
// and the lanes of a team share the terms of an entry's sum. If tiles are few, several blocks share
// the turns of each.
#include "device/line_walk.hpp"
#include "sparse/products/sddmm/sddmm_lines.hpp"

namespace waveblas {
namespace {

constexpr int sddmm_threads = 256;
constexpr int sampled_per_step = 4;

struct SampledTile {
    LineWalk<sddmm_threads, 1> walk;
    int64_t rows[sddmm_threads];
};

/// A lane's share of the sum for one position.
template <class T>
__device__ T partial_sum(const Sampling<T>& sampling, int64_t row, int64_t column, int rank,
                         int team) {
    SerialSum<T> sum{};
    for (int64_t first = rank; first < sampling.terms; first += sampled_per_step * team) {
        T part{};
#pragma unroll
        for (int i = 0; i < sampled_per_step; ++i) {
            const int64_t k = first + i * team;
            part = multiply_add(k < sampling.terms ? sampling.a.at(row, k) : T{},
                                k < sampling.terms ? sampling.b.at(column, k) : T{}, part);
        }
        sum = sum + promote<SerialSum<T>>(part);
    }
    return demote<T>(sum);
}

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(sddmm_threads, platform::except_on_hopper(2)) void sddmm_kernel(
    Sampling<T> argument, int team_log2, int sharers_log2) {
    await_previous_kernel();
    const Sampling<T>& sampling = platform::argument_at<0>(argument);
    const SparseView<T>& c = sampling.c;
    auto& tile = *shared_memory<SampledTile>();
    const int team = 1 << team_log2;
    const int rank = thread_index() & (team - 1);
    const int turn = sddmm_threads >> team_log2;
    const auto sharer = static_cast<int>(block_index() & ((1 << sharers_log2) - 1));
    const int64_t entries = c.end_entry() - c.first_entry();
    // The offsets decide the entries, so the grid may have to go round again.
    for (int64_t number = block_index() >> sharers_log2; number * sddmm_threads < entries;
         number += grid_blocks() >> sharers_log2) {
        __syncthreads();
        tile.walk.for_each(
            c, entries,
            [&](int /*item*/, int64_t /*i*/, int64_t row) { tile.rows[thread_index()] = row; },
            number);
        __syncthreads();
        const LinearCombination<T> combine{sampling.alpha.load(), sampling.beta.load()};
        const int count = at_most(sddmm_threads, entries - number * sddmm_threads);
        for (int first = sharer * turn; first < count; first += turn << sharers_log2) {
            const int i = first + (thread_index() >> team_log2);
            const int64_t entry = c.first_entry() + number * sddmm_threads + i;
            T sum{};
            if (i < count && combine.has_first())
                sum = partial_sum(sampling, tile.rows[i], c.positions[entry], rank, team);
            sum = team_sum(sum, team);
            if (i >= count || rank != 0) continue;
            T& value = platform::in_device_memory(const_cast<T*>(c.values))[entry];
            value = combine(single(sum), single(combine.has_second() ? value : T{}))[0];
        }
    }
}

/// Lanes share a sum if its terms are neighbours in `b`, whose column is each entry's own, or if
/// the entries are too few to fill the device.
int sampling_team(const Device& device, const SddmmCall& call) {
    const bool fills_device = call.c.entries >= int64_t{1024} * device.processors;
    if (call.b.row_stride != 1 && fills_device) return 1;
    return at_most(device.wavefront, at_least(1, call.a.cols / (2 * sampled_per_step)));
}

template <class T>
void launch_sddmm(Context& context, const SddmmCall& call) {
    if (suits_lines(call)) return launch_lines<T>(context, call);
    constexpr int filling_blocks = 2;
    const int64_t tiles = ceil_div(at_least(1, call.c.entries), sddmm_threads);
    const int team_log2 = ceil_log2(sampling_team(context.device, call));
    const int sharers_log2 =
        at_most(team_log2, ceil_log2(ceil_div(filling_blocks * context.device.processors, tiles)));
    launch(context, sddmm_kernel<T>, {tiles << sharers_log2, sddmm_threads, sizeof(SampledTile)},
           Sampling<T>(call), team_log2, sharers_log2);
}

}  // namespace

#include "generated/sddmm_table.inc"

}  // namespace waveblas
