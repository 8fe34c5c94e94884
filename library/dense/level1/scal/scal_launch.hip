#include "api/views.hpp"
#include "dense/level1/scal/scal.hpp"
#include "device/coefficient.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

template <class T>
struct Scal {
    ScalarArgument<T> scalar;

    __device__ void operator()(const Slot<T>& x) const {
        const auto alpha = scalar.load();
        if (!alpha.equals(1)) x.store(narrow_pack<T>(alpha * widen_pack(x.load_output())));
    }
};

template <class T>
void launch_scal(Context& context, const ScalCall& call) {
    launch_elementwise<T>(context, Scal<T>{ScalarArgument<T>(call.alpha)}, as_column(call.x));
}

}  // namespace

#include "generated/scal_table.inc"

}  // namespace waveblas
