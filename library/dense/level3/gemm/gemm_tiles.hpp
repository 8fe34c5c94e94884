// The general kernel, for every chip. A block owns a tile of the output, and each wavefront a part
// of it. While a pair of panels is multiplied, later ones are on their way.
#pragma once

#include "dense/level3/gemm/gemm_element_copier.hpp"
#include "dense/level3/gemm/gemm_epilogue.hpp"
#include "dense/level3/gemm/gemm_panel_copier.hpp"
#include "dense/level3/gemm/gemm_panel_loader.hpp"
#include "dense/level3/gemm/gemm_runs.hpp"
#include "dense/level3/gemm/gemm_wave_tile.hpp"

namespace waveblas {

template <class T>
struct TiledProduct {
    [[nodiscard]] __device__ GemmTile tile(int64_t block) const {
        const auto number = static_cast<int>(block);
        return order[may_have_runs<T> && runs.grow() ? order.count() - 1 - number : number];
    }

    Factors<T> factors[2];  ///< For each run.
    TermRuns runs;
    TileOrder order;
    GemmOutput<T> output;
    int buffers;  ///< Pairs of panels in the ring of mma.sync: 2 to 4.
};

/// The block's tile, or a run of it, worked out again so that it takes no registers meanwhile.
/// Without the ring the argument is also read again, since AMD has few scalar registers. It is
/// indexed by a zero that the compiler cannot see, made from a field: clang cannot hide a constant,
/// or on gfx12 the block's number.
template <bool HasRing, class T>
__device__ GemmTile tile_anew(const TiledProduct<T>& given, int run = -1) {
    const auto& product =
        (&given)[HasRing ? 0 : platform::forgotten(given.buffers) - given.buffers];
    const GemmTile tile =
        product.tile(HasRing ? platform::forgotten(block_index()) : block_index());
    return run < 0 ? tile : product.runs.narrow(tile, run);
}

template <class T, int Rows, int Cols>
struct TileMemory {
    struct Staged {
        PaddedPanel<Rows> a;
        PaddedPanel<Cols> b;
    };
    struct Copied {
        char a[Rows * panel_row_bytes];
        char b[Cols * panel_row_bytes];
    };

    /// The sums leave through the same memory, as many columns at a time as fit.
    static constexpr int pass_cols = [] {
        int cols = Cols;
        while (cols > 16 && (Rows * sizeof(GemmSum<T>) + pack_bytes) * cols > sizeof(Staged))
            cols /= 2;
        return cols;
    }();
    using Sums = SharedSums<GemmSum<T>, Rows, pass_cols, pack_width<GemmSum<T>>>;

    static size_t bytes(int64_t buffers) {
        return std::max({sizeof(Staged), buffers * sizeof(Copied), sizeof(Sums)});
    }
};

/// How many wavefronts stand above each other, for parts that are square or twice as tall.
constexpr int waves_down(int waves, int rows, int cols) {
    int down = 1;
    while (down < waves && rows / down > 2 * cols / (waves / down)) down *= 2;
    return down;
}

template <class T, int Rows, int Cols, int Threads, class Instruction, bool ByElements>
class TileBlock {
    static constexpr int waves = Threads / Instruction::C::lanes;
    static constexpr int down = waves_down(waves, Rows, Cols);
    static constexpr int wave_rows = Rows / down, wave_cols = Cols / (waves / down);
    using Memory = TileMemory<T, Rows, Cols>;
    using Sums = WaveTile<Instruction, is_complex_v<T>, wave_rows, wave_cols>;
    template <class Layout, int PanelRows>
    using Copier = std::conditional_t<ByElements, ElementCopier<Layout, PanelRows, Threads>,
                                      PanelCopier<Layout, PanelRows, Threads>>;

public:
    static constexpr bool has_ring =
        std::is_same_v<Instruction, Mma16x8<typename Instruction::A::Element>>;

