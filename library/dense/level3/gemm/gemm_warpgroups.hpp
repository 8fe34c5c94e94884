// Hopper's kernel for f16, bf16, i8 and TF32. Each block stays for many tiles. One warpgroup keeps
// a ring of stages filled with slabs, while two others multiply them.
//
// wgmma computes the transpose of the tile, so each wavefront ends with whole columns of it.
// The blocks of a cluster own tiles side by side, and each fetches part of their slabs of `a`.
#pragma once

#include "dense/level3/gemm/gemm_slabs.hpp"
#include "dense/level3/gemm/gemm_warpgroup_results.hpp"

namespace waveblas {

constexpr int consumer_groups = 2;
constexpr int consumer_waves = consumer_groups * warpgroup_threads / 32;
constexpr int warpgroup_block_threads = (1 + consumer_groups) * warpgroup_threads;
static_assert(warpgroup_tile_cols == consumer_groups * Slab::lines);
static_assert(warpgroup_tile_cols == consumer_waves * result_cols);

template <class T, int Rows>
struct SlabProduct {
    [[nodiscard]] __device__ bool has_words() const {
        return takes_words(Rows, sizeof(T)) && (a.by_words() || b.by_words());
    }

    SlabFactor<T> a, b;
    TileOrder order;  ///< Of the clusters' tiles.
    GemmOutput<T> output;
    int cluster;
};

template <class T, int Rows>
struct WarpgroupMemory {
    struct Stage {
        Slab a[Rows / Slab::lines];
        Slab b[consumer_groups];
    };
    static constexpr int most_stages = (192 << 10) / sizeof(Stage);

    /// Words pass through the processor's cache, which has what shared memory leaves.
    static constexpr int stage_count(bool has_words) {
        return has_words ? at_most(4, (144 << 10) / sizeof(Stage)) : most_stages;
    }
    static constexpr size_t bytes(int count) {
        return sizeof(WarpgroupMemory) - (most_stages - count) * sizeof(Stage);
    }

    ResultBuffer results[consumer_waves];
    platform::AsyncBarrier filled[most_stages];
    platform::AsyncBarrier emptied[most_stages];
    /// Stages come last, so that a launch can leave some out.
    char padding[Slab::alignment -
                 (sizeof results + sizeof filled + sizeof emptied) % Slab::alignment];
    Stage stages[most_stages];
};

/// A place in a ring of stages.
struct RingCursor {
    int stage = 0;
    int lap = 0;  ///< Its parity.

    __device__ void advance(int stages) {
        if (++stage == stages) stage = 0, lap ^= 1;
    }
};

template <class T, int Rows>
class WarpgroupBlock {
    using Memory = WarpgroupMemory<T, Rows>;
    using Sums = WarpgroupSums<GemmSum<T>, Rows>;
    static constexpr int stage_terms = Slab::line_bytes / sizeof(T);

public:
    __device__ explicit WarpgroupBlock(const SlabProduct<T, Rows>& product)
        : product_(product),
          shared_(*shared_memory<Memory>()),
          rank_(static_cast<int>(blockIdx.x % product.cluster)) {}

    __device__ void prepare() {
        product_.a.prepare();
        product_.b.prepare();
        for (int stage = 0; stage < Memory::most_stages; ++stage) {
            shared_.filled[stage].start(product_.has_words() ? 1 + warpgroup_threads : 1);
            shared_.emptied[stage].start(consumer_waves * product_.cluster);
        }
    }

    __device__ void produce() {
        if (product_.has_words()) {
            fill_stages<true>();
            // A thread must outlive its copies.
            platform::commit_copies();
            platform::await_copies(0);
        } else if (thread_index() < 32) {
            fill_stages<false>();
        }
    }

    __device__ void consume() {
        const auto scalars = product_.output.load_scalars();
        const int wave = wave_shuffle((thread_index() - warpgroup_threads) / 32, 0);
        for_each_tile([&](const GemmTile& tile) {
            const GemmOutput<T>& output = product_.output;
            const auto part = [&]<class Out>(Out) {
                return output.template tile<Out>(scalars, tile.slot, tile.row,
                                                 tile.col + wave * result_cols, Rows, result_cols);
            };
            WarpgroupResults<T, Rows> results(shared_.results[wave]);
            if (scalars.has_second())
                output.with_type([&](auto out) { results.load_addend(part(out)); });
            Sums sums{};
            if (scalars.has_first())
                multiply(sums, wave / (consumer_waves / consumer_groups),
                         static_cast<int>(ceil_div(tile.terms, stage_terms)));
            output.with_type([&](auto out) { results.store(sums, part(out)); });
        });
    }

private:
    template <class Body>
    __device__ void for_each_tile(Body body) {
        const int cluster = product_.cluster;
        const auto clusters = static_cast<int>(gridDim.x) / cluster;
        for (int index = static_cast<int>(blockIdx.x) / cluster; index < product_.order.count();
             index += clusters) {
            GemmTile tile = product_.order[index];
            if (product_.output.misses(tile.row, tile.col, Rows, cluster * warpgroup_tile_cols))
                continue;
            tile.col += rank_ * warpgroup_tile_cols;
            body(tile);
        }
    }

