#include "api/views.hpp"
#include "dense/level1/axpy/axpy.hpp"
#include "device/coefficient.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

template <class T>
struct Axpy {
    ScalarArgument<T> scalar;
    bool conjugate;

    __device__ void operator()(const Slot<T>& y, const DenseView<T>& x) const {
        const auto alpha = scalar.load();
        if (alpha.equals(0)) return;
        const Pack<T> added = y.load(x);
        const Pack<T> old = y.load_output();
        y.store(narrow_pack<T>(alpha * conjugate_pack_if(conjugate, widen_pack(added)) +
                               widen_pack(old)));
    }
};

template <class T>
void launch_axpy(Context& context, const AxpyCall& call) {
    const auto& [alpha, x, y] = call;
    launch_elementwise<T>(context, Axpy<T>{ScalarArgument<T>(alpha), is_conjugated(x)},
                          as_column(y), as_column(x));
}

}  // namespace

#include "generated/axpy_table.inc"

}  // namespace waveblas
