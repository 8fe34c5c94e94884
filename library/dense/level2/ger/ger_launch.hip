#include "api/views.hpp"
#include "dense/level2/ger/ger.hpp"
#include "device/coefficient.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

template <class T>
struct Ger {
    ScalarArgument<T> scalar;
    bool conjugate_x;
    bool conjugate_y;

    __device__ void operator()(const Slot<T>& a, const DenseView<T>& x,
                               const DenseView<T>& y) const {
        const auto alpha = scalar.load();
        if (alpha.equals(0)) return;
        const Pack<T> old = a.load_output();
        const Pack<T> left = a.load(x);
        const Pack<T> right = a.load(y);
        const auto product = conjugate_pack_if(conjugate_x, widen_pack(left)) *
                             (alpha * conjugate_pack_if(conjugate_y, widen_pack(right)));
        a.store(narrow_pack<T>(product + widen_pack(old)));
    }
};

template <class T>
void launch_ger(Context& context, const GerCall& call) {
    const auto& [alpha, x, y, a] = call;
    launch_elementwise<T>(context,
                          Ger<T>{ScalarArgument<T>(alpha), is_conjugated(x), is_conjugated(y)}, a,
                          repeated(x, a.cols), waveblas_transposed(repeated(y, a.rows)));
}

}  // namespace

#include "generated/ger_table.inc"

}  // namespace waveblas
