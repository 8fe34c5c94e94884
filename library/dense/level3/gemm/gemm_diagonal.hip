#include "dense/level3/gemm/gemm_structure.hpp"
#include "device/coefficient.hpp"
#include "device/elementwise.hpp"

namespace waveblas {
namespace {

template <class T>
struct RealDiagonal {
    ScalarArgument<T> alpha, beta;
    bool is_in_place;

    __device__ void operator()(const Slot<T>& diagonal) const {
        if (is_in_place && alpha.load().equals(0) && beta.load().equals(1)) return;
        const Pack<T> old = diagonal.load_output();
        diagonal.store(make_pack<pack_width<T>>([&](int i) { return T{old[i].real, 0}; }));
    }
};

template <class T>
void launch_real_diagonal(const Context& context, const GemmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    waveblas_matrix diagonal = block_of(d, 0, 0, d.rows, 1);
    diagonal.row_stride = d.row_stride + d.col_stride;
    launch_elementwise<T>(context,
                          RealDiagonal<T>{ScalarArgument<T>(alpha), ScalarArgument<T>(beta),
                                          is_output(c, d) && !is_conjugated(c)},
                          diagonal);
}

}  // namespace

void make_diagonal_real(const Context& context, const GemmCall& call) {
    if (call.d.type == WAVEBLAS_C32) return launch_real_diagonal<Complex<float>>(context, call);
    launch_real_diagonal<Complex<double>>(context, call);
}

}  // namespace waveblas
