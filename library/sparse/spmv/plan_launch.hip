#include "sparse/spmv/plan.hpp"
#include "sparse/spmv/shares.hpp"

namespace waveblas {
namespace {

/// A wavefront finds the start of one share, or the end of the last.
template <int Lanes>
__global__ __launch_bounds__(share_threads) void borders_kernel(SharePath path, Border* borders) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const int64_t share = wave_index<Lanes>();
    if (share > path.shares) return;
    const Border border = path.find_borders<int64_t, Lanes>(share);
    if (lane_index<Lanes>() == 0) borders[share] = border;
}

}  // namespace

void find_borders(const Context& context, const waveblas_sparse_matrix& a,
                  const ShareSchedule& schedule, Border* borders) {
    with_wavefront(context, [&]<int Lanes>() {
        launch(context, borders_kernel<Lanes>,
               {ceil_div(schedule.shares + 1, share_threads / Lanes), share_threads},
               SharePath(a, schedule, nullptr), borders);
    });
}

}  // namespace waveblas
