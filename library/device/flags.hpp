// Flags, through which wavefronts of one launch wait for each other. A flag is a uint32_t or a
// uint64_t, in shared or device memory.
//
// A GPU promises neither an order of blocks nor that all run at once. So wait only for work that
// has begun: in this block, or under an earlier ticket that blocks or wavefronts draw as they
// start. And never wait for a lane of the same wavefront, since AMD's lanes run in lockstep.
#pragma once

#include "device/numbers.hpp"
#include "runtime/launch.hpp"
#include "waits.hpp"

namespace waveblas {

/// `wait_until(condition)` calls `condition()` until it holds, and lets other wavefronts run
/// between the calls. On the host, a deadlock fails the launch and names the line of the wait.
using platform::wait_until;

/// The same value, worked out before a wait that follows. A compiler would put that off.
template <class T>
__device__ T settled(T value) {
    if constexpr (is_complex_v<T>) {
        return {settled(value.real), settled(value.imag)};
    } else {
        // In cold code nvcc would unroll no loop, and keep the words in memory.
        uint32_t words[2] = {};
        __builtin_memcpy(words, &value, sizeof value);
        words[0] = platform::settled(words[0]);
        if (sizeof value > sizeof *words) words[1] = platform::settled(words[1]);
        __builtin_memcpy(&value, words, sizeof value);
        return value;
    }
}

/// Sees a store from within its scope sooner or later, and orders nothing.
using platform::load_relaxed;

/// For a flag that is itself all that its readers want.
using platform::store_relaxed;

/// Lets the thread see the writes that came before the value's release.
template <Scope Among = Scope::device, class Word>
__device__ Word load_acquire(const Word* flag) {
    return platform::load_acquire<Among>(flag);
}

/// Comes after the thread's earlier writes. To cover other lanes' too, call wave_barrier() first.
template <Scope Among = Scope::device, class Word>
__device__ void store_release(Word* flag, std::type_identity_t<Word> value) {
    platform::store_release<Among>(flag, value);
}

/// Stores `desired` if the flag holds `expected`, and returns what it held. It acquires and, if it
/// stores, releases.
template <Scope Among = Scope::device, class Word>
__device__ Word compare_and_swap(Word* flag, std::type_identity_t<Word> expected,
                                 std::type_identity_t<Word> desired) {
    return platform::compare_and_swap<Among>(flag, expected, desired);
}

}  // namespace waveblas
