// Host arrays of gigabytes that cost nothing until the threads that fill them touch them.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>
#include <vector>

namespace waveblas::clients {

/// Memory for std::free(), in huge pages if it is large. Throws std::bad_alloc.
void* allocate_host(std::size_t bytes);

template <class T>
struct UninitializedAllocator {
    using value_type = T;

    UninitializedAllocator() = default;
    template <class U>
    explicit UninitializedAllocator(const UninitializedAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocate_host(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t /*count*/) { std::free(memory); }
    void construct(T* /*element*/) {}

    bool operator==(const UninitializedAllocator&) const = default;
};

/// A vector of plain data whose `resize` and size constructor leave new elements unset.
template <class T>
using HostVector = std::vector<T, UninitializedAllocator<T>>;

}  // namespace waveblas::clients
