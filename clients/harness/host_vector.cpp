// The reader of matrix files links this without a GPU runtime.
#include "harness/host_vector.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

#include "harness/memory.hpp"

namespace waveblas::clients {

double available_host_bytes() {
    double bytes = std::numeric_limits<double>::infinity();
    std::ifstream figures("/proc/meminfo");
    for (std::string word; figures >> word;) {
        if (double kib = 0; word == "MemAvailable:" && figures >> kib) bytes = 1024 * kib;
    }
    std::ifstream container("/sys/fs/cgroup/memory.max");
    if (double limit = 0; container >> limit) bytes = std::min(bytes, limit);
    return bytes;
}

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
