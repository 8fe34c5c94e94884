#include "api/views.hpp"
#include "dense/level3/dgmm/dgmm.hpp"
#include "device/spaced_elements.hpp"

namespace waveblas {
namespace {

template <class T>
struct Dgmm {
    static constexpr int places = sizeof(T) <= 4 ? 8 : pack_width<T>;

    bool conjugate_x;
    bool conjugate_a;

    template <class Places, class View>
    __device__ void operator()(const Places& own, const View& c, const View& x,
                               const View& a) const {
        const auto scaled = own.load(a);
        const auto factors = own.load(x);
        own.store(c, narrow_pack<T>(conjugate_pack_if(conjugate_x, widen_pack(factors)) *
                                    conjugate_pack_if(conjugate_a, widen_pack(scaled))));
    }
};

template <class T>
void launch_dgmm(Context& context, const DgmmCall& call) {
    const Dgmm<T> scale{is_conjugated(call.x), is_conjugated(call.a)};
    with_form<T>(
        [&]<class Form>() {
            launch_spaced<T, Form>(context, scale, call.c, repeated(call.x, call.c.cols), call.a);
        },
        call.x, call.a, call.c);
}

}  // namespace

#include "generated/dgmm_table.inc"

}  // namespace waveblas
