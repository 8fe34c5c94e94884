// Inner products of a few long vectors: an output of at most 16 by 16, from very many terms.
//
// A team of threads owns a patch of the output, and shares its terms. The block's teams read the
// same terms at about the same time, so memory sends each only once. The splits take turns along
// the terms, so that the whole grid reads each vector in order.
#pragma once

#include "dense/level3/gemm/gemm_panels.hpp"
#include "dense/level3/gemm/gemm_patch.hpp"
#include "dense/level3/gemm/gemm_splits.hpp"

namespace waveblas {

template <class T>
struct InnerProducts {
    Factor<T> a, b;
    int64_t terms;
    Divider splits;
    int64_t members;
    int team_log2;
    TileDivider patches_down;
    GemmOutput<T> output;
};

/// A patch's rows of a factor.
template <class T>
struct PatchRows {
    __device__ PatchRows(const Factor<T>& factor, int64_t member, int top)
        : first(factor.view.at(member, top, 0)),
          view(factor.view),
          count(static_cast<int>(factor.rows) - top) {}

    [[nodiscard]] __device__ bool has_packs() const {
        return view.col_stride == 1 && is_aligned(first) &&
               (count == 1 || view.row_stride % pack_width<T> == 0);
    }

    /// From each row, the element or the pack at a term. Rows beyond the last give zeros.
    template <class Piece>
    __device__ void load(Piece (&pieces)[patch_side], int64_t term) const {
        const T* source = first + (std::is_same_v<Piece, T> ? term * view.col_stride : term);
#pragma unroll
        for (int i = 0; i < patch_side; ++i, source += view.row_stride)
            pieces[i] = i < count ? load_piece<Piece>(source) : Piece{};
    }

    const T* first;
    const DenseView<T>& view;
    int count;
};

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(inner_threads, inner_resident(sizeof(T))) void gemm_inner_kernel(
    InnerProducts<T> given) {
    using Sum = GemmSum<T>;
    constexpr int width = pack_width<T>;
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(given);
    const auto [member, split] = product.splits.divide(block_index());
    if (member >= product.members) return;
    const int team = 1 << product.team_log2, place = thread_index() & (team - 1);
    const auto [across, down] = product.patches_down.divide(thread_index() >> product.team_log2);
    const int top = down * patch_side, left = across * patch_side;

    Patch<Sum> patch;
    if (product.output.load_scalars().has_first()) {
        const PatchRows<T> a(product.a, member, top), b(product.b, member, left);
        const auto add_term = [&](auto in_a, auto in_b) {
            patch.add_outer_product(
                make_pack<patch_side>([&](int i) { return term_of(in_a(i), product.a.conjugate); }),
                make_pack<patch_side>(
                    [&](int j) { return term_of(in_b(j), product.b.conjugate); }));
        };
        const int64_t first = split * team + place, step = product.splits.divisor() * team;
        const int64_t packs = a.has_packs() && b.has_packs() ? product.terms / width : 0;
#pragma unroll 1
        for (int64_t pack = first; pack < packs; pack += step) {
            Pack<T> of_a[patch_side], of_b[patch_side];
            a.load(of_a, pack * width);
            b.load(of_b, pack * width);
#pragma unroll
            for (int t = 0; t < width; ++t)
                add_term([&](int i) { return of_a[i][t]; }, [&](int j) { return of_b[j][t]; });
        }
#pragma unroll 1
        for (int64_t term = packs * width + first; term < product.terms; term += step) {
            T of_a[patch_side], of_b[patch_side];
            a.load(of_a, term);
            b.load(of_b, term);
            add_term([&](int i) { return of_a[i]; }, [&](int j) { return of_b[j]; });
        }
    }

    auto* const shared = shared_memory<Pack<Sum, patch_side>>();
    Sum mine{};
#pragma unroll
    for (int col = 0; col < patch_side; ++col) {
        const auto column = team_sum(patch.columns[col], shared, place, team, 1);
        if (place == 0) shared[thread_index()] = column;
        __syncthreads();
        if (place / patch_side == col)
            mine =
                reinterpret_cast<const Sum*>(&shared[thread_index() - place])[place % patch_side];
        __syncthreads();
    }
    if (place < patch_side * patch_side) {
        product.output.store_element(product.output.load_scalars(), block_index(),
                                     top + place % patch_side, left + place / patch_side, mine);
    }
}

template <class T>
void launch_inner(const Context& context, const GemmCall& call, const GemmSchedule& schedule,
                  const GemmOutput<T>& output) {
    const auto down = static_cast<int>(ceil_div(call.d.rows, patch_side));
    const auto threads = static_cast<int>(down * ceil_div(call.d.cols, patch_side) * schedule.team);
    launch(
        context, gemm_inner_kernel<T>,
        {call.d.batch.count * schedule.splits, threads, threads * patch_side * sizeof(GemmSum<T>)},
        {Factor<T>(call.a), Factor<T>(waveblas_transposed(call.b)), call.a.cols,
         Divider(schedule.splits), call.d.batch.count, ceil_log2(schedule.team), TileDivider(down),
         output});
}

}  // namespace waveblas
