// Repacks a factor of bytes or of wide elements, to aligned rows that run along the terms.
#pragma once

#include "dense/level3/gemm/gemm_epilogue.hpp"
#include "dense/level3/gemm/gemm_panel_loader.hpp"
#include "dense/level3/gemm/gemm_schedule.hpp"
#include "device/divider.hpp"

namespace waveblas {

constexpr int repack_rows = 128;
constexpr int repack_threads = 256;

template <class T>
struct Repacking {
    GemmOutput<T> output;  ///< For its alpha: if that is 0, the factor must not be read.
    Factor<BitsOf<T>> from;
    DenseView<BitsOf<T>> to;
    int64_t terms;
    Divider panels_across, panels_down;
    int64_t members;
};

/// A block moves one panel. The zeros that fill a row's last pack go into its padding.
template <class T>
__global__ __launch_bounds__(repack_threads) void gemm_repack_kernel(Repacking<T> copy) {
    using B = BitsOf<T>;
    using Loader = PanelLoader<B, B, repack_rows, repack_threads>;
    constexpr int row_packs = panel_row_bytes / pack_bytes;
    await_previous_kernel();
    const auto [panel_row, across] = copy.panels_across.divide(block_index());
    const auto [member, down] = copy.panels_down.divide(panel_row);
    if (member >= copy.members || !copy.output.load_scalars().has_first()) return;
    const int64_t top = down * repack_rows, first_term = across * Loader::terms;
    const int terms = at_most(Loader::terms, copy.terms - first_term);
    auto& panel = *shared_memory<PaddedPanel<repack_rows>>();
    Loader loader(copy.from, member, top, first_term);
    loader.fetch(terms);
    loader.store(panel);
    __syncthreads();

    const int rows = at_most(repack_rows, copy.from.rows - top);
    const int pack = thread_index() % row_packs;
    if (pack * pack_width<B> >= terms) return;
    for (int row = thread_index() / row_packs; row < rows; row += repack_threads / row_packs) {
        store_aligned(copy.to.at(member, top + row, first_term + pack * pack_width<B>),
                      panel.template at<Pack<B>>(Padded<B>::offset(row) + pack * pack_bytes));
    }
}

/// `from` is a factor of `call`. `to` has its shape, and the layout that repacked() gives it.
template <class T>
void repack(const Context& context, const GemmCall& call, const waveblas_matrix& from,
            const waveblas_matrix& to) {
    using B = BitsOf<T>;
    const int64_t across = ceil_div(from.cols * sizeof(T), panel_row_bytes);
    const int64_t down = ceil_div(from.rows, repack_rows);
    launch(context, gemm_repack_kernel<T>,
           {to.batch.count * down * across, repack_threads, sizeof(PaddedPanel<repack_rows>)},
           {GemmOutput<T>(call), Factor<B>(from), DenseView<B>(to), from.cols, Divider(across),
            Divider(down), to.batch.count});
}

}  // namespace waveblas
