// The ELF file that clang makes of one source file for one chip.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/numbers.hpp"

namespace waveblas::emulator {

struct Argument {
    std::string kind;  ///< Those that the runtime supplies begin with hidden_.
    u32 offset;
    u32 size;
};

/// Tells the chip how to start a kernel. LLVM's guide to AMDGPU describes it.
struct KernelDescriptor {
    u32 shared_bytes;
    u32 scratch_bytes;
    u32 argument_bytes;
    u32 unused[10];
    u32 resources;  ///< compute_pgm_rsrc2
    u16 properties;
    u16 preloaded_arguments;
    u32 reserved;
};
static_assert(sizeof(KernelDescriptor) == 64);

struct KernelImage {
    KernelDescriptor descriptor;
    std::vector<Argument> arguments;
    u32 most_threads;
    u32 address;
    std::span<const std::byte> code;
};

class CodeObject {
public:
    /// Loads the chip's code object from the bundle that clang put in a program or library.
    CodeObject(const std::byte* bundle, const std::string& chip);

    [[nodiscard]] const KernelImage& kernel(const std::string& name) const;
    [[nodiscard]] const std::byte* image() const { return image_.data(); }

private:
    std::vector<std::byte> image_;
    std::map<std::string, KernelImage> kernels_;
};

}  // namespace waveblas::emulator
