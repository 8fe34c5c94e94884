// Switching between stacks. A fiber has no owner and no end: it is simply never resumed.
#pragma once

#include <cstddef>
#include <span>

namespace hip_host {

/// A suspended fiber, which may be resumed once.
using Fiber = void*;

/// A fiber that will call `entry`, which must switch away in place of returning.
Fiber make_fiber(std::span<std::byte> stack, void (*entry)());

/// Suspends the caller in `from`, and resumes `to`, whose own call of this returns `message`.
///
/// It is fastest as a tail call. The resumed fiber is seldom where the suspended one is, so each
/// return that it still has to make is mispredicted.
extern "C" const void* switch_fiber(Fiber& from, Fiber to, const void* message) noexcept;

}  // namespace hip_host
