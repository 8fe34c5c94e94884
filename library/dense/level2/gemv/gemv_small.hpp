// gemv on small structured matrices: a thread owns an element of `y`.
#pragma once

#include "dense/level2/gemv/gemv_structured.hpp"

namespace waveblas {

constexpr int small_gemv_threads = 128;

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    small_gemv_threads,
    platform::except_on_hopper(2)) void gemv_small_kernel(StructuredProduct<T> argument) {
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(argument);
    const auto [member, i] = product.outputs_per_member.divide(grid_index());
    if (member >= product.members) return;
    T sum{};
    if (product.has_product()) {
        const T* const a = product.a.at(member, 0, 0);
        const T* const x = product.x.at(member, 0, 0);
        const auto [across, down] = product.terms_of(i);
#pragma unroll 4
        for (int64_t col = across.begin; col < across.end; ++col) {
            sum = multiply_add(product.across(a[product.stored.offset_of(i, col)], col == i),
                               product.factor(x, col), sum);
        }
#pragma unroll 4
        for (int64_t row = down.begin; row < down.end; ++row) {
            sum = multiply_add(product.down(a[product.stored.offset_of(row, i)]),
                               product.factor(x, row), sum);
        }
    }
    product.finish_with(member, i, sum);
}

}  // namespace waveblas
