#include "allocations.hpp"

#include <cstdlib>
#include <map>

#include "lifetime.hpp"

namespace hip_host {
namespace {

// By the address past their end, so that upper_bound finds the first one not wholly below a byte.
const Immortal<std::map<uintptr_t, Allocation>> allocations;

auto first_overlapping(uintptr_t begin, size_t bytes) {
    const auto found = allocations->upper_bound(begin);
    return found != allocations->end() && found->second.begin < begin + bytes ? found
                                                                              : allocations->end();
}

}  // namespace

bool record(const void* memory, size_t bytes, Memory kind) {
    const auto begin = reinterpret_cast<uintptr_t>(memory);
    const std::scoped_lock lock(tables_mutex);
    if (kind == Memory::registered && first_overlapping(begin, bytes) != allocations->end())
        return false;
    // Whatever overlaps a fresh allocation was freed by the program while it was still registered.
    for (auto stale = first_overlapping(begin, bytes); stale != allocations->end();
         stale = first_overlapping(begin, bytes)) {
        allocations->erase(stale);
    }
    static uint64_t recorded = 0;
    allocations->emplace(begin + bytes, Allocation{begin, bytes, kind, ++recorded});
    return true;
}

bool forget(const void* memory, Memory kind) {
    const auto begin = reinterpret_cast<uintptr_t>(memory);
    const std::scoped_lock lock(tables_mutex);
    const auto found = first_overlapping(begin, 1);
    if (found == allocations->end() || found->second.begin != begin || found->second.kind != kind) {
        return false;
    }
    allocations->erase(found);
    return true;
}

std::optional<Allocation> allocation_at(const void* address) {
    const std::scoped_lock lock(tables_mutex);
    const auto found = first_overlapping(reinterpret_cast<uintptr_t>(address), 1);
    return found == allocations->end() ? std::nullopt : std::optional(found->second);
}

size_t allocated_bytes() {
    const std::scoped_lock lock(tables_mutex);
    size_t bytes = 0;
    for (const auto& [end, allocation] : *allocations) {
        if (allocation.kind == Memory::device) bytes += allocation.bytes;
    }
    return bytes;
}

size_t count_allocations() {
    const std::scoped_lock lock(tables_mutex);
    return allocations->size();
}

void free_allocations() {
    const std::scoped_lock lock(tables_mutex);
    for (const auto& [end, allocation] : *allocations) {
        if (allocation.kind != Memory::registered)
            std::free(reinterpret_cast<void*>(allocation.begin));
    }
    allocations->clear();
}

}  // namespace hip_host
