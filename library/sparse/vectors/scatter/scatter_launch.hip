#include "sparse/primitives/entrywise.hpp"
#include "sparse/vectors/scatter/scatter.hpp"
#include "sparse/vectors/scatter/scatter_tuning.hpp"

namespace waveblas {
namespace {

struct Scatter {
    template <class Group>
    __device__ void operator()(const Group& group) const {
        group.store_y(group.load_x());
    }
};

/// Values that are stored in halves can tear, where an index repeats. So each entry whose first
/// half is in `y` stores again; any of those is then there whole.
struct RepairTornStores {
    template <class B>
    __device__ void operator()(const EntryGroup<B, 1>& group) const {
        const auto x = group.load_x();
        if (group.load_y()[0].low == x[0].low) group.store_y(x);
    }
};

template <class T>
void launch_scatter(Context& context, const ScatterCall& call) {
    // Dense entries are bound by their loads. Entries that leave gaps in the sectors of `y` are
    // bound by their stores, which go faster the narrower the range of `y` that is in flight.
    const int64_t span_bytes =
        ((call.y.size - 1) * std::abs(call.y.increment) + 1) * int{sizeof(T)};
    const int dense_bytes = at_least(scatter_tuning.on(context.device).dense_bytes, int{sizeof(T)});
    // A `y` longer than the indices can reach says nothing of where the entries lie.
    const bool reaches_end = call.x.indexing.index_type == WAVEBLAS_I64 || call.y.size <= INT32_MAX;
    const bool spread = reaches_end && span_bytes / call.x.entries > dense_bytes + dense_bytes / 2;
    with_bits_of<T>(call.x.values, call.y.data, [&]<class B>() {
        spread ? launch_entrywise<B, 1>(context, Scatter{}, call)
               : launch_entrywise<B, sizeof(B) < 4 ? 4 : 2>(context, Scatter{}, call);
        if constexpr (alignof(B) < sizeof(B))
            launch_entrywise<B, 1>(context, RepairTornStores{}, call);
    });
}

}  // namespace

#include "generated/scatter_table.inc"

}  // namespace waveblas
