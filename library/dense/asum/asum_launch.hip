#include "dense/asum/asum.hpp"
#include "device/fold.hpp"

namespace waveblas {
namespace {

template <class T, class Result>
struct Asum {
    using Sum = Real<T>;

    [[nodiscard]] __device__ Sum add(Sum sum, int64_t /*position*/, Compute<T> x) const {
        return sum + magnitude(x);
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
