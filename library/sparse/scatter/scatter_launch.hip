#include "device/bits.hpp"
#include "device/launch.hpp"
#include "device/numbers.hpp"
#include "device/sparse_view.hpp"
#include "sparse/scatter/scatter.hpp"

namespace waveblas {
namespace {

constexpr int threads = 256;

/// `y[indices[e] * increment] = values[e]`. Neighbouring threads own neighbouring entries, and
/// each loads `InFlight` before it stores one.
template <class B, int InFlight>
__global__ __launch_bounds__(threads) void scatter_kernel(int64_t entries, IndexArray indices,
                                                          const B* values, B* y,
                                                          int64_t increment) {
    await_previous_kernel();
    const int64_t first = block_index() * (threads * InFlight) + thread_index();
    // Clang keeps an array in scratch memory if it only ever sees its structs copied as bytes.
    const auto value_of = [&](int64_t entry) { return values[entry]; };
    int64_t positions[InFlight];
    B loaded[InFlight];
#pragma unroll
    for (int i = 0; i < InFlight; ++i) {
        // Past the end, reloading the last entry is cheaper than branching around the loads.
        const int64_t entry = at_most(entries - 1, first + i * threads);
        positions[i] = indices[entry];
        loaded[i] = value_of(entry);
    }
#pragma unroll
    for (int i = 0; i < InFlight; ++i) {
        if (first + i * threads < entries) y[positions[i] * increment] = loaded[i];
    }
}

template <class B, int InFlight>
void launch_entries(const Context& context, const ScatterCall& call) {
    const auto& [x, y] = call;
    launch(context, scatter_kernel<B, InFlight>, {ceil_div(x.entries, threads * InFlight), threads},
           x.entries, IndexArray(x.indices, x.indexing.index_type, x.indexing.base),
           static_cast<const B*>(x.values), static_cast<B*>(const_cast<void*>(y.data)),
           y.increment);
}

template <class T>
void launch_scatter(Context& context, const ScatterCall& call) {
    // Dense entries are bound by their loads. Entries that leave gaps in the sectors of `y` are
    // bound by their stores, which go faster the narrower the stretch of `y` that is in flight.
    const int64_t span_bytes =
        ((call.y.size - 1) * std::abs(call.y.increment) + 1) * int{sizeof(T)};
    const int dense_bytes = at_least(context.device.tuning().scatter_dense_bytes, int{sizeof(T)});
    // A `y` longer than the indices can reach says nothing of where the entries lie.
    const bool reaches_end = call.x.indexing.index_type == WAVEBLAS_I64 || call.y.size <= INT32_MAX;
    const bool spread = reaches_end && span_bytes / call.x.entries > dense_bytes + dense_bytes / 2;
    with_bits_of<T>(call.x.values, call.y.data, [&]<class B>() {
        spread ? launch_entries<B, 1>(context, call)
               : launch_entries<B, sizeof(B) < 4 ? 4 : 2>(context, call);
    });
}

}  // namespace

#include "generated/scatter_table.inc"

}  // namespace waveblas
