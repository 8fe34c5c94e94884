// Apart from memory.cpp, because the reader of matrix files links this without a GPU runtime.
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

}  // namespace waveblas::clients
