#include "dense/dot/dot.hpp"
#include "device/fold.hpp"

namespace waveblas {
namespace {

template <class T, class Result>
struct Dot {
    using Sum = Compute<Result>;
    bool conjugate_x;
    bool conjugate_y;

    [[nodiscard]] __device__ Sum add(Sum sum, int64_t /*position*/, Compute<T> x,
                                     Compute<T> y) const {
        return multiply_add<Sum>(conjugate_if(conjugate_x, x), conjugate_if(conjugate_y, y), sum);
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
