#include "runtime/disassembler.hpp"

#include <dlfcn.h>

#include "core/fault.hpp"

namespace waveblas::emulator {
namespace {

template <class Pointer>
Pointer find_function(void* library, const char* name) {
    void* const address = dlsym(library, name);
    if (address == nullptr) throw Fault(dlerror());
    return reinterpret_cast<Pointer>(address);
}

}  // namespace

// The prototypes are those of <llvm-c/Disassembler.h>, whose package is hundreds of megabytes.
Disassembler::Disassembler(const char* library, const Chip& chip) {
    void* const llvm = dlopen(library, RTLD_LAZY);
    if (llvm == nullptr)
        throw Fault(std::string("cannot load WAVEBLAS_EMULATOR_LLVM: ") + dlerror());
    for (const char* part : {"LLVMInitializeAMDGPUTargetInfo", "LLVMInitializeAMDGPUTargetMC",
                             "LLVMInitializeAMDGPUDisassembler"})
        find_function<void (*)()>(llvm, part)();

    using Create = void* (*)(const char* triple, const char* cpu, void*, int, void*, void*);
    const auto create = find_function<Create>(llvm, "LLVMCreateDisasmCPU");
    context_ = create("amdgcn-amd-amdhsa", chip.name.c_str(), nullptr, 0, nullptr, nullptr);
    if (context_ == nullptr) throw Fault(library + (" cannot disassemble " + chip.name));
    disassemble_one_ = find_function<decltype(disassemble_one_)>(llvm, "LLVMDisasmInstruction");
}

std::vector<Line> Disassembler::disassemble(std::span<const std::byte> code, u32 address) const {
    std::vector<Line> lines;
    while (!code.empty()) {
        char text[256];
        const size_t bytes =
            disassemble_one_(context_, code.data(), code.size(), address, text, sizeof text);
        if (bytes == 0) throw Fault("LLVM knows no instruction at byte " + std::to_string(address));
        std::string_view line = text;
        line.remove_prefix(line.find_first_not_of('\t'));
        lines.push_back({address, std::string(line.substr(0, line.find_last_not_of(' ') + 1))});
        code = code.subspan(bytes);
        address += bytes;
    }
    return lines;
}

}  // namespace waveblas::emulator
