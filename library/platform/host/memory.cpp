// Allocation. Every kind of memory comes from the heap, where sanitizers can watch it.
#include <hip/target/ownership.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "allocations.hpp"
#include "runtime.hpp"

using namespace hip_host;

namespace {

// Pages beyond this stay untouched, so that a huge, sparsely used buffer costs nothing.
constexpr size_t poisoned_bytes = size_t{4} << 20;

thread_local int64_t grants_left = 0;
thread_local int64_t refusals_left = 0;

bool is_turn_to_refuse() {
    if (refusals_left == 0 || grants_left-- > 0) return false;
    --refusals_left;
    return true;
}

void poison_front(void* memory, size_t bytes) {
    std::memset(memory, poison, std::min(bytes, poisoned_bytes));
}

hipError_t out_of_memory() {
    return fail(hipErrorOutOfMemory, "out of memory");
}

hipError_t allocate(void** memory, size_t bytes, Memory kind) {
    if (const auto error = answer(memory, nullptr)) return error;
    if (bytes == 0) return hipSuccess;
    if (kind == Memory::device && is_turn_to_refuse()) return out_of_memory();
    if (bytes > physical_memory() || posix_memalign(memory, alignment, bytes) != 0) {
        return out_of_memory();
    }
    poison_front(*memory, bytes);
    record(*memory, bytes, kind);
    return hipSuccess;
}

bool release(void* memory, Memory kind) {
    if (memory != nullptr && !forget(memory, kind)) return false;
    std::free(memory);
    return true;
}

hipError_t check_managed(const void* memory, size_t bytes) {
    const auto allocation = allocation_at(memory);
    if (allocation && allocation->kind == Memory::managed &&
        bytes <= allocation->room_after(memory)) {
        return hipSuccess;
    }
    return fail(hipErrorInvalidValue, "the range is not within one managed allocation");
}

hipError_t check_location(int device) {
    return device == hipCpuDeviceId ? hipSuccess : check_device(device);
}

hipMemoryType type_at(const void* address) {
    const auto allocation = allocation_at(address);
    if (!allocation) return hipMemoryTypeUnregistered;
    if (allocation->kind == Memory::device) return hipMemoryTypeDevice;
    return allocation->kind == Memory::managed ? hipMemoryTypeManaged : hipMemoryTypeHost;
}

}  // namespace

int64_t hipHostRefuseAllocations(int64_t granted, int64_t refused) {
    grants_left = granted;
    return std::exchange(refusals_left, refused);
}

size_t hipHostCountResources() {
    return count_allocations() + count_events();
}

uint64_t hipHostAllocationId(const void* memory) {
    const auto allocation = allocation_at(memory);
    return allocation ? allocation->id : 0;
}

hipError_t hipMemGetInfo(size_t* available, size_t* total) {
    const size_t share = physical_memory() / 2;  // The other half is the host's.
    if (available != nullptr) *available = share - std::min(share, allocated_bytes());
    if (total != nullptr) *total = physical_memory();
    return hipSuccess;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* memory) {
    const hipMemoryType type = type_at(memory);
    const bool known = type != hipMemoryTypeUnregistered;
    void* address = const_cast<void*>(memory);
    return answer(attributes, {.type = type,
                               .device = known ? 0 : hipInvalidDeviceId,
                               .devicePointer = known ? address : nullptr,
                               .hostPointer = type == hipMemoryTypeDevice ? nullptr : address,
                               .isManaged = type == hipMemoryTypeManaged ? 1 : 0});
}

hipError_t hipMalloc(void** memory, size_t bytes) {
    if (const auto error = check_capture_mode()) return error;
    return allocate(memory, bytes, Memory::device);
}

hipError_t hipMallocPitch(void** memory, size_t* pitch, size_t width, size_t height) {
    if (const auto error = answer(pitch, (width + alignment - 1) / alignment * alignment)) {
        return error;
    }
    const size_t widest = physical_memory() / std::max<size_t>(height, 1);
    if (std::max(width, *pitch) > widest) return out_of_memory();
    return hipMalloc(memory, *pitch * height);
}

