#include "core/views.hpp"
#include "dense/scal/scal.hpp"
#include "device/coefficient.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

/// `x = alpha * x`. A thread owns one slot.
template <class T>
__global__ __launch_bounds__(elementwise_threads) void scal_kernel(Sweep<T> sweep,
                                                                   ScalarArgument<T> scalar,
                                                                   DenseView<T> x) {
    await_previous_kernel();
    const auto alpha = scalar.load();
    if (!sweep.has_slot() || alpha.equals(1)) return;
    const Slot<T> slot = sweep.slot(sweep.place(), x);
    slot.store(narrow_pack<T>(alpha * widen_pack(slot.load_output())));
}

template <class T>
void launch_scal(Context& context, const ScalCall& call) {
    waveblas_matrix x = as_column(call.x);
    lengthen_columns({&x});
    const Sweep<T> sweep(x);
    launch(context, scal_kernel<T>, sweep.grid(), sweep, ScalarArgument<T>(call.alpha),
           DenseView<T>(x));
}

}  // namespace

#include "generated/scal_table.inc"

}  // namespace waveblas
