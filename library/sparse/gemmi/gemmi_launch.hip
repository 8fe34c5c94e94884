#include <algorithm>
#include <cmath>

#include "dense/geam/geam.hpp"
#include "sparse/common/regroup.hpp"
#include "sparse/gemmi/gemmi_kernel.hpp"

namespace waveblas {
namespace {

constexpr int threads = 256;

GemmiSchedule choose_schedule(const Device& device, const GemmiCall& call, int lane_rows) {
    const int64_t lines = call.b.cols;
    const int64_t entries = call.b.entries;
    const int64_t mean_line = ceil_div(entries, lines);
    const int64_t resident_blocks = int64_t{4} * device.processors;
    const int64_t lanes = ceil_div(call.c.rows, lane_rows);

    const int group_log2 = std::clamp(ceil_log2(lanes), ceil_log2(gemmi_batch), 5);
    const int64_t slices = ceil_div(lanes, 1 << group_log2);
    const int groups = threads >> group_log2;

    int band_lines = groups;
    while (band_lines < threads && band_lines * mean_line < 64 * groups &&
           ceil_div(lines, band_lines) * slices >= 8 * resident_blocks) {
        band_lines *= 2;
    }
    while (band_lines > 1 && band_lines * mean_line >= (4 * groups << group_log2) &&
           ceil_div(lines, band_lines) * slices < resident_blocks) {
        band_lines /= 2;
    }

    const double fair_share = static_cast<double>(entries) * static_cast<double>(slices) /
                              static_cast<double>(resident_blocks);
    int chunk_log2 = ceil_log2(std::max<int64_t>(512, std::llround(std::sqrt(1024 * fair_share))));
    chunk_log2 = std::min(chunk_log2, 28);
    GemmiSchedule schedule{};
    schedule.group_log2 = group_log2;
    schedule.band_lines = band_lines;
    schedule.short_line = 32;
    schedule.chunk_log2 = chunk_log2;
    schedule.bands = ceil_div(lines, band_lines);
    const bool may_be_heavy =
        entries > schedule.heavy_band() &&
        (call.b.rows > schedule.heavy_band() / band_lines || entries > 1 << 29);
    schedule.chunks = may_be_heavy ? ceil_div(entries, int64_t{1} << chunk_log2) : 0;
    schedule.tasks = slices;
    return schedule;
}

template <class T, bool Packed>
void launch_product(Context& context, Scratch& scratch, const GemmiCall& call) {
    using Lane = GemmiLane<T, Packed>;
    GemmiSchedule schedule = choose_schedule(context.device, call, Lane::width);
    const int64_t slices = schedule.tasks;
    if (schedule.chunks > 0) {
        schedule.arrivals = scratch.take_counters(slices * schedule.chunks);
        schedule.parts =
            scratch.take<typename Lane::Sums>(slices * schedule.chunks * 2 << schedule.group_log2);
    }
    schedule.tasks_per_slice = Divider(schedule.bands + schedule.chunks);
    schedule.tasks = slices * (schedule.bands + schedule.chunks);
    with_wavefront(context, [&]<int Lanes>() {
        using Shared = typename GemmiBlock<T, Packed, threads, Lanes>::Shared;
        launch(context, gemmi_kernel<T, Packed, threads, Lanes>,
               {schedule.tasks, threads, sizeof(Shared)}, GemmiOperands<T>(call), schedule);
    });
}

template <class T>
bool fits_narrow_offsets(int64_t col_stride, int64_t cols) {
    return cols < UINT32_MAX && col_stride <= int64_t{UINT32_MAX / sizeof(T)};
}

template <class T>
bool is_packed(const waveblas_matrix& a) {
    return is_col_major(a) && is_aligned(a.data) && (a.rows | a.col_stride) % pack_width<T> == 0 &&
           fits_narrow_offsets<T>(a.col_stride, a.cols);
}

/// Replaces `a` by a packed copy, if its columns are read often enough to repay that.
template <class T>
bool try_repack(Context& context, Scratch& scratch, GemmiCall& call) {
    const waveblas_matrix& a = call.a;
    const int64_t rows = round_up(a.rows, pack_width<T>);
    const int64_t reads_per_column = call.b.entries / a.cols;
    const bool pays = a.rows > gemmi_batch && reads_per_column >= (is_col_major(a) ? 16 : 1);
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
        launch_product<T, true>(context, scratch, call);
    } else {
        launch_product<T, false>(context, scratch, call);
    }
}

}  // namespace

#include "generated/gemmi_table.inc"

}  // namespace waveblas
