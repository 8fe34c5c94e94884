// Modified Givens rotations, after Lawson, Hanson, Kincaid and Krogh's appendix to the first BLAS.
#include <cmath>
#include <limits>

#include "dense/level1/rotm/rotm.hpp"
#include "dense/level1/rotmg/rotmg.hpp"
#include "device/memberwise.hpp"

namespace waveblas {
namespace {

/// A rotation with all four elements spelled out, and the row that it leaves.
template <class T>
struct ModifiedRotation {
    T flag = -1;
    T h11 = 0, h12 = 0, h21 = 0, h22 = 0;
    T d1 = 0, d2 = 0, x = 0;
};

/// All zeros if there is none.
template <class T>
__host__ __device__ ModifiedRotation<T> unscaled_rotation(T d1, T d2, T x, T y) {
    if (d1 < 0) return {};
    const T p1 = d1 * x, p2 = d2 * y;
    if (std::fabs(p1 * x) > std::fabs(p2 * y)) {
        const T h12 = p2 / p1, h21 = -y / x, growth = 1 - h12 * h21;
        if (growth <= 0) return {};
        return {0, 1, h12, h21, 1, d1 / growth, d2 / growth, x * growth};
    }
    if (p2 * y < 0) return {};
    const T h11 = p1 / p2, h22 = x / y, growth = 1 + h11 * h22;
    return {1, h11, 1, -1, h22, d2 / growth, d1 / growth, y * growth};
}

/// Brings a weight between 2^-24 and 2^24, and returns the factor that makes up for it in its row.
template <class T>
__host__ __device__ T rescale(T& weight) {
    constexpr T step = 4096, limit = step * step;
    T factor = 1;
    if (weight == 0 || std::fabs(weight) > std::numeric_limits<T>::max()) return factor;
    for (; std::fabs(weight) <= 1 / limit; factor /= step) weight *= limit;
    for (; std::fabs(weight) >= limit; factor *= step) weight /= limit;
    return factor;
}

template <class T>
struct Rotmg {
    int64_t increment;

    __host__ __device__ void operator()(T* d1, T* d2, T* x, const T* y, T* h) const {
        if (!(*d1 < 0) && *d2 * *y == 0) {
            h[rotm_flag] = -2;
            return;
        }
        ModifiedRotation<T> found = unscaled_rotation(*d1, *d2, *x, *y);
        const T first = rescale(found.d1), second = rescale(found.d2);
        if (first != 1 || second != 1) found.flag = -1;
        *d1 = found.d1;
        *d2 = found.d2;
        *x = first * found.x;
        h[rotm_flag] = found.flag;
        if (found.flag != 0) {
            h[rotm_h11 * increment] = first * found.h11;
            h[rotm_h22 * increment] = second * found.h22;
        }
        if (found.flag != 1) {
            h[rotm_h12 * increment] = first * found.h12;
            h[rotm_h21 * increment] = second * found.h21;
        }
    }
};

template <class T>
void launch_rotmg(Context& context, const RotmgCall& call) {
    const auto& [on_host, d1, d2, x, y, h] = call;
    for_each_member<T, T, T, T, T>(context, on_host, h.batch.count, Rotmg<T>{h.increment}, d1, d2,
                                   x, y, h);
}

}  // namespace

#include "generated/rotmg_table.inc"

}  // namespace waveblas
