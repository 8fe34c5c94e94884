// Products that are bound by memory, at any size and alignment. A block brings all that it needs to
// shared memory at once, as it lies, and other blocks hide the wait. The results leave the same
// way.
#pragma once

#include <utility>

#include "dense/level3/gemm/gemm_epilogue.hpp"
#include "dense/level3/gemm/gemm_square.hpp"
#include "dense/level3/gemm/gemm_tile_order.hpp"
#include "device/staging.hpp"

namespace waveblas {

template <class T>
struct StagedProduct {
    DenseView<T> a_view, b_view;  ///< As rows by terms.
    WindowPlace a, b, c, d;
    TileOrder order;
    StageShape shape;
    int squares;  ///< Of a tile.
    TileDivider squares_down;
    int sharers_log2;
    GemmOutput<T> output;
};

template <class T, int Side>
class StageBlock {
    using Sum = GemmSum<T>;
    enum Operand : uint8_t { of_a, of_b, of_c, of_d };
    template <Operand Which>
    using WindowsOf = Windows<Which, BitsOf<T>>;

public:
    /// `first` is the number of the block's tile, or of its first member.
    __device__ StageBlock(const StagedProduct<T>& product, int first)
        : product_(product),
          scalars_(product.output.load_scalars()),
          members_(at_most(product.shape.members, product.order.count() - first)),
          is_skewed_(agreed(__syncthreads_or(
                         thread_index() < members_ && write_note(product.order[first]) ? 1 : 0)) !=
                     0),
          rows_(agreed(shared_memory<MemberNote>()->rows)),
          cols_(agreed(shared_memory<MemberNote>()->cols)),
          terms_(agreed(shared_memory<MemberNote>()->terms)) {}

    __device__ void fetch() const {
        if (terms_ > 0) {
            const WindowsOf<of_a> a(product_.a, members_, rows_, terms_);
            const WindowsOf<of_b> b(product_.b, members_, cols_, terms_);
            a.fetch_packs();
            b.fetch_packs();
            a.fetch_ends(is_skewed_);
            b.fetch_ends(is_skewed_);
        }
        if (scalars_.has_second()) {
            const WindowsOf<of_c> c(product_.c, members_, rows_, cols_);
            c.fetch_packs();
            c.fetch_ends(is_skewed_);
        }
        await_transfers();
    }

    /// The members are the inner loop, since they share all offsets.
    template <class Instruction>
    __device__ void multiply() const {
        constexpr int lanes = Instruction::C::lanes;
        const auto wave = agreed(static_cast<int>(threadIdx.x / lanes));
        const int sharers = product_.shape.sharers;
        const int teams = static_cast<int>(blockDim.x / lanes) >> product_.sharers_log2;
#pragma unroll 1
        for (int number = wave & (sharers - 1); number < product_.squares; number += sharers) {
            const auto [across, down] = product_.squares_down.divide(number);
            const int top = down * Side, left = across * Side;
            if (top >= rows_ || left >= cols_) continue;
            const Square<T, Instruction, Side> square({product_.a.layout, top, rows_, !is_skewed_},
                                                      {product_.b.layout, left, cols_, !is_skewed_},
                                                      terms_);
#pragma unroll 1
            for (int member = wave >> product_.sharers_log2; member < members_; member += teams) {
                const auto corners = shared_memory<MemberNote>()[member].corners;
                const auto sums = square.multiply(corners[of_a], corners[of_b]);
                product_.output.with_type([&](auto out) {
                    finish<decltype(out)>(square, sums, corners[of_c], corners[of_d], top, left);
                });
            }
        }
    }

    __device__ void store() const {
        WindowsOf<of_d>(product_.d, members_, rows_, cols_).store(is_skewed_);
    }

private:
    /// Tells the compiler that all lanes have this number, so that it need not plan for others.
    __device__ static int agreed(int number) { return wave_shuffle(number, 0); }

    /// A thread writes one member's. Returns whether a window of that starts within a pack.
    [[nodiscard]] __device__ bool write_note(const GemmTile& tile) const {
        const int mine = thread_index();
        const bool reads = scalars_.has_first();
        MemberNote note{.rows = at_most(product_.shape.rows, product_.output.rows() - tile.row),
                        .cols = at_most(product_.shape.cols, product_.output.cols() - tile.col),
                        .terms = reads ? static_cast<int>(tile.terms) : 0};
        int skews = 0;
        const auto add = [&](Operand which, const WindowPlace& place, const void* start) {
            const int skew = elements_past_boundary(static_cast<const char*>(start), pack_bytes);
            note.starts[which] = static_cast<char*>(const_cast<void*>(start));
            note.corners.set(which, place.offset + mine * place.layout.member_bytes + skew);
            skews |= skew;
        };
        const int member = tile.member + mine;
        add(of_a, product_.a, product_.a_view.at_if(reads, member, tile.row, tile.first_term));
        add(of_b, product_.b, product_.b_view.at_if(reads, member, tile.col, tile.first_term));
        product_.output.with_type([&](auto out) {
            const auto part = product_.output.template tile<decltype(out)>(
                scalars_, tile.slot + mine, tile.row, tile.col, note.rows, note.cols);
            add(of_c, product_.c, part.c);
            add(of_d, product_.d, part.d);
        });
        shared_memory<MemberNote>()[mine] = note;
        return skews != 0;
    }

