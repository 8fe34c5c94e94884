// A tall column-major matrix times a small one.
//
// A block owns a few rows. It brings them and all of `b` into shared memory at once, and then each
// team of threads computes a patch's width of columns, with a pack of rows for each thread.
#pragma once

#include "dense/level3/gemm/gemm_panels.hpp"
#include "dense/level3/gemm/gemm_patch.hpp"
#include "device/divider.hpp"

namespace waveblas {

template <class T>
struct TallProduct {
    Factor<T> a, b;
    int terms;
    Divider blocks_down;
    int64_t members;
    int team_log2;
    TileDivider padded_cols;
    GemmOutput<T> output;
};

template <class T>
class TallBlock {
    using Sum = GemmSum<T>;
    static constexpr int width = pack_width<T>;

public:
    __device__ TallBlock(const TallProduct<T>& product, int64_t member, int64_t top)
        : product_(product),
          member_(member),
          top_(top),
          team_(1 << product.team_log2),
          place_(thread_index() & (team_ - 1)),
          team_number_(thread_index() >> product.team_log2),
          teams_(static_cast<int>(blockDim.x) >> product.team_log2),
          rows_(at_most(team_ * width, product.a.rows - top)),
          a_(shared_memory<T>()),
          b_(reinterpret_cast<Sum*>(a_ + product.terms * team_ * width)) {}

    __device__ void load_factors() {
        const T* const a = product_.a.view.at(member_, top_, 0);
        const int64_t stride = product_.a.view.col_stride;
        const auto [first_term, col] = product_.padded_cols.divide(thread_index());
        const bool loads_b = col < product_.b.rows;
        const int term_step = team_ / patch_side;
        const auto load_b = [&, col = col](int term) {
            return loads_b && term < product_.terms ? *product_.b.view.at(member_, col, term) : T{};
        };
        const T first_of_b = load_b(first_term);
        if (is_aligned(a) && (stride | rows_) % width == 0) {
            load_a<Pack<T>, 4>(a, stride, place_ * width);
        } else {
#pragma unroll 1
            for (int row = place_; row < rows_; row += team_) load_a<T, 4>(a, stride, row);
        }
#pragma unroll 1
        for (int term = first_term; term < product_.terms; term += term_step) {
            b_[term * teams_ * patch_side + col] =
                term_of(term == first_term ? first_of_b : load_b(term), product_.b.conjugate);
        }
    }

    template <class Out>
    __device__ void multiply(const LinearCombination<Sum>& scalars) const {
        constexpr int wide = pack_width<GemmResult<T>>;
        const auto output = product_.output.template tile<Out>(
            scalars, member_, top_, team_number_ * patch_side, rows_, patch_side);
        if constexpr (wide > 1) {
            if (output.template has_packs<wide>()) return multiply_by<wide>(output);
        }
        multiply_by<1>(output);
    }

private:
    /// The teams take turns along the terms.
    template <class Piece, int InFlight>
    __device__ void load_a(const T* a, int64_t stride, int row) {
        if (row >= rows_) return;
        const int terms = product_.terms;
#pragma unroll 1
        for (int first = team_number_; first < terms; first += InFlight * teams_) {
            // A thread that runs out of terms takes its first again, which costs less than a test.
            const auto term = [&](int i) -> unsigned {
                return first + i * teams_ < terms ? first + i * teams_ : first;
            };
            Piece pieces[InFlight];
#pragma unroll
            for (int i = 0; i < InFlight; ++i)
                pieces[i] = load_piece<Piece>(a + row + term(i) * stride);
#pragma unroll
            for (int i = 0; i < InFlight; ++i)
                *reinterpret_cast<Piece*>(a_ + row + term(i) * team_ * width) = pieces[i];
        }
    }

    template <int Width, class Out>
    __device__ void multiply_by(const OutputTile<Out>& output) const {
        const int terms = output.scalars.has_first() ? product_.terms : 0;
#pragma unroll 1
        for (int row = place_ * Width; row < output.rows; row += team_ * Width) {
            Patch<Sum, Width> patch;
#pragma unroll 2
            for (int term = 0; term < terms; ++term) {
                const auto a =
                    *reinterpret_cast<const Pack<T, Width>*>(a_ + term * team_ * width + row);
                patch.add_outer_product(
                    make_pack<Width>([&](int i) { return term_of(a[i], product_.a.conjugate); }),
                    reinterpret_cast<const Pack<Sum, patch_side>*>(
                        b_)[term * teams_ + team_number_]);
            }
            if (Width > 1 && output.template is_overwritten<Width>()) {
                Out* address = output.d + row;
#pragma unroll
                for (int col = 0; col < patch_side; ++col, address += output.d_step) {
                    if (col < output.cols)
                        output.write(address,
                                     narrow_pairs<Out>(output.scalars.alpha * patch.columns[col]));
                }
                continue;
            }
#pragma unroll
            for (int col = 0; col < patch_side; ++col)
                output.store(row, col, patch.columns[col],
                             output.template load_addend<Width>(row, col));
        }
    }

    const TallProduct<T>& product_;
    int64_t member_, top_;
    int team_, place_, team_number_, teams_, rows_;
    T* a_;    ///< Column-major.
    Sum* b_;  ///< Row-major, with whole patches.
};

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(tall_threads, 6) void gemm_tall_kernel(TallProduct<T> given) {
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(given);
    const auto [member, down] = product.blocks_down.divide(block_index());
    if (member >= product.members) return;
    TallBlock<T> block(product, member, down * pack_width<T> << product.team_log2);
    const auto scalars = product.output.load_scalars();
    if (scalars.has_first()) block.load_factors();
    __syncthreads();
    product.output.with_type([&](auto out) { block.template multiply<decltype(out)>(scalars); });
}

template <class T>
void launch_tall(const Context& context, const GemmCall& call, const GemmSchedule& schedule,
                 const GemmOutput<T>& output) {
    const auto terms = static_cast<int>(call.a.cols);
    const auto cols = static_cast<int>(round_up(call.d.cols, patch_side));
    const int64_t down = ceil_div(call.d.rows, schedule.team * pack_width<T>);
    launch(context, gemm_tall_kernel<T>,
           {call.d.batch.count * down, cols / patch_side * schedule.team,
            terms * (schedule.team * pack_bytes + cols * sizeof(GemmSum<T>))},
           {Factor<T>(call.a), Factor<T>(waveblas_transposed(call.b)), terms, Divider(down),
            call.d.batch.count, ceil_log2(schedule.team), TileDivider(cols), output});
}

}  // namespace waveblas
