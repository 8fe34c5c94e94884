#include "sparse/primitives/pattern_union.hpp"
#include "sparse/primitives/union_long_rows.hpp"
#include "sparse/primitives/union_short_rows.hpp"

namespace waveblas {

void launch_union(const Context& context, const TermPatterns& terms,
                  const waveblas_sparse_matrix& result, int64_t* counts, LongRowLists& lists,
                  Gate gate) {
    const int64_t rows = count_lines(result), cols = result.cols / block_side(result);
    if (rows == 0) return;
    const UnionTask task{terms,
                         rows,
                         cols,
                         gate,
                         lists.for_stage(counts != nullptr ? WAVEBLAS_OFFSETS : WAVEBLAS_INDICES),
                         counts,
                         IndexBuffer::offsets_of(result),
                         IndexBuffer::cols_of(result)};
    const RowTeams teams = RowTeams::of(context.device, terms, rows, cols);
    with_wavefront(context, [&]<int Lanes>() {
        launch(context, short_union_kernel<Lanes>,
               {teams.blocks(rows, short_union_threads), short_union_threads,
                short_union_threads * places_per_lane * sizeof(WordSlot)},
               task, teams);
        launch(context,
               terms.are_narrow(cols) ? long_union_kernel<Lanes, int>
                                      : long_union_kernel<Lanes, int64_t>,
               {at_most(long_union_blocks * context.device.processors, rows), long_union_threads,
                sizeof(RowBitmap<Lanes, int64_t>)},
               task);
    });
}

}  // namespace waveblas
