#include "dense/level1/rot/rot.hpp"
#include "device/coefficient.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

template <class T>
struct Rot {
    using WritesInputs = void;

    ScalarArgument<T> cosine;
    ScalarArgument<T> sine;

    __device__ void operator()(const Slot<T>& y, const DenseView<T>& x) const {
        const auto c = cosine.load(), s = sine.load();
        const Coefficient<Compute<T>> opposite{-conjugate_if(true, s.value), s.is_real};
        const Pack<T> from_x = y.load(x);
        const Pack<T> from_y = y.load_output();
        y.store(narrow_pack<T>(c * widen_pack(from_y) + opposite * widen_pack(from_x)));
        y.store(x, narrow_pack<T>(c * widen_pack(from_x) + s * widen_pack(from_y)));
    }
};

template <class T>
void launch_rot(Context& context, const RotCall& call) {
    launch_elementwise<T>(context, Rot<T>{ScalarArgument<T>(call.c), ScalarArgument<T>(call.s)},
                          as_column(call.y), as_column(call.x));
}

}  // namespace

#include "generated/rot_table.inc"

}  // namespace waveblas
