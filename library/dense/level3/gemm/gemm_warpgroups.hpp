// Hopper's kernel for f16, bf16, i8 and TF32. Each block stays for many tiles. One thread keeps the
// copy engine filling a ring of stages with slabs, while two warpgroups multiply them.
//
// wgmma computes the transpose of the tile, so each wavefront ends with whole columns of it.
// The blocks of a cluster own tiles side by side, and each fetches part of their slabs of `a`.
#pragma once

#include "dense/level3/gemm/gemm_tile_order.hpp"
#include "dense/level3/gemm/gemm_warpgroup_results.hpp"

namespace waveblas {

constexpr int consumer_groups = 2;
constexpr int consumer_waves = consumer_groups * warpgroup_threads / 32;
constexpr int warpgroup_block_threads = (1 + consumer_groups) * warpgroup_threads;
static_assert(warpgroup_tile_cols == consumer_groups * Slab::lines);
static_assert(warpgroup_tile_cols == consumer_waves * result_cols);

/// A factor, as rows by terms.
struct SlabFactor {
    platform::TensorMap map;
    bool along_terms;
    bool is_shared;  ///< By all members.

    __device__ void copy(Slab& to, const GemmTile& tile, int64_t row, int64_t term,
                         platform::AsyncBarrier& barrier, int blocks) const {
        platform::copy_slab(to, map, static_cast<int>(along_terms ? term : row),
                            static_cast<int>(along_terms ? row : term), is_shared ? 0 : tile.member,
                            barrier, blocks);
    }
};

template <class T>
struct SlabProduct {
    SlabFactor a, b;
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
    static constexpr int stage_count = (192 << 10) / sizeof(Stage);

    Stage stages[stage_count];
    ResultBuffer results[consumer_waves];
    platform::AsyncBarrier filled[stage_count];
    platform::AsyncBarrier emptied[stage_count];
};

/// A place in a ring of `Count` stages.
template <int Count>
struct RingCursor {
    int stage = 0;
    int lap = 0;  ///< Its parity.

    __device__ void advance() {
        if (++stage == Count) stage = 0, lap ^= 1;
    }
};

template <class T, int Rows>
class WarpgroupBlock {
    using Memory = WarpgroupMemory<T, Rows>;
    using Sums = WarpgroupSums<GemmSum<T>, Rows>;
    static constexpr int stage_terms = Slab::line_bytes / sizeof(T);

public:
    __device__ explicit WarpgroupBlock(const SlabProduct<T>& product)
        : product_(product),
          shared_(*shared_memory<Memory>()),
          rank_(static_cast<int>(blockIdx.x % product.cluster)) {}

    __device__ void prepare() {
        platform::prefetch_tensor_map(product_.a.map);
        platform::prefetch_tensor_map(product_.b.map);
        for (int stage = 0; stage < Memory::stage_count; ++stage) {
            shared_.filled[stage].start(1);
            shared_.emptied[stage].start(consumer_waves * product_.cluster);
        }
    }

    /// For one wavefront. It is ahead of the consumers, so it also asks the cache for their addend.
    __device__ void produce() {
        const auto scalars = product_.output.load_scalars();
        if (!scalars.has_first()) return;
        for_each_tile([&](const GemmTile& tile) {
            wave_barrier();
            product_.output.template prefetch_addend<Rows>(scalars, tile.slot, tile.row, tile.col,
                                                           warpgroup_tile_cols, thread_index(), 32);
            if (thread_index() > 0) return;
            for (int64_t term = tile.first_term; term < tile.first_term + tile.terms;
                 term += stage_terms) {
                auto& [a, b] = shared_.stages[cursor_.stage];
                auto& filled = shared_.filled[cursor_.stage];
                shared_.emptied[cursor_.stage].wait(cursor_.lap ^ 1);
                filled.arrive_expecting(sizeof a + sizeof b);
                for (int i = rank_; i < Rows / Slab::lines; i += product_.cluster)
                    product_.a.copy(a[i], tile, tile.row + i * Slab::lines, term, filled,
                                    product_.cluster);
                for (int i = 0; i < consumer_groups; ++i)
                    product_.b.copy(b[i], tile, tile.col + i * Slab::lines, term, filled, 1);
                cursor_.advance();
            }
        });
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

    __device__ void multiply(Sums& sums, int group, int steps) {
        if constexpr (sizeof(T) == 2) {
            const bool a = product_.a.along_terms, b = product_.b.along_terms;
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
            platform::start_slab_product<T, Rows, BAlongTerms, AAlongTerms, GemmSum<T>>(&b[group],
                                                                                        a, sums);
            platform::await_slab_products<1>(sums);
            if (signals && step > 0) shared_.emptied[previous].arrive_in(lane);
            previous = cursor_.stage;
            cursor_.advance();
        }
        platform::await_slab_products<0>(sums);
        if (signals) shared_.emptied[previous].arrive_in(lane);
    }

    const SlabProduct<T>& product_;
    Memory& shared_;
    int rank_;
    RingCursor<Memory::stage_count> cursor_;
};

template <class T, int Rows>
__global__ WAVEBLAS_WARPGROUP_BOUNDS(warpgroup_block_threads) void gemm_warpgroup_kernel(
    WAVEBLAS_IN_PLACE const SlabProduct<T> product) {
    if constexpr (platform::targets_warpgroups) {
        WarpgroupBlock<T, Rows> block(product);
        if (thread_index() == 0) block.prepare();
        product.cluster > 1 ? platform::cluster_barrier() : __syncthreads();
        await_previous_kernel();
        if (thread_index() < warpgroup_threads) {
            platform::give_up_registers<40>();
            if (thread_index() < 32) block.produce();
        } else {
            platform::take_registers<232>();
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

template <class T>
SlabFactor slab_factor(const waveblas_matrix& a) {
    SlabFactor factor{{}, runs_along_terms(a), is_shared(a)};
    const waveblas_matrix lines = factor.along_terms ? a : waveblas_transposed(a);
    constexpr int64_t size = sizeof(T);
    const int64_t member_stride = factor.is_shared ? lines.row_stride : a.batch.stride;
    check_hip(platform::make_tensor_map<T>(
                  factor.map, {a.data, lines.cols, lines.rows, factor.is_shared ? 1 : a.batch.count,
                               lines.row_stride * size, member_stride * size}),
              "describing a matrix to the copy engine");
    return factor;
}

template <class T, int Rows>
void launch_warpgroups(const Context& context, const GemmCall& call, const GemmSchedule& schedule,
                       const GemmOutput<T>& output) {
    const int cluster = schedule.cluster;
    const TileOrder order(call, schedule, Rows, cluster * warpgroup_tile_cols);
    const int64_t clusters = at_most(context.device.processors / cluster, order.count());
    launch_clusters(context, gemm_warpgroup_kernel<T, Rows>,
                    {clusters * cluster, warpgroup_block_threads, sizeof(WarpgroupMemory<T, Rows>)},
                    cluster,
                    {slab_factor<T>(call.a), slab_factor<T>(waveblas_transposed(call.b)), order,
                     output, cluster});
}

}  // namespace waveblas
