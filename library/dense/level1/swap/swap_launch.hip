#include "api/views.hpp"
#include "dense/level1/swap/swap.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

template <class B>
struct Swap {
    using WritesInputs = void;

    __device__ void operator()(const Slot<B>& y, const DenseView<B>& x) const {
        const Pack<B> from_y = y.load_output();
        const Pack<B> from_x = y.load(x);
        y.store(from_x);
        y.store(x, from_y);
    }
};

template <class T>
void launch_swap(Context& context, const SwapCall& call) {
    using B = BitsOf<T>;
    launch_elementwise<B>(context, Swap<B>{}, as_column(call.y), as_column(call.x));
}

}  // namespace

#include "generated/swap_table.inc"

}  // namespace waveblas
