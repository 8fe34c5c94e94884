#include "dense/geam/geam.hpp"
#include "sparse/common/regroup.hpp"
#include "sparse/gemmi/gemmi_kernel.hpp"

namespace waveblas {
namespace {

template <class Operands>
void launch_product(Context& context, Scratch& scratch, const GemmiCall& call) {
    using Sums = typename Operands::Sums;
    constexpr GemmiFootprint footprint = GemmiBlock<Operands>::footprint();
    const GemmiSchedule schedule =
        choose_gemmi_schedule(context.device, call.c.rows, call.b, footprint);
    const int64_t blocks_per_slice = schedule.bands + schedule.chunks;
    GemmiGrid grid{schedule, Divider(blocks_per_slice)};
    if (const int64_t pieces = grid.slices * grid.chunks; pieces > 0) {
        grid.arrivals = scratch.take_counters(pieces);
        grid.parts = scratch.take<Sums>(2 * pieces * grid.group_size());
    }
    launch(context, gemmi_kernel<Operands>,
           {grid.slices * blocks_per_slice, grid.threads(),
            static_cast<size_t>(grid.shared_bytes(footprint))},
           Operands(call), grid);
}

template <class T>
bool fits_narrow_offsets(int64_t col_stride, int64_t cols) {
    return cols < UINT32_MAX && col_stride <= int64_t{UINT32_MAX / sizeof(T)};
}

template <class T>
bool is_packed(const waveblas_matrix& a) {
    return has_packed_columns<T>(a) && fits_narrow_offsets<T>(a.col_stride, a.cols);
}

/// Replaces `a` by a packed copy, if its columns are read often enough to repay that.
template <class T>
bool try_repack(Context& context, Scratch& scratch, GemmiCall& call) {
    const waveblas_matrix& a = call.a;
    const int64_t rows = round_up(a.rows, pack_width<T>);
    const int64_t reads_per_column = call.b.entries / a.cols;
    const bool pays = a.rows > 8 && reads_per_column >= (is_col_major(a) ? 16 : 1);
    if (!pays || !fits_narrow_offsets<T>(rows, a.cols)) return false;
    T* const copy = scratch.try_take<T>(rows * a.cols);
    if (copy == nullptr) return false;

    if (rows > a.rows) scratch.clear(copy, sizeof(T) * rows * a.cols);
    const auto packed =
        waveblas_col_major(static_cast<waveblas_type>(a.type), copy, a.rows, a.cols, rows);
    scaled_copy(context, {.real = 1}, a, packed);
    call.a = packed;
    return true;
}

template <class T>
void launch_gemmi(Context& context, const GemmiCall& given) {
    GemmiCall call = given;
    Scratch scratch(context);
    if (call.b.format == WAVEBLAS_CSR) call.b = regroup_by_column(context, scratch, call.b);
    if (is_packed<T>(call.a) || try_repack<T>(context, scratch, call)) {
        launch_product<GemmiOperands<T, true>>(context, scratch, call);
    } else {
        launch_product<GemmiOperands<T, false>>(context, scratch, call);
    }
}

}  // namespace

#include "generated/gemmi_table.inc"

}  // namespace waveblas
