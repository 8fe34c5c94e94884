// What device/flags.hpp needs, on AMD GPUs. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include "platform/scope.hpp"

namespace waveblas::platform {

template <class Condition>
__device__ void wait_until(Condition condition) {
    while (!condition()) __builtin_amdgcn_s_sleep(1);
}

template <Scope Among>
constexpr int memory_scope =
    Among == Scope::block ? __HIP_MEMORY_SCOPE_WORKGROUP : __HIP_MEMORY_SCOPE_AGENT;

/// A volatile load would do, but clang makes a flat access of it.
template <Scope Among = Scope::device, class Word>
__device__ Word load_relaxed(const Word* flag) {
    return __hip_atomic_load(flag, __ATOMIC_RELAXED, memory_scope<Among>);
}

template <Scope Among = Scope::device, class Word>
__device__ void store_relaxed(Word* flag, Word value) {
    __hip_atomic_store(flag, value, __ATOMIC_RELAXED, memory_scope<Among>);
}

template <Scope Among, class Word>
__device__ Word load_acquire(const Word* flag) {
    return __hip_atomic_load(flag, __ATOMIC_ACQUIRE, memory_scope<Among>);
}

template <Scope Among, class Word>
__device__ void store_release(Word* flag, Word value) {
    __hip_atomic_store(flag, value, __ATOMIC_RELEASE, memory_scope<Among>);
}

template <Scope Among, class Word>
__device__ Word compare_and_swap(Word* flag, Word expected, Word desired) {
    __hip_atomic_compare_exchange_strong(flag, &expected, desired, __ATOMIC_ACQ_REL,
                                         __ATOMIC_ACQUIRE, memory_scope<Among>);
    return expected;
}

}  // namespace waveblas::platform
