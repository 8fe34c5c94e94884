#include "bench/cache_flush.hpp"

#include <hip/hip_runtime_api.h>

#include "bench/device.hpp"

namespace waveblas::clients {

// A cache need not evict its oldest line, so it takes several times its size.
CacheFlush::CacheFlush() : zeros_(8 * cache_bytes()) {
    check_hip(hipMemset(zeros_.data(), 0, zeros_.size()), "clearing memory");
}

void CacheFlush::enqueue() const {
    launch_reading_kernel(zeros_.data(), zeros_.size());
}

}  // namespace waveblas::clients
