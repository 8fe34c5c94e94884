// The calling convention of a kernel: its arguments, and the registers that it starts with.
#pragma once

#include <hip/hip_runtime_api.h>

#include "core/scheduler.hpp"
#include "runtime/code_object.hpp"

namespace waveblas::emulator {

/// Plain bytes, since a graph keeps a copy.
struct Launch {
    dim3 grid;
    dim3 block;
    size_t shared_bytes;
    /// HIP's limit, the hidden arguments, and room for a scalar load to read past them.
    alignas(16) std::array<std::byte, 4096 + 256 + 64> arguments{};
};

class Kernel {
public:
    Kernel(const KernelImage& image, Program program);

    /// `values` holds the address of each argument.
    void set_arguments(Launch& launch, void* const* values) const;

    /// Throws a Fault if the chip would refuse the launch, or if the kernel fails.
    void run(const Launch& launch, Scheduler& scheduler, int processors) const;

private:
    void check(const Launch& launch) const;

    const KernelImage& image_;
    Program program_;
};

}  // namespace waveblas::emulator
