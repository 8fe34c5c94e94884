// AMD's matrix cores. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include "platform/matrix_instructions.hpp"

namespace waveblas {

/// Gives `issue` the fragments as the vectors that clang's builtins take, whose parts are
/// `Input`s and sums.
template <class Instruction, class Input>
struct BuiltinMatrixCore {
    using A = typename Instruction::A;
    using B = typename Instruction::B;
    using C = typename Instruction::C;

    template <class T, size_t Bytes>
    using Vector [[gnu::vector_size(Bytes)]] = T;
    using Inputs = std::conditional_t<sizeof(A) == sizeof(Input), Input, Vector<Input, sizeof(A)>>;
    using Sums = Vector<typename C::Element, sizeof(C)>;

    __device__ static void multiply_add(const A& a, const B& b, C& c) {
        const Sums sums = MatrixCore<Instruction>::issue(__builtin_bit_cast(Inputs, a),
                                                         __builtin_bit_cast(Inputs, b),
                                                         __builtin_bit_cast(Sums, c));
        c = __builtin_bit_cast(C, sums);
    }
};

// The zeros turn off MFMA's broadcasts among lanes.
#if defined(__gfx90a__) || defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || \
    defined(__gfx950__)

template <>
struct MatrixCore<Mfma16x16<double, 4>> : BuiltinMatrixCore<Mfma16x16<double, 4>, double> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        return __builtin_amdgcn_mfma_f64_16x16x4f64(a, b, c, 0, 0, 0);
    }
};

template <>
struct MatrixCore<Mfma16x16<float, 4>> : BuiltinMatrixCore<Mfma16x16<float, 4>, float> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        return __builtin_amdgcn_mfma_f32_16x16x4f32(a, b, c, 0, 0, 0);
    }
};

template <>
struct MatrixCore<Mfma16x16<Half, 16>> : BuiltinMatrixCore<Mfma16x16<Half, 16>, _Float16> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        return __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0);
    }
};

template <>
struct MatrixCore<Mfma16x16<BFloat16, 16>> : BuiltinMatrixCore<Mfma16x16<BFloat16, 16>, short> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(a, b, c, 0, 0, 0);
    }
};

#ifdef __gfx90a__
template <>
struct MatrixCore<Mfma16x16<int8_t, 16>> : BuiltinMatrixCore<Mfma16x16<int8_t, 16>, int> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        return __builtin_amdgcn_mfma_i32_16x16x16i8(a, b, c, 0, 0, 0);
    }
};
#else
template <>
struct MatrixCore<Mfma16x16<int8_t, 32>> : BuiltinMatrixCore<Mfma16x16<int8_t, 32>, long> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        return __builtin_amdgcn_mfma_i32_16x16x32_i8(a, b, c, 0, 0, 0);
    }
};
#endif

#elif defined(__GFX11__)

template <>
struct MatrixCore<Wmma16x16x16<Half>> : BuiltinMatrixCore<Wmma16x16x16<Half>, _Float16> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c);
    }
};

template <>
struct MatrixCore<Wmma16x16x16<BFloat16>> : BuiltinMatrixCore<Wmma16x16x16<BFloat16>, short> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(a, b, c);
    }
};

template <>
struct MatrixCore<Wmma16x16x16<int8_t>> : BuiltinMatrixCore<Wmma16x16x16<int8_t>, int> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        constexpr bool is_signed = true;
        constexpr bool saturates = false;
        return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(is_signed, a, is_signed, b, c, saturates);
    }
};

#elif defined(__GFX12__)

template <>
struct MatrixCore<SplitWmma16x16x16<Half>> : BuiltinMatrixCore<SplitWmma16x16x16<Half>, _Float16> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c);
    }
};

template <>
struct MatrixCore<SplitWmma16x16x16<BFloat16>>
    : BuiltinMatrixCore<SplitWmma16x16x16<BFloat16>, short> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(a, b, c);
    }
};

template <>
struct MatrixCore<SplitWmma16x16x16<int8_t>> : BuiltinMatrixCore<SplitWmma16x16x16<int8_t>, int> {
    __device__ static Sums issue(Inputs a, Inputs b, Sums c) {
        constexpr bool is_signed = true;
        constexpr bool saturates = false;
        return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(is_signed, a, is_signed, b, c,
                                                                saturates);
    }
};

#endif

namespace platform {

/// Whether some device of this platform has mma.sync.
constexpr bool has_mma = false;

/// Only mma.sync reads its operands so.
template <int Count, bool Transposed>
__device__ MatrixWords<Count> load_matrices(const void* row);

/// gfx90a's f16 and bf16 instructions flush subnormals, so those types take the f32 one there.
#ifdef __gfx90a__
constexpr bool flushes_narrow_floats = true;
#else
constexpr bool flushes_narrow_floats = false;
#endif

template <class T, class Body>
__device__ void with_fastest_instruction(Body body) {
    using Input = std::conditional_t<sizeof(T) == 2 && flushes_narrow_floats, float, T>;
    if constexpr (sizeof(Input) >= sizeof(float)) {
        body(first_targeted<Mfma16x16<Input, 4>, FmaFor<T>>());
    } else {
        body(first_targeted<Mfma16x16<T, 32>, Mfma16x16<T, 16>, Wmma16x16x16<T>,
                            SplitWmma16x16x16<T>, FmaFor<T>>());
    }
}

}  // namespace platform
}  // namespace waveblas
