// The general kernel, for every chip. A block owns a tile of the output, and each wavefront a part
// of it. While a pair of panels is multiplied, the next is on its way into registers.
#pragma once

#include "dense/level3/gemm/gemm_epilogue.hpp"
#include "dense/level3/gemm/gemm_tile_order.hpp"
#include "dense/level3/gemm/gemm_wave_tile.hpp"

namespace waveblas {

template <class T>
struct TiledProduct {
    Factor<T> a, b;
    TileOrder order;
    GemmOutput<T> output;
    int buffers;  ///< Pairs of panels in shared memory: 1 or 2.
};

template <class T, int Rows, int Cols>
struct TileMemory {
    struct Panels {
        Panel<Rows> a;
        Panel<Cols> b;
    };

    /// The sums leave through the same memory, as many columns at a time as fit.
    static constexpr int pass_cols = [] {
        int cols = Cols;
        while (cols > 16 && (Rows * sizeof(GemmSum<T>) + pack_bytes) * cols > sizeof(Panels))
            cols /= 2;
        return cols;
    }();
    using Sums = SharedSums<GemmSum<T>, Rows, pass_cols, pack_width<GemmSum<T>>>;

    static size_t bytes(int buffers) { return std::max(buffers * sizeof(Panels), sizeof(Sums)); }
};

/// How many wavefronts stand above each other, for parts that are square or twice as tall.
constexpr int waves_down(int waves, int rows, int cols) {
    int down = 1;
    while (down < waves && rows / down > 2 * cols / (waves / down)) down *= 2;
    return down;
}

template <class T, int Rows, int Cols, int Threads, class Instruction>
__device__ void multiply_tile(const TiledProduct<T>& product, const GemmTile& tile) {
    using Memory = TileMemory<T, Rows, Cols>;
    constexpr int waves = Threads / Instruction::C::lanes;
    constexpr int down = waves_down(waves, Rows, Cols);
    constexpr int wave_rows = Rows / down, wave_cols = Cols / (waves / down);
    using Sums = WaveTile<Instruction, is_complex_v<T>, wave_rows, wave_cols>;
    const int wave = static_cast<int>(threadIdx.x / Instruction::C::lanes);
    const int top = wave % down * wave_rows, left = wave / down * wave_cols;
    const auto scalars = product.output.load_scalars();
    const auto with_output = [&](auto body) {
        product.output.with_type([&](auto out) {
            body(product.output.template tile<decltype(out)>(scalars, tile.slot, tile.row, tile.col,
                                                             Rows, Cols));
        });
    };
    if (scalars.has_second())
        with_output([](const auto& output) {
            output.template prefetch_addend<Rows>(thread_index(), Threads);
        });

    Sums sums;
    if (scalars.has_first()) {
        PanelLoader<T, typename Sums::Staged, Rows, Threads> a(product.a, tile.member, tile.row,
                                                               tile.first_term);
        PanelLoader<T, typename Sums::Staged, Cols, Threads> b(product.b, tile.member, tile.col,
                                                               tile.first_term);
        constexpr int terms = decltype(a)::terms;
        auto* const panels = shared_memory<typename Memory::Panels>();
        const int flip = product.buffers - 1;
        // With two buffers, half of the wavefronts multiply while the others move panels.
        const int turn = thread_index() >= Threads / 2 ? flip : 0;
        int64_t unfetched = tile.terms;
        int fetched = 0;  // Panels, counted up to the two that fill the pipeline.
        for (int current = 0; unfetched > -2 * terms; current ^= flip) {
#pragma unroll 1
            for (int half = 0; half < 2; ++half) {
                if (half == turn) {
                    if (fetched >= 2 + half)
                        sums.add_product(panels[current].a.bytes + panel_offset(top),
                                         panels[current].b.bytes + panel_offset(left));
                } else {
                    if (fetched >= 1 && unfetched > -terms) {
                        a.store(panels[current ^ flip].a);
                        b.store(panels[current ^ flip].b);
                    }
                    if (unfetched > 0) {
                        a.fetch(at_most(terms, unfetched));
                        b.fetch(at_most(terms, unfetched));
                    }
                    unfetched -= terms;
                    fetched = at_most(3, fetched + 1);
                }
                if (half >= flip) __syncthreads();
            }
        }
    }

    auto& shared = *shared_memory<typename Memory::Sums>();
    const int cols = at_most(Cols, product.output.cols() - tile.col);
#pragma unroll 1
    for (int first = 0; first < cols; first += Memory::pass_cols) {
        if (first > 0) __syncthreads();
        const auto in_pass = [&](int col) {
            return static_cast<unsigned>(left + col - first) < Memory::pass_cols;
        };
        sums.template for_each_sum<GemmSum<T>>(in_pass, [&](auto sum, int row, int col) {
            shared.columns[left + col - first][top + row] = sum;
        });
        __syncthreads();
        with_output([&](const auto& output) {
            shared.template store<Threads>(output, 0, first, thread_index());
        });
    }
}

template <class T, int Rows, int Cols, int Threads, int Resident>
__global__ WAVEBLAS_LAUNCH_BOUNDS(Threads, Resident) void gemm_tile_kernel(TiledProduct<T> given) {
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(given);
    if (block_index() >= product.order.count()) return;
    const GemmTile tile = product.order[block_index()];
    if (product.output.misses(tile.row, tile.col, Rows, Cols)) return;
    using Part = std::conditional_t<is_complex_v<T>, Real<T>, T>;
    with_fastest_instruction<Part>([&](auto instruction) {
        multiply_tile<T, Rows, Cols, Threads, decltype(instruction)>(product, tile);
    });
}

template <class T, int Rows, int Cols, int Threads, int Resident>
void launch_tiles(const Context& context, const GemmCall& call, const GemmSchedule& schedule,
                  const GemmOutput<T>& output) {
    const TileOrder order(call, schedule, Rows, Cols);
    const Grid grid{order.count(), Threads, TileMemory<T, Rows, Cols>::bytes(schedule.buffers)};
    launch_clusters(context, gemm_tile_kernel<T, Rows, Cols, Threads, Resident>, grid, 1,
                    {Factor<T>(call.a), Factor<T>(waveblas_transposed(call.b)), order, output,
                     schedule.buffers});
}

}  // namespace waveblas
