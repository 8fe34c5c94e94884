#include "api/views.hpp"
#include "dense/level1/copy/copy.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

template <class B>
struct Copy {
    __device__ void operator()(const Slot<B>& y, const DenseView<B>& x) const {
        y.store(y.load(x));
    }
};

template <class T>
void launch_copy(Context& context, const CopyCall& call) {
    using B = BitsOf<T>;
    launch_elementwise<B>(context, Copy<B>{}, as_column(call.y), as_column(call.x));
}

}  // namespace

#include "generated/copy_table.inc"

}  // namespace waveblas
