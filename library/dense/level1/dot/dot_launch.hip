#include "dense/level1/dot/dot.hpp"
#include "device/fold.hpp"

namespace waveblas {
namespace {

template <class T, class Result>
struct Dot {
    using Sum = Compute<Result>;
    bool conjugate_x;
    bool conjugate_y;

    [[nodiscard]] __device__ Sum of(const WidePack<T>& x, const WidePack<T>& y,
                                    PackSpan /*span*/) const {
        Sum sum{};
#pragma unroll
        for (int i = 0; i < pack_width<T>; ++i) {
            sum = multiply_add<Sum>(conjugate_if(conjugate_x, x[i]),
                                    conjugate_if(conjugate_y, y[i]), sum);
        }
        return sum;
    }

    __device__ void finish(Sum sum, void* results, int64_t member) const {
        static_cast<Result*>(results)[member] = narrow<Result>(sum);
    }
};

template <class T, class Result>
void launch_dot(Context& context, const DotCall& call) {
    launch_fold<T, 2>(context, call, Dot<T, Result>{is_conjugated(call.x), is_conjugated(call.y)});
}

}  // namespace

#include "generated/dot_table.inc"

}  // namespace waveblas
