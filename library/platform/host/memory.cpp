#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "runtime.hpp"

using namespace hip_host;

namespace {

constexpr size_t alignment = 256;
// Pages beyond this stay untouched, so that a huge, sparsely used buffer costs nothing.
constexpr size_t poisoned_bytes = size_t{4} << 20;

void poison_front(void* memory, size_t bytes) {
    std::memset(memory, poison, std::min(bytes, poisoned_bytes));
}

}  // namespace

hipError_t hipMemGetInfo(size_t* available, size_t* total) {
    *total = physical_memory();
    *available = *total / 2;  // The other half is the host's.
    return hipSuccess;
}

hipError_t hipMalloc(void** memory, size_t bytes) {
    *memory = nullptr;
    if (bytes == 0) return hipSuccess;
    if (bytes > physical_memory() || posix_memalign(memory, alignment, bytes) != 0) {
        return fail(hipErrorOutOfMemory, "out of memory");
    }
    poison_front(*memory, bytes);
    return hipSuccess;
}

hipError_t hipFree(void* memory) {
    std::free(memory);
    return hipSuccess;
}

hipError_t hipMallocAsync(void** memory, size_t bytes, hipStream_t stream) {
    if (const auto error = hipMalloc(memory, bytes)) return error;
    if (bytes == 0 || !is_capturing(stream)) return hipSuccess;
    // The graph owns the memory, and finds nothing of its last run there.
    return submit(stream, [owned = std::shared_ptr<void>(*memory, hipFree), bytes] {
        poison_front(owned.get(), bytes);
        return hipSuccess;
    });
}

hipError_t hipFreeAsync(void* memory, hipStream_t stream) {
    return is_capturing(stream) ? hipSuccess : hipFree(memory);
}

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind /*kind*/) {
    if (bytes > 0) std::memmove(to, from, bytes);
    return hipSuccess;
}

hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
    return submit(stream, [=] { return hipMemcpy(to, from, bytes, kind); });
}

hipError_t hipMemset(void* to, int byte, size_t bytes) {
    if (bytes > 0) std::memset(to, byte, bytes);
    return hipSuccess;
}

hipError_t hipMemsetAsync(void* to, int byte, size_t bytes, hipStream_t stream) {
    return submit(stream, [=] { return hipMemset(to, byte, bytes); });
}
