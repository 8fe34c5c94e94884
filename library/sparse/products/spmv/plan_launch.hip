#include "sparse/products/spmv/merge_path.hpp"
#include "sparse/products/spmv/plan.hpp"

namespace waveblas {
namespace {

/// A wavefront finds the start of one partition, or the end of the last.
template <int Lanes>
__global__ __launch_bounds__(partition_threads) void boundaries_kernel(MergePath path,
                                                                       Boundary* boundaries) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const int64_t partition = wave_index<Lanes>();
    if (partition > path.partitions) return;
    const Boundary boundary = path.find_boundaries<int64_t, Lanes>(partition);
    if (lane_index<Lanes>() == 0) boundaries[partition] = boundary;
}

}  // namespace

void find_boundaries(const Context& context, const waveblas_sparse_matrix& a,
                     const SpmvSchedule& schedule, Boundary* boundaries) {
    with_wavefront(context, [&]<int Lanes>() {
        launch(context, boundaries_kernel<Lanes>,
               {ceil_div(schedule.partitions + 1, partition_threads / Lanes), partition_threads},
               MergePath(a, schedule, nullptr), boundaries);
    });
}

}  // namespace waveblas