    /// The square is at `top` and `left` in the windows with corners `c` and `d`.
    template <class Out, class Part>
    __device__ void finish(const Part& square, const typename Part::Sums& sums, int c, int d,
                           int top, int left) const {
        constexpr int size = sizeof(Out), run = Part::run;
        const int row = top + square.origin().row, col = left + square.origin().col;
        const int c_pitch = product_.c.layout.pitch, d_pitch = product_.d.layout.pitch;
        const int steps = d | d_pitch | (scalars_.has_second() ? c | c_pitch : 0);
        const bool has_words = size == 2 && run == 2 && (steps / size | rows_) % 2 == 0;
        c += row * size + col * c_pitch;
        d += row * size + col * d_pitch;
        // Tests of the edges cost less than keeping their answers for the next member.
        const int rows = platform::settled(rows_ - row), cols = platform::settled(cols_ - col);
        const auto write = [&]<int Width, bool Adds>() {
            using Results = Pack<Out, Width>;
            // With neither term the result is +0, as the sums then are.
            const Sum alpha = Adds || terms_ > 0 ? scalars_.alpha.value : 0;
            square.template for_each_run<Sum, Width>(
                sums, rows_ - top, cols_ - left, [&](auto results, int down, int across) {
                    const bool is_inside = down < rows && across < cols;
                    results = Coefficient<Sum>{alpha, true} * results;
                    if constexpr (Adds) {
                        const int offset = c + across * c_pitch + down * size;
                        results = results +
                                  scalars_.beta * widen_pack(is_inside ? shared_at<Results>(offset)
                                                                       : Results{});
                    }
                    const Results narrowed = narrow_pairs<Out>(results);
                    if (is_inside)
                        shared_at<Results>(d + across * d_pitch + down * size) = narrowed;
                });
        };
        const auto write_by = [&]<int Width>() {
            scalars_.has_second() ? write.template operator()<Width, true>()
                                  : write.template operator()<Width, false>();
        };
        has_words ? write_by.template operator()<run>() : write_by.template operator()<1>();
    }

    const StagedProduct<T>& product_;
    LinearCombination<Sum> scalars_;
    int members_;
    bool is_skewed_;  ///< Whether any window starts within a pack.
    int rows_, cols_, terms_;
};

/// Turing multiplies most types without matrix cores, which takes more registers.
template <class T, int Side>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    most_stage_threads,
    platform::sm < 80
        ? 1
        : stage_resident(sizeof(T), Side)) void gemm_single_stage_kernel(StagedProduct<T> product) {
    await_previous_kernel();
    const int64_t first = block_index() * product.shape.members;
    if (first >= product.order.count()) return;
    const StageBlock<T, Side> block(product, static_cast<int>(first));
    block.fetch();
    __syncthreads();
    with_fastest_instruction<T>(
        [&](auto instruction) { block.template multiply<decltype(instruction)>(); });
    __syncthreads();
    block.store();
}

template <class T>
void launch_single_stage(const Context& context, const GemmCall& call, const GemmSchedule& schedule,
                         const GemmOutput<T>& output) {
    const StageShape shape = schedule.stage;
    StageLayout layout(call, schedule.splits > 1);
    layout.resize(shape);
    int bytes = shape.members * StageLayout::note_bytes;
    const auto place = [&](const WindowLayout& of, int gap = 0) {
        return WindowPlace(of, std::exchange(bytes, bytes + shape.members * of.member_bytes + gap),
                           shape);
    };
    const TileOrder order(call, schedule, shape.rows, shape.cols);
    const int side = shape.square;
    const int down = ceil_div(shape.rows, side), squares = down * ceil_div(shape.cols, side);
    launch_clusters(
        context,
        side == narrow_square ? gemm_single_stage_kernel<T, narrow_square>
                              : gemm_single_stage_kernel<T, wide_square>,
        {ceil_div(order.count(), shape.members), shape.threads,
         static_cast<size_t>(layout.bytes(shape.members))},
        1,
        {DenseView<T>(call.a), DenseView<T>(waveblas_transposed(call.b)), place(layout.a),
         place(layout.b, StageLayout::gap_bytes), place(layout.c), place(layout.d), order, shape,
         squares, TileDivider(down), ceil_log2(shape.sharers), output});
}

}  // namespace waveblas
