#include "device/matrix_product.hpp"
#include "kernels.hpp"
#include "run.hpp"

namespace waveblas::device_tests {
namespace {

/// Two steps along k, so that the second adds to the results of the first.
constexpr int steps = 2;
constexpr int waves = 2;

template <class T>
__device__ T element_of(int value) {
    if constexpr (std::is_same_v<T, Half>) {
        return {platform::narrow_f16(static_cast<float>(value))};
    } else if constexpr (std::is_same_v<T, BFloat16>) {
        return {platform::narrow_bf16(static_cast<float>(value))};
    } else {
        return static_cast<T>(value);
    }
}

/// Each wavefront adds the product of its own rows of `a` and all of `b` to its rows of `c`. All
/// three are row-major, and hold integers that every type can hold and add up exactly.
template <class Instruction>
__global__ void multiply_kernel(const int* a, const int* b, int* c, int* has_instruction) {
    if constexpr (targets_instruction<Instruction>) {
        using A = typename Instruction::A;
        using B = typename Instruction::B;
        using C = typename Instruction::C;
        constexpr int m = Instruction::m, n = Instruction::n, k = Instruction::k;
        const int top = thread_index() / C::lanes * m;
        auto sums = load_fragment<C>([&](int row, int col) { return c[(top + row) * n + col]; });
        for (int first = 0; first < steps * k; first += k) {
            const auto left = load_fragment<A>([&](int row, int col) {
                return element_of<typename A::Element>(a[(top + row) * steps * k + first + col]);
            });
            const auto right = load_fragment<B>([&](int row, int col) {
                return element_of<typename B::Element>(b[(first + row) * n + col]);
            });
            wave_multiply_add<Instruction>(left, right, sums);
        }
        for_each_item(sums, [&](auto sum, int row, int col) {
            c[(top + row) * n + col] = static_cast<int>(sum);
        });
        *has_instruction = 1;
    }
}

template <class Instruction>
std::string multiply(const int* a, const int* b, int* c, int* has_instruction) {
    return run(multiply_kernel<Instruction>, {1, waves * Instruction::C::lanes}, a, b, c,
               has_instruction);
}

template <class Instruction>
TileProduct product_by(const char* name) {
    return {name,           Instruction::host_profile, waves * Instruction::m,
            Instruction::n, steps * Instruction::k,    multiply<Instruction>};
}

}  // namespace

std::vector<TileProduct> tile_products() {
    return {
        product_by<Mma16x8<double>>("mma_f64"),
        product_by<Mma16x8<Half>>("mma_f16"),
        product_by<Mma16x8<BFloat16>>("mma_bf16"),
        product_by<Mma16x8<int8_t>>("mma_i8"),
        product_by<Mfma16x16<double, 4>>("mfma_f64"),
        product_by<Mfma16x16<float, 4>>("mfma_f32"),
        product_by<Mfma16x16<Half, 16>>("mfma_f16"),
        product_by<Mfma16x16<BFloat16, 16>>("mfma_bf16"),
        product_by<Mfma16x16<int8_t, 16>>("mfma_i8_k16"),
        product_by<Mfma16x16<int8_t, 32>>("mfma_i8_k32"),
        product_by<Wmma16x16x16<Half>>("wmma_f16"),
        product_by<Wmma16x16x16<BFloat16>>("wmma_bf16"),
        product_by<Wmma16x16x16<int8_t>>("wmma_i8"),
        product_by<SplitWmma16x16x16<Half>>("split_wmma_f16"),
        product_by<SplitWmma16x16x16<BFloat16>>("split_wmma_bf16"),
        product_by<SplitWmma16x16x16<int8_t>>("split_wmma_i8"),
    };
}

}  // namespace waveblas::device_tests
