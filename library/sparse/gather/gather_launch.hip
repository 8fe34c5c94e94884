#include "sparse/common/entrywise.hpp"
#include "sparse/gather/gather.hpp"

namespace waveblas {
namespace {

struct Gather {
    bool zeroes;

    template <class Group>
    __device__ void operator()(const Group& group) const {
        group.store_x(group.load_y());
        if (zeroes) group.store_y({});
    }
};

template <class T>
void launch_gather(Context& context, const GatherCall& call) {
    with_bits_of<T>(call.y.data, call.x.values, [&]<class B>() {
        launch_entrywise<B, gathering_group<B>>(context, Gather{call.zeroes}, call);
    });
}

}  // namespace

#include "generated/gather_table.inc"

}  // namespace waveblas
