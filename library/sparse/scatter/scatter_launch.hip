#include "device/bits.hpp"
#include "device/launch.hpp"
#include "device/numbers.hpp"
#include "device/sparse_view.hpp"
#include "sparse/scatter/scatter.hpp"

namespace waveblas {
namespace {

// Measured on an H100; AMD chips use the same, unmeasured.
constexpr int threads = 256;
constexpr int entries_per_thread = 4;
constexpr int entries_per_block = threads * entries_per_thread;

/// `y[indices[e] * increment] = values[e]`. Neighbouring threads own neighbouring entries, and
/// each loads several before it stores one.
template <class B>
__global__ __launch_bounds__(threads) void scatter_kernel(int64_t entries, IndexArray indices,
                                                          const B* values, B* y,
                                                          int64_t increment) {
    const int64_t first = block_index() * entries_per_block + thread_index();
    int64_t positions[entries_per_thread];
    B loaded[entries_per_thread];
#pragma unroll
    for (int i = 0; i < entries_per_thread; ++i) {
        // Past the end, reloading the last entry is cheaper than branching around the loads.
        const int64_t entry = at_most(entries - 1, first + i * threads);
        positions[i] = indices[entry];
        loaded[i] = values[entry];
    }
#pragma unroll
    for (int i = 0; i < entries_per_thread; ++i) {
        if (first + i * threads < entries) y[positions[i] * increment] = loaded[i];
    }
}

template <class T>
void launch_scatter(Context& context, const ScatterCall& call) {
    const waveblas_sparse_vector& x = call.x;
    with_bits_of<T>(x.values, call.y.data, [&]<class B>() {
        launch(context, scatter_kernel<B>, {ceil_div(x.entries, entries_per_block), threads},
               x.entries, IndexArray(x.indices, x.indexing.index_type, x.indexing.base),
               static_cast<const B*>(x.values), static_cast<B*>(const_cast<void*>(call.y.data)),
               call.y.increment);
    });
}

}  // namespace

#include "generated/scatter_table.inc"

}  // namespace waveblas
