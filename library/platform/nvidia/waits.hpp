// What device/flags.hpp needs, on NVIDIA GPUs. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>

#include "platform/scope.hpp"

namespace waveblas::platform {

template <class Condition>
__device__ void wait_until(Condition condition) {
    constexpr unsigned pause_ns = 32;  // About AMD's shortest sleep; not measured.
    while (!condition()) __nanosleep(pause_ns);
}

template <Scope Among = Scope::device, class Word>
__device__ Word load_relaxed(const Word* flag) {
    return *static_cast<const volatile Word*>(flag);
}

template <Scope Among = Scope::device, class Word>
__device__ void store_relaxed(Word* flag, Word value) {
    *static_cast<volatile Word*>(flag) = value;
}

template <Scope Among, class Word>
__device__ Word load_acquire(const Word* flag) = delete;
template <Scope Among, class Word>
__device__ void store_release(Word* flag, Word value) = delete;
template <Scope Among, class Word>
__device__ Word compare_and_swap(Word* flag, Word expected, Word desired) = delete;

// The text and the constraints of an asm statement must be literals.
#define WAVEBLAS_FLAG_ACCESSES(Among, scope, Word, bits, operand)                              \
    template <>                                                                                \
    __device__ inline Word load_acquire<Among>(const Word* flag) {                             \
        Word value;                                                                            \
        asm volatile("ld.acquire." scope ".b" bits " %0, [%1];"                                \
                     : "=" operand(value)                                                      \
                     : "l"(flag)                                                               \
                     : "memory");                                                              \
        return value;                                                                          \
    }                                                                                          \
    template <>                                                                                \
    __device__ inline void store_release<Among>(Word * flag, Word value) {                     \
        asm volatile("st.release." scope ".b" bits " [%0], %1;" ::"l"(flag), operand(value)    \
                     : "memory");                                                              \
    }                                                                                          \
    template <>                                                                                \
    __device__ inline Word compare_and_swap<Among>(Word * flag, Word expected, Word desired) { \
        Word held;                                                                             \
        asm volatile("atom.acq_rel." scope ".cas.b" bits " %0, [%1], %2, %3;"                  \
                     : "=" operand(held)                                                       \
                     : "l"(flag), operand(expected), operand(desired)                          \
                     : "memory");                                                              \
        return held;                                                                           \
    }

WAVEBLAS_FLAG_ACCESSES(Scope::block, "cta", uint32_t, "32", "r")
WAVEBLAS_FLAG_ACCESSES(Scope::block, "cta", uint64_t, "64", "l")
WAVEBLAS_FLAG_ACCESSES(Scope::device, "gpu", uint32_t, "32", "r")
WAVEBLAS_FLAG_ACCESSES(Scope::device, "gpu", uint64_t, "64", "l")

// A volatile access would bypass the processor's cache.
#define WAVEBLAS_BLOCK_ACCESSES(Word, bits, operand)                                               \
    template <>                                                                                    \
    __device__ inline Word load_relaxed<Scope::block>(const Word* flag) {                          \
        Word value;                                                                                \
        asm volatile("ld.relaxed.cta.b" bits " %0, [%1];"                                          \
                     : "=" operand(value)                                                          \
                     : "l"(flag)                                                                   \
                     : "memory");                                                                  \
        return value;                                                                              \
    }                                                                                              \
    template <>                                                                                    \
    __device__ inline void store_relaxed<Scope::block>(Word * flag, Word value) {                  \
        asm volatile("st.relaxed.cta.b" bits " [%0], %1;" ::"l"(flag), operand(value) : "memory"); \
    }

WAVEBLAS_BLOCK_ACCESSES(uint32_t, "32", "r")
WAVEBLAS_BLOCK_ACCESSES(uint64_t, "64", "l")

#undef WAVEBLAS_BLOCK_ACCESSES
#undef WAVEBLAS_FLAG_ACCESSES

}  // namespace waveblas::platform
