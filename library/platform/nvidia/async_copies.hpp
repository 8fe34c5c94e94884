// cp.async: copies from device to shared memory that pass through no register. Before sm_80 they
// are done at once. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>
#include <type_traits>

namespace waveblas::platform {

#if __CUDA_ARCH__ >= 800
constexpr bool has_async_copies = true;
#else
constexpr bool has_async_copies = false;
#endif

/// Starts to copy an aligned word of 4 or 8 bytes or, unless it `is_valid`, to write zeros.
template <int Bytes>
__device__ void copy_async(void* to, const void* from, bool is_valid) {
#if __CUDA_ARCH__ >= 800
    const auto address = static_cast<uint32_t>(__cvta_generic_to_shared(to));
    asm volatile(
        "{ .reg .pred zero; setp.eq.b32 zero, %2, 0; cp.async.ca.shared.global [%0], [%1], %3, "
        "zero; }" ::"r"(address),
        "l"(from), "r"(is_valid ? 1 : 0), "n"(Bytes)
        : "memory");
#else
    using Word = std::conditional_t<Bytes == 4, uint32_t, uint64_t>;
    *static_cast<Word*>(to) = is_valid ? *static_cast<const Word*>(from) : 0;
#endif
}

/// The same for a pack, which passes through the processor's own cache only if it is `cached`. This
/// does nothing unless `enabled`, and never branches.
__device__ inline void copy_pack_async(bool enabled, [[maybe_unused]] bool cached, void* to,
                                       const void* from, bool is_valid) {
#if __CUDA_ARCH__ >= 800
    const auto address = static_cast<uint32_t>(__cvta_generic_to_shared(to));
    asm volatile(
        "{ .reg .pred near, far, zero;"
        " setp.ne.b32 near, %2, 0; setp.ne.b32 far, %3, 0; setp.eq.b32 zero, %4, 0;"
        " @near cp.async.ca.shared.global [%0], [%1], 16, zero;"
        " @far cp.async.cg.shared.global.L2::256B [%0], [%1], 16, zero; }" ::"r"(address),
        "l"(from), "r"(enabled && cached ? 1 : 0), "r"(enabled && !cached ? 1 : 0),
        "r"(is_valid ? 1 : 0)
        : "memory");
#else
    if (enabled)
        *static_cast<uint4*>(to) = is_valid ? __ldg(static_cast<const uint4*>(from)) : uint4{};
#endif
}

/// Makes a group of the thread's copies since the last one.
__device__ inline void commit_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

/// Waits until at most the thread's latest `pending` groups, or three, are under way.
__device__ inline void await_copies([[maybe_unused]] int pending) {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group 3;" ::: "memory");
    if (pending < 3) asm volatile("cp.async.wait_group 2;" ::: "memory");
    if (pending < 2) asm volatile("cp.async.wait_group 1;" ::: "memory");
    if (pending < 1) asm volatile("cp.async.wait_group 0;" ::: "memory");
#endif
}

}  // namespace waveblas::platform
