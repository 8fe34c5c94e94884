#include "api/views.hpp"
#include "dense/level1/scal/scal.hpp"
#include "device/spaced_elements.hpp"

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

/// For a plain vector with gaps. More such kernels would lengthen a program's first call.
template <class T>
struct SpacedScal {
    static constexpr int places = pack_width<T> / 2;

    PlainForm::Factor<T> scalar;

    template <class Places, class View>
    __device__ void operator()(const Places& own, const View& x) const {
        const auto alpha = scalar.load();
        if (!alpha.equals(1)) own.store(x, alpha * own.load(x));
    }
};

template <class T>
void launch_scal(Context& context, const ScalCall& call) {
    const waveblas_matrix x = as_column(call.x);
    if constexpr (std::is_floating_point_v<T>) {
        if (x.row_stride != 1 && PlainForm::suits(call.alpha) && PlainForm::suits(x))
            return launch_spaced<T, PlainForm>(context,
                                               SpacedScal<T>{PlainForm::Factor<T>(call.alpha)}, x);
    }
    launch_elementwise<T>(context, Scal<T>{ScalarArgument<T>(call.alpha)}, x);
}

}  // namespace

#include "generated/scal_table.inc"

}  // namespace waveblas
