// What device/flags.hpp needs, on the CPU. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include "platform/scope.hpp"

namespace waveblas::platform {

template <class Condition>
void wait_until(Condition condition, hipHostSite site = hipHostSite()) {
    const auto holds = [](void* closure) -> bool { return (*static_cast<Condition*>(closure))(); };
    hipHostWaitUntil(holds, &condition, site);
}

template <Scope = Scope::device, class Word>
Word load_relaxed(const Word* flag) {
    return __atomic_load_n(flag, __ATOMIC_RELAXED);
}

template <Scope = Scope::device, class Word>
void store_relaxed(Word* flag, Word value) {
    __atomic_store_n(flag, value, __ATOMIC_RELAXED);
}

template <Scope, class Word>
Word load_acquire(const Word* flag) {
    return __atomic_load_n(flag, __ATOMIC_ACQUIRE);
}

template <Scope, class Word>
void store_release(Word* flag, Word value) {
    __atomic_store_n(flag, value, __ATOMIC_RELEASE);
}

template <Scope, class Word>
Word compare_and_swap(Word* flag, Word expected, Word desired) {
    __atomic_compare_exchange_n(flag, &expected, desired, false, __ATOMIC_ACQ_REL,
                                __ATOMIC_ACQUIRE);
    return expected;
}

}  // namespace waveblas::platform