hipError_t hipFree(void* memory) {
    if (const auto error = check_capture_mode()) return error;
    if (release(memory, Memory::device) || release(memory, Memory::managed)) return hipSuccess;
    return fail(hipErrorInvalidValue, "the pointer is not the start of a live device allocation");
}

hipError_t hipMallocAsync(void** memory, size_t bytes, hipStream_t stream) {
    hipStreamCaptureStatus capture{};
    if (const auto error = hipStreamIsCapturing(stream, &capture)) return error;
    if (capture == hipStreamCaptureStatusNone) return hipMalloc(memory, bytes);
    if (const auto error = allocate(memory, bytes, Memory::device)) return error;
    if (bytes == 0) return hipSuccess;
    // The graph owns the memory, and finds nothing of its last run there.
    const std::shared_ptr<void> owned(*memory, [](void* block) { release(block, Memory::device); });
    return submit(stream, [owned, bytes] {
        poison_front(owned.get(), bytes);
        return hipSuccess;
    });
}

hipError_t hipFreeAsync(void* memory, hipStream_t stream) {
    hipStreamCaptureStatus capture{};
    if (const auto error = hipStreamIsCapturing(stream, &capture)) return error;
    return capture == hipStreamCaptureStatusNone ? hipFree(memory) : hipSuccess;
}

hipError_t hipMallocManaged(void** memory, size_t bytes, unsigned flags) {
    if (flags != hipMemAttachGlobal && flags != hipMemAttachHost) {
        return fail(hipErrorInvalidValue, "expected hipMemAttachGlobal or hipMemAttachHost");
    }
    return allocate(memory, bytes, Memory::managed);
}

// There is one memory, so managed data is always where it is wanted.
hipError_t hipMemPrefetchAsync(const void* memory, size_t bytes, int device, hipStream_t stream) {
    if (const auto error = check_location(device)) return error;
    if (const auto error = check_managed(memory, bytes)) return error;
    return submit(stream, [] { return hipSuccess; });
}

hipError_t hipMemAdvise(const void* memory, size_t bytes, hipMemoryAdvise advice, int device) {
    if (advice < hipMemAdviseSetReadMostly || advice > hipMemAdviseUnsetAccessedBy) {
        return fail(hipErrorInvalidValue, "unknown advice");
    }
    if (advice == hipMemAdviseSetPreferredLocation || advice >= hipMemAdviseSetAccessedBy) {
        if (const auto error = check_location(device)) return error;
    }
    return check_managed(memory, bytes);
}

hipError_t hipHostMalloc(void** memory, size_t bytes, unsigned flags) {
    constexpr unsigned known = hipHostMallocPortable | hipHostMallocMapped |
                               hipHostMallocWriteCombined | hipHostMallocNumaUser |
                               hipHostMallocCoherent | hipHostMallocNonCoherent;
    if (const auto error = check_flags(flags, known)) return error;
    return allocate(memory, bytes, Memory::pinned);
}

hipError_t hipHostFree(void* memory) {
    if (release(memory, Memory::pinned)) return hipSuccess;
    return fail(hipErrorInvalidValue, "the pointer is not the start of a live pinned allocation");
}

hipError_t hipHostRegister(void* memory, size_t bytes, unsigned flags) {
    if (const auto error = check_flags(flags, hipHostRegisterPortable | hipHostRegisterMapped))
        return error;
    if (memory == nullptr || bytes == 0 || bytes > physical_memory()) {
        return fail(hipErrorInvalidValue, "the range is null, empty or larger than memory");
    }
    if (record(memory, bytes, Memory::registered)) return hipSuccess;
    return fail(hipErrorHostMemoryAlreadyRegistered, "the runtime already knows part of the range");
}

hipError_t hipHostUnregister(void* memory) {
    if (forget(memory, Memory::registered)) return hipSuccess;
    return fail(hipErrorHostMemoryNotRegistered, "no registered range starts at the pointer");
}

hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
    if (const auto error = check_flags(flags, 0)) return error;
    if (type_at(on_host) != hipMemoryTypeHost) {
        return fail(hipErrorInvalidValue, "the memory is neither pinned nor registered");
    }
    return answer(on_device, on_host);
}
