#include "harness/host_vector.hpp"

#include <sys/mman.h>

#include "harness/memory.hpp"

namespace waveblas::clients {

void* allocate_host(std::size_t bytes) {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const bool large = bytes >= huge_page;
    if (large && static_cast<double>(bytes) > available_host_bytes()) throw std::bad_alloc();
    void* memory = nullptr;
    if (posix_memalign(&memory, large ? huge_page : alignof(std::max_align_t), bytes) != 0) {
        throw std::bad_alloc();
    }
    if (large) madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

}  // namespace waveblas::clients
