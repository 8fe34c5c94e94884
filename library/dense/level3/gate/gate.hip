#include "dense/level3/gate/gate.hpp"
#include "device/coefficient.hpp"
#include "runtime/launch.hpp"

namespace waveblas {
namespace {

/// One thread sets `*gate` to 0 if alpha is zero, and else to 1.
template <class T>
__global__ void gate_kernel(ScalarArgument<T> alpha, Real<T>* gate) {
    await_previous_kernel();
    *gate = alpha.load().equals(0) ? 0 : 1;
}

}  // namespace

template <class T>
Scalar gated(const Context& context, Scratch& scratch, const Scalar& alpha, double factor) {
    if (!alpha.on_device()) return {.real = factor};
    Real<T>* const gate = scratch.take<Real<T>>(1);
    launch(context, gate_kernel<T>, {1, 1}, ScalarArgument<T>(alpha), gate);
    return {.real = factor,
            .value = gate,
            .type = sizeof(Real<T>) == sizeof(float) ? WAVEBLAS_F32 : WAVEBLAS_F64};
}

template Scalar gated<float>(const Context&, Scratch&, const Scalar&, double);
template Scalar gated<double>(const Context&, Scratch&, const Scalar&, double);
template Scalar gated<Complex<float>>(const Context&, Scratch&, const Scalar&, double);
template Scalar gated<Complex<double>>(const Context&, Scratch&, const Scalar&, double);

}  // namespace waveblas
