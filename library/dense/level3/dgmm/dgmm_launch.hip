#include "api/views.hpp"
#include "dense/level3/dgmm/dgmm.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

template <class T>
struct Dgmm {
    bool conjugate_x;
    bool conjugate_a;

    __device__ void operator()(const Slot<T>& c, const DenseView<T>& x,
                               const DenseView<T>& a) const {
        const Pack<T> scaled = c.load(a);
        const Pack<T> factors = c.load(x);
        c.store(narrow_pack<T>(conjugate_pack_if(conjugate_x, widen_pack(factors)) *
                               conjugate_pack_if(conjugate_a, widen_pack(scaled))));
    }
};

template <class T>
void launch_dgmm(Context& context, const DgmmCall& call) {
    const auto& [x, a, c] = call;
    launch_elementwise<T>(context, Dgmm<T>{is_conjugated(x), is_conjugated(a)}, c,
                          repeated(x, c.cols), a);
}

}  // namespace

#include "generated/dgmm_table.inc"

}  // namespace waveblas
