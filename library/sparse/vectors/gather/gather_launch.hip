#include "sparse/primitives/entrywise.hpp"
#include "sparse/vectors/gather/gather.hpp"

namespace waveblas {
namespace {

struct Gather {
    bool zeroes;  ///< Only for a single block.

    template <class Group>
    __device__ void operator()(const Group& group) const {
        group.store_x(group.load_y());
        if (!zeroes) return;
        __syncthreads();
        group.store_y({});
    }
};

struct Zero {
    template <class Group>
    __device__ void operator()(const Group& group) const {
        group.store_y({});
    }
};

/// An index may repeat, so no element becomes zero until every entry has been read.
template <class T>
void launch_gather(Context& context, const GatherCall& call) {
    with_bits_of<T>(call.y.data, call.x.values, [&]<class B>() {
        constexpr int group = gathering_group<B>;
        const bool one_block = call.x.entries <= EntryGroup<B, group>::tile_entries;
        launch_entrywise<B, group>(context, Gather{call.zeroes && one_block}, call);
        if (call.zeroes && !one_block) launch_entrywise<B, group>(context, Zero{}, call);
    });
}

}  // namespace

#include "generated/gather_table.inc"

}  // namespace waveblas
