// Lists the kernels that a process launches, for scripts/check_kernel_coverage.py.
#include <dlfcn.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <system_error>

#include "lifetime.hpp"
#include "runtime.hpp"

using namespace hip_host;

namespace {

const Immortal<std::set<const void*>> logged;

bool is_first_launch(const void* kernel) {
    const std::scoped_lock lock(tables_mutex);
    return logged->insert(kernel).second;
}

}  // namespace

hipError_t hipHostLogLaunch(const void* kernel) {
    const char* path = std::getenv("WAVEBLAS_HOST_LAUNCH_LOG");
    Dl_info binary;
    if (path == nullptr || *path == '\0' || !is_first_launch(kernel) ||
        dladdr(kernel, &binary) == 0)
        return hipSuccess;
    // Appending, a whole line to a write, lets processes share the file.
    std::FILE* file = std::fopen(path, "ae");
    if (file != nullptr) {
        const auto offset = static_cast<const char*>(kernel) - static_cast<char*>(binary.dli_fbase);
        std::fprintf(file, "%tx %s\n", offset, binary.dli_fname);
        if (std::fclose(file) == 0) return hipSuccess;
    }
    const std::string cause = std::generic_category().message(errno);
    return fail(hipErrorOperatingSystem,
                std::string("cannot write WAVEBLAS_HOST_LAUNCH_LOG '") + path + "': " + cause);
}
