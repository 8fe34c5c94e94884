#include "dense/level1/rotm/rotm.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

template <class T>
struct Rotm {
    using WritesInputs = void;

    T from_host[rotm_elements];
    int64_t increment;

    /// `device` has the member's rotation in every place, or null data.
    __device__ void operator()(const Slot<T>& y, const DenseView<T>& x,
                               const DenseView<T>& device) const {
        const auto h = [&](RotmElement i) {
            return device.data != nullptr ? device.at(y.member, 0, 0)[i * increment] : from_host[i];
        };
        const T flag = h(rotm_flag);
        if (flag == -2) return;
        const bool has_diagonal = flag != 0, has_others = flag <= 0;
        const T h11 = has_diagonal ? h(rotm_h11) : 1, h12 = has_others ? h(rotm_h12) : 1;
        const T h21 = has_others ? h(rotm_h21) : -1, h22 = has_diagonal ? h(rotm_h22) : 1;

        const Pack<T> from_x = y.load(x);
        const Pack<T> from_y = y.load_output();
        const auto combined = [&](T first, T second) {
            return make_pack<pack_width<T>>(
                [&](int i) { return multiply_add(first, from_x[i], second * from_y[i]); });
        };
        y.store(combined(h21, h22));
        y.store(x, combined(h11, h12));
    }
};

template <class T>
void launch_rotm(Context& context, const RotmCall& call) {
    Rotm<T> rotation{{}, call.h.increment};
    waveblas_vector everywhere = call.h;
    everywhere.size = call.y.size;
    everywhere.increment = 0;
    if (call.h_is_on_host) {
        for (int i = 0; i < rotm_elements; ++i)
            rotation.from_host[i] = static_cast<const T*>(call.h.data)[i * call.h.increment];
        everywhere.data = nullptr;
    }
    launch_elementwise<T>(context, rotation, as_column(call.y), as_column(call.x),
                          as_column(everywhere));
}

}  // namespace

#include "generated/rotm_table.inc"

}  // namespace waveblas
