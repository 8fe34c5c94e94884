// The record of which memory the runtime has allocated or pinned.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace hip_host {

/// Registered memory is the program's; the other kinds are ours.
enum class Memory { device, managed, pinned, registered };

struct Allocation {
    uintptr_t begin;
    size_t bytes;
    Memory kind;
    uint64_t id;

    /// How many bytes lie from `address`, which is inside, to the end.
    [[nodiscard]] size_t room_after(const void* address) const {
        return begin + bytes - reinterpret_cast<uintptr_t>(address);
    }
};

/// Fails if any of the memory is recorded already.
bool record(const void* memory, size_t bytes, Memory kind);

/// Fails unless an allocation of that kind begins at `memory`.
bool forget(const void* memory, Memory kind);

std::optional<Allocation> allocation_at(const void* address);

/// The total size of device memory in use.
size_t allocated_bytes();

size_t count_allocations();

void free_allocations();

}  // namespace hip_host
