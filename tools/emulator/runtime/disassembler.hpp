#pragma once

#include <span>
#include <vector>

#include "core/program.hpp"

namespace waveblas::emulator {

/// LLVM's disassembler, which spares the emulator each generation's encodings. It is loaded at run
/// time, because it must be no older than the clang that compiled the code.
class Disassembler {
public:
    /// `library` is a name for dlopen, such as libLLVM-22.so.
    Disassembler(const char* library, const Chip& chip);

    /// The code lies at `address`.
    [[nodiscard]] std::vector<Line> disassemble(std::span<const std::byte> code, u32 address) const;

private:
    void* context_;
    size_t (*disassemble_one_)(void* context, const std::byte* code, u64 bytes, u64 address,
                               char* text, size_t room);
};

}  // namespace waveblas::emulator
