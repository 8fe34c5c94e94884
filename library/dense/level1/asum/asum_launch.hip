#include "dense/level1/asum/asum.hpp"
#include "device/fold.hpp"

namespace waveblas {
namespace {

template <class T, class Result>
struct Asum {
    using Sum = Real<T>;

    [[nodiscard]] __device__ Sum of(const WidePack<T>& x, PackSpan /*span*/) const {
        Sum sum = 0;
#pragma unroll
        for (int i = 0; i < pack_width<T>; ++i) sum += magnitude(x[i]);
        return sum;
    }

    __device__ void finish(Sum sum, void* results, int64_t member) const {
        static_cast<Result*>(results)[member] = narrow<Result>(sum);
    }
};

template <class T, class Result>
void launch_asum(Context& context, const AsumCall& call) {
    launch_fold<T>(context, call, Asum<T, Result>{});
}

}  // namespace

#include "generated/asum_table.inc"

}  // namespace waveblas