    WAVEBLAS_INLINED __device__ void multiply(const Factors<T>& factors, const GemmTile& tile,
                                              int buffers) {
        if constexpr (has_ring) {
            with_layout<Rows>(factors.a, [&](auto of_a) {
                with_layout<Cols>(factors.b, [&](auto of_b) {
                    multiply_through_ring<decltype(of_a), decltype(of_b)>(factors, tile, buffers);
                });
            });
            __syncthreads();
        } else {
            multiply_through_registers(factors, tile);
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
    /// The panels of a tile, of `Terms` terms each but for the last.
    template <int Terms>
    struct Panels {
        __device__ explicit Panels(const GemmTile& tile)
            : last(static_cast<int>(static_cast<uint64_t>(tile.terms - 1) / Terms)),
              last_terms(static_cast<int>(tile.terms - int64_t{last} * Terms)) {}

        [[nodiscard]] __device__ int terms(int step) const {
            return step < last ? Terms : step == last ? last_terms : 0;
        }

        int last, last_terms;
    };

    __device__ void multiply_through_registers(const Factors<T>& factors, const GemmTile& tile) {
        using Staged = typename Sums::Element;
        PanelLoader<T, Staged, Rows, Threads> a(factors.a, tile.member, tile.row, tile.first_term);
        PanelLoader<T, Staged, Cols, Threads> b(factors.b, tile.member, tile.col, tile.first_term);
        const Panels<decltype(a)::terms> steps(tile);
        auto& panels = *shared_memory<typename Memory::Staged>();
        const typename Sums::template ReaderOfA<Padded<Staged>> rows(panels.a.bytes, top());
        const typename Sums::template ReaderOfB<Padded<Staged>> cols(panels.b.bytes, left());
        // Without matrix cores, c64's large tile leaves no registers for the next panels.
        constexpr bool fetches_ahead = Instruction::C::size > 1 || sizeof(T) < 16 || Rows < 64;
#pragma unroll 1
        for (int step = fetches_ahead ? -1 : 0; step <= steps.last; ++step) {
            if constexpr (!fetches_ahead) {
                a.fetch(steps.terms(step));
                b.fetch(steps.terms(step));
            }
            if (step >= 0) {
                a.store(panels.a);
                b.store(panels.b);
                __syncthreads();
            }
            if (fetches_ahead && step < steps.last) {
                a.fetch(steps.terms(step + 1));
                b.fetch(steps.terms(step + 1));
            }
            if (step >= 0) {
                sums_.add_product(rows, cols);
                __syncthreads();
            }
        }
    }

    /// Operands are read a step ahead. So a panel's last step is already in registers at the
    /// barrier, and keeps the matrix cores busy while the next panel is first read and this one
    /// refilled.
    template <class OfA, class OfB>
    __device__ void multiply_through_ring(const Factors<T>& factors, const GemmTile& tile,
                                          int buffers) {
        using Copied = typename Memory::Copied;
        using CopierOfA = Copier<OfA, Rows>;
        using CopierOfB = Copier<OfB, Cols>;
        CopierOfA a(factors.a, tile.member, tile.row, tile.first_term);
        CopierOfB b(factors.b, tile.member, tile.col, tile.first_term);
        constexpr int copies = CopierOfA::copies + CopierOfB::copies;
        const Panels<panel_row_bytes / sizeof(T)> panels(tile);
        // `among` is given the copies, to issue among its own work.
        const auto refill = [&](Copied& buffer, int panel, auto among) {
            const int terms = panels.terms(panel);
            among([&](int copy) {
                copy < CopierOfA::copies ? a.issue(copy, buffer.a, terms)
                                         : b.issue(copy - CopierOfA::copies, buffer.b, terms);
            });
            a.finish(buffer.a, terms);
            b.finish(buffer.b, terms);
        };
        typename Sums::Step operands[2];
        const auto read = [&](const Copied& buffer, int step) {
            operands[step % 2].read(
                typename Sums::template ReaderOfA<OfA>(buffer.a, top(), factors.a.conjugate),
                typename Sums::template ReaderOfB<OfB>(buffer.b, left(), factors.b.conjugate),
                step);
        };

        auto* const ring = shared_memory<Copied>();
#pragma unroll 1
        for (int panel = 0; panel < buffers; ++panel) {
            if (panel <= panels.last) {
                refill(ring[panel], panel, [](auto issue) {
#pragma unroll
                    for (int copy = 0; copy < copies; ++copy) issue(copy);
                });
            }
            platform::commit_copies();
        }
        platform::await_copies(buffers - 1);
        __syncthreads();
        read(ring[0], 0);
#pragma unroll 1
        for (int panel = 0, current = 0; panel <= panels.last; ++panel) {
            Copied& buffer = ring[current];
#pragma unroll
            for (int step = 1; step < Sums::template steps<T>; ++step) {
                read(buffer, step);
                sums_.template add_step<0>(operands[~step & 1], [](int) {});
            }
            platform::await_copies(buffers - 2);
            __syncthreads();
            current = current + 1 < buffers && panel < panels.last ? current + 1 : 0;
            read(ring[current], 0);
            refill(buffer, panel + buffers,
                   [&](auto issue) { sums_.template add_step<copies>(operands[1], issue); });
            platform::commit_copies();
        }
    }

    template <int PanelRows, class Body>
    __device__ static void with_layout(const Factor<T>& factor, Body body) {
        factor.along_terms ? body(Swizzled<T, PanelRows, true>{})
                           : body(Swizzled<T, PanelRows, false>{});
    }

    // The corner of the wavefront's part.
    __device__ static int top() {
        return static_cast<int>(threadIdx.x / Instruction::C::lanes % down) * wave_rows;
    }
    __device__ static int left() {
        return static_cast<int>(threadIdx.x / Instruction::C::lanes / down) * wave_cols;
    }

    Sums sums_;
};

/// Five blocks, or three or eight with 8-byte elements, only just fit in Hopper's registers, and
/// would spill on other NVIDIA chips.
constexpr int tile_blocks(int resident, int element_bytes, int sm) {
    const bool is_tight = resident == 5 || ((resident == 3 || resident == 8) && element_bytes == 8);
    return is_tight && sm != 90 ? resident * 4 / 5 : resident;
}

template <class T, int Rows, int Cols, int Threads, int Resident, bool ByElements>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    Threads,
    tile_blocks(Resident, sizeof(T), platform::sm)) void gemm_tile_kernel(TiledProduct<T> given) {
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(given);
    const GemmOutput<T>& output = product.output;
    if (block_index() >= product.order.count()) return;
    const GemmTile tile = product.tile(block_index());
    if (output.misses(tile.row, tile.col, Rows, Cols)) return;
    const auto scalars = output.load_scalars();
    output.template prefetch_addend<Rows>(scalars, tile.slot, tile.row, tile.col, Cols,
                                          thread_index(), Threads);

    using Part = std::conditional_t<is_complex_v<T>, Real<T>, T>;
    with_fastest_instruction<Part>([&](auto instruction) WAVEBLAS_INLINED {
        TileBlock<T, Rows, Cols, Threads, decltype(instruction), ByElements> block;
        constexpr bool has_ring = decltype(block)::has_ring;
        if constexpr (may_have_runs<T>) {
#pragma unroll 1
            for (int run = scalars.has_first() ? product.runs.count() - 1 : -1; run >= 0; --run) {
                const GemmTile part = tile_anew<has_ring>(product, run);
                if (part.terms > 0) block.multiply(product.factors[run], part, product.buffers);
            }
        } else if (scalars.has_first()) {
            block.multiply(product.factors[0], tile, product.buffers);
        }
        // Where the main loop needs the registers, these are worked out again.
        constexpr bool forgets = !has_ring || Rows * Cols * sizeof(GemmSum<T>) >= 256 * Threads;
        const GemmTile corner = forgets ? tile_anew<has_ring>(product) : tile;
        output.with_type([&](auto out) {
            block.store(output.template tile<decltype(out)>(
                forgets ? output.load_scalars() : scalars, corner.slot, corner.row, corner.col,
                Rows, Cols));
        });
    });
}

template <class T, int Rows, int Cols, int Threads, int Resident, bool ByElements>
void launch_tiles(const Context& context, const GemmCall& call, const GemmSchedule& schedule,
                  const GemmOutput<T>& output) {
    const TileOrder order(call, schedule, Rows, Cols);
    const int64_t panels = ceil_div(schedule.split_terms * sizeof(T), panel_row_bytes);
    const size_t bytes = TileMemory<T, Rows, Cols>::bytes(at_most(schedule.buffers, panels));
    const auto factors = [&](const GemmCall& run) {
        const bool has_many_tiles = order.count() / schedule.splits > context.device.processors;
        Factors<T> both(run);
        both.a.is_hot = has_many_tiles && is_shared(run.a) && both.a.rows <= Rows;
        both.b.is_hot = has_many_tiles && is_shared(run.b) && both.b.rows <= Cols;
        return both;
    };
    launch_clusters(context, gemm_tile_kernel<T, Rows, Cols, Threads, Resident, ByElements>,
                    {order.count(), Threads, std::max<size_t>(bytes, schedule.least_shared_bytes)},
                    1,
                    {{factors(call), factors(TermRuns::second_of(call))},
                     TermRuns(call),
                     order,
                     output,
                     schedule.buffers});
}

}  // namespace waveblas
