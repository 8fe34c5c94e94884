// The CPU threads that help a launch. OpenMP's would hang in a child after fork.
#pragma once

#include <cstdint>
#include <functional>

namespace hip_host {

/// Calls `work` on this thread, and on any of the pool's that are free before that call returns: on
/// at most `threads` in all, and no more than OMP_NUM_THREADS or, without it, the cores. Returns
/// when every call has.
void run_on_threads(uint64_t threads, const std::function<void()>& work);

}  // namespace hip_host