    /// The producer is ahead of the consumers, so it also asks the cache for their addend.
    template <bool HasWords>
    __device__ void fill_stages() {
        const auto scalars = product_.output.load_scalars();
        if (!scalars.has_first()) return;
        for_each_tile([&](const GemmTile& tile) {
            wave_barrier();
            product_.output.template prefetch_addend<Rows>(scalars, tile.slot, tile.row, tile.col,
                                                           warpgroup_tile_cols, thread_index(),
                                                           HasWords ? warpgroup_threads : 32);
            if (!HasWords && thread_index() > 0) return;
            const auto end = static_cast<int>(tile.first_term + tile.terms);
            for (auto term = static_cast<int>(tile.first_term); term < end; term += stage_terms)
                fill_stage<HasWords>(tile.member, static_cast<int>(tile.row),
                                     static_cast<int>(tile.col), term);
        });
    }

    template <bool HasWords>
    __device__ void fill_stage(int member, int row, int col, int term) {
        auto& [a, b] = shared_.stages[cursor_.stage];
        auto& filled = shared_.filled[cursor_.stage];
        const bool words_of_a = HasWords && product_.a.by_words();
        const bool words_of_b = HasWords && product_.b.by_words();
        shared_.emptied[cursor_.stage].wait(cursor_.lap ^ 1);
        if (!HasWords || thread_index() == 0) {
            filled.arrive_expecting((words_of_a ? 0 : sizeof a) + (words_of_b ? 0 : sizeof b));
            if (!words_of_a)
                product_.a.copy_by_engine(a, member, row, term, filled, rank_, product_.cluster);
            if (!words_of_b) product_.b.copy_by_engine(b, member, col, term, filled);
        }
        if (words_of_a) product_.a.copy_by_words(a, member, row, term);
        if (words_of_b) product_.b.copy_by_words(b, member, col, term);
        if (HasWords) filled.arrive_after_copies();
        cursor_.advance(Memory::stage_count(HasWords));
    }

    __device__ void multiply(Sums& sums, int group, int steps) {
        if constexpr (sizeof(T) == 2) {
            const bool a = product_.a.along_terms(), b = product_.b.along_terms();
            if (!a && !b) return multiply_as<false, false>(sums, group, steps);
            if (!a) return multiply_as<false, true>(sums, group, steps);
            if (!b) return multiply_as<true, false>(sums, group, steps);
        }
        multiply_as<true, true>(sums, group, steps);
    }

    /// A stage is given back once the next one's product has started, so the cores never idle.
    template <bool AAlongTerms, bool BAlongTerms>
    __device__ void multiply_as(Sums& sums, int group, int steps) {
        const int lane = lane_index<32>();
        const bool signals = lane < product_.cluster;
        int previous = 0;
        for (int step = 0; step < steps; ++step) {
            const auto& [a, b] = shared_.stages[cursor_.stage];
            shared_.filled[cursor_.stage].wait(cursor_.lap);
            if (product_.has_words()) platform::show_copies_to_warpgroups();
            platform::start_slab_product<T, Rows, BAlongTerms, AAlongTerms, GemmSum<T>>(&b[group],
                                                                                        a, sums);
            platform::await_slab_products<1>(sums);
            if (signals && step > 0) shared_.emptied[previous].arrive_in(lane);
            previous = cursor_.stage;
            cursor_.advance(Memory::stage_count(product_.has_words()));
        }
        platform::await_slab_products<0>(sums);
        if (signals) shared_.emptied[previous].arrive_in(lane);
    }

    const SlabProduct<T, Rows>& product_;
    Memory& shared_;
    int rank_;
    RingCursor cursor_;
};

template <class T, int Rows>
__global__ WAVEBLAS_WARPGROUP_BOUNDS(warpgroup_block_threads) void gemm_warpgroup_kernel(
    WAVEBLAS_IN_PLACE const SlabProduct<T, Rows> product) {
    if constexpr (platform::targets_warpgroups) {
        WarpgroupBlock<T, Rows> block(product);
        if (thread_index() == 0) block.prepare();
        product.cluster > 1 ? platform::cluster_barrier() : __syncthreads();
        await_previous_kernel();
        // Copies by words need registers for their addresses.
        constexpr bool may_copy = takes_words(Rows, sizeof(T));
        if (thread_index() < warpgroup_threads) {
            platform::give_up_registers<may_copy ? 72 : 40>();
            block.produce();
        } else {
            platform::take_registers<may_copy ? 216 : 232>();
            block.consume();
        }
        // Others may still arrive at this block's barriers.
        if (product.cluster > 1) platform::cluster_barrier();
    }
}

template <class T>
bool runs_warpgroups(const Device& device) {
    return device.architecture == Architecture::hopper &&
           platform::runs_warpgroups(reinterpret_cast<const void*>(gemm_warpgroup_kernel<T, 256>),
                                     device.number);
}

template <class T, int Rows>
void launch_warpgroups(const Context& context, const GemmCall& call, const GemmSchedule& schedule,
                       const GemmOutput<T>& output) {
    const int cluster = schedule.cluster;
    const TileOrder order(call, schedule, Rows, cluster * warpgroup_tile_cols);
    const int64_t clusters = at_most(context.device.processors / cluster, order.count());
    using Memory = WarpgroupMemory<T, Rows>;
    const int stages = Memory::stage_count(schedule.words_of_a || schedule.words_of_b);
    launch_clusters(context, gemm_warpgroup_kernel<T, Rows>,
                    {clusters * cluster, warpgroup_block_threads, Memory::bytes(stages)}, cluster,
                    {{call.a, schedule.words_of_a},
                     {waveblas_transposed(call.b), schedule.words_of_b},
                     order,
                     output,
                     cluster});
}

}  // namespace waveblas
