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
class TileBlock {
    static constexpr int waves = Threads / Instruction::C::lanes;
    static constexpr int down = waves_down(waves, Rows, Cols);
    static constexpr int wave_rows = Rows / down, wave_cols = Cols / (waves / down);
    using Memory = TileMemory<T, Rows, Cols>;
    using Sums = WaveTile<Instruction, is_complex_v<T>, wave_rows, wave_cols>;
    template <int PanelRows>
    using Loader = PanelLoader<T, typename Sums::Staged, PanelRows, Threads>;

public:
    /// Step `s` fetches panel `s`, stores the one before, and multiplies the one before that. With
    /// two buffers, half of the wavefronts multiply while the others move panels.
    __device__ void multiply(const TiledProduct<T>& product, const GemmTile& tile) {
        constexpr int terms = Loader<Rows>::terms;
        Loader<Rows> a(product.a, tile.member, tile.row, tile.first_term);
        Loader<Cols> b(product.b, tile.member, tile.col, tile.first_term);
        const auto last = static_cast<int>(static_cast<uint64_t>(tile.terms - 1) / terms);
        const auto last_terms = static_cast<int>(tile.terms - int64_t{last} * terms);
        auto* const buffers = shared_memory<typename Memory::Panels>();
        constexpr bool is_large = Threads >= 256;
        [[maybe_unused]] constexpr int unrolled = is_large ? 1 : 2;
        const int flip = is_large ? product.buffers - 1 : 0;
        const int turn = is_large ? wave_shuffle(thread_index() / (Threads / 2), 0) & flip : 0;
#pragma unroll 1
        for (int step = 0; step <= last + 2; ++step) {
#pragma unroll unrolled
            for (int half = 0; half < 2; ++half) {
                if (half != turn) {
                    auto& panels = buffers[~step & flip];
                    if (step >= 1 && step <= last + 1) a.store(panels.a), b.store(panels.b);
                    if (step <= last) {
                        a.fetch(step < last ? terms : last_terms);
                        b.fetch(step < last ? terms : last_terms);
                    }
                } else if (step >= 2) {
                    const auto& panels = buffers[step & flip];
                    sums_.add_product(panels.a.bytes + panel_offset(top()),
                                      panels.b.bytes + panel_offset(left()));
                }
                if (half >= flip) __syncthreads();
            }
        }
    }

    template <class Out>
    __device__ void store(const OutputTile<Out>& output) const {
        auto& shared = *shared_memory<typename Memory::Sums>();
#pragma unroll 1
        for (int first = 0; first < output.cols; first += Memory::pass_cols) {
            if (first > 0) __syncthreads();
            const int shift = left() - first;
            const auto in_pass = [&](int col) {
                return static_cast<unsigned>(shift + col) < Memory::pass_cols;
            };
            sums_.template for_each_sum<GemmSum<T>>(in_pass, [&](auto sum, int row, int col) {
                shared.columns[shift + col][top() + row] = sum;
            });
            __syncthreads();
            shared.template store<Threads>(output, 0, first, thread_index());
        }
    }

private:
    // The corner of the wavefront's part.
    __device__ static int top() {
        return static_cast<int>(threadIdx.x / Instruction::C::lanes % down) * wave_rows;
    }
    __device__ static int left() {
        return static_cast<int>(threadIdx.x / Instruction::C::lanes / down) * wave_cols;
    }

    Sums sums_;
};

template <class T, int Rows, int Cols, int Threads, int Resident>
__global__ WAVEBLAS_LAUNCH_BOUNDS(Threads, Resident) void gemm_tile_kernel(TiledProduct<T> given) {
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(given);
    const GemmOutput<T>& output = product.output;
    if (block_index() >= product.order.count()) return;
    const GemmTile tile = product.order[block_index()];
    if (output.misses(tile.row, tile.col, Rows, Cols)) return;
    const auto scalars = output.load_scalars();
    output.template prefetch_addend<Rows>(scalars, tile.slot, tile.row, tile.col, Cols,
                                          thread_index(), Threads);

    using Part = std::conditional_t<is_complex_v<T>, Real<T>, T>;
    with_fastest_instruction<Part>([&](auto instruction) {
        TileBlock<T, Rows, Cols, Threads, decltype(instruction)> block;
        if (scalars.has_first()) block.multiply(product, tile);
        // Worked out again, so that nothing of the epilogue's takes registers from the main loop.
        const GemmTile corner = product.order[platform::forgotten(block_index())];
        output.with_type([&](auto out) {
            block.store(output.template tile<decltype(out)>(output.load_scalars(), corner.slot,
                                                            corner.row, corner.col, Rows, Cols));
        });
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
