#include "runtime/code_object.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string_view>

#include "core/fault.hpp"

namespace waveblas::emulator {
namespace {

template <class T>
T read(const std::byte* bytes, size_t index = 0) {
    T value;
    std::memcpy(&value, bytes + index * sizeof value, sizeof value);
    return value;
}

const char* as_text(const std::byte* bytes) {
    return reinterpret_cast<const char*>(bytes);
}

/// Each entry of a bundle is an offset, a size, and the length and text of a target such as
/// hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-.
const std::byte* unbundle(const std::byte* bundle, const std::string& chip) {
    constexpr std::string_view magic = "__CLANG_OFFLOAD_BUNDLE__";
    if (std::string_view(as_text(bundle), magic.size()) != magic)
        throw Fault("the emulator cannot read compressed code");
    const std::byte* entry = bundle + magic.size() + sizeof(u64);
    for (u64 left = read<u64>(bundle + magic.size()); left > 0; --left) {
        const std::string_view target(as_text(entry + 3 * sizeof(u64)), read<u64>(entry, 2));
        if (target.substr(0, target.find(':')).ends_with("-" + chip))
            return bundle + read<u64>(entry);
        entry += 3 * sizeof(u64) + target.size();
    }
    throw Fault("there is no code for the chip");
}

class Elf {
public:
    explicit Elf(const std::byte* file) : file_(file), header_(read<Elf64_Ehdr>(file)) {}

    /// The segments, each at its address.
    [[nodiscard]] std::vector<std::byte> load() const {
        std::vector<std::byte> image;
        for (int index = 0; index < header_.e_phnum; ++index) {
            const auto segment = read<Elf64_Phdr>(file_ + header_.e_phoff, index);
            if (segment.p_type != PT_LOAD) continue;
            image.resize(std::max(image.size(), segment.p_vaddr + segment.p_memsz));
            std::copy_n(file_ + segment.p_offset, segment.p_filesz, &image[segment.p_vaddr]);
        }
        return image;
    }

    [[nodiscard]] std::map<std::string, Elf64_Sym> symbols() const {
        const Elf64_Shdr table = first_section(SHT_DYNSYM);
        const char* const names = as_text(file_ + section(table.sh_link).sh_offset);
        std::map<std::string, Elf64_Sym> symbols;
        for (size_t index = 0; index < table.sh_size / sizeof(Elf64_Sym); ++index) {
            const auto symbol = read<Elf64_Sym>(file_ + table.sh_offset, index);
            symbols[names + symbol.st_name] = symbol;
        }
        return symbols;
    }

    /// The one note, which is MessagePack.
    [[nodiscard]] nlohmann::json metadata() const {
        const std::byte* const start = file_ + first_section(SHT_NOTE).sh_offset;
        const auto note = read<Elf64_Nhdr>(start);
        const char* const text = as_text(start + sizeof note + (note.n_namesz + 3) / 4 * 4);
        return nlohmann::json::from_msgpack(text, text + note.n_descsz);
    }

private:
    [[nodiscard]] Elf64_Shdr section(size_t index) const {
        return read<Elf64_Shdr>(file_ + header_.e_shoff, index);
    }

    [[nodiscard]] Elf64_Shdr first_section(u32 type) const {
        for (int index = 0; index < header_.e_shnum; ++index) {
            if (section(index).sh_type == type) return section(index);
        }
        throw Fault("the code object has no section of type " + std::to_string(type));
    }

    const std::byte* file_;
    Elf64_Ehdr header_;
};

}  // namespace

CodeObject::CodeObject(const std::byte* bundle, const std::string& chip) {
    const Elf elf(unbundle(bundle, chip));
    image_ = elf.load();
    const auto symbols = elf.symbols();
    const nlohmann::json metadata = elf.metadata();
    for (const auto& record : metadata.at("amdhsa.kernels")) {
        const std::string name = record.at(".name");
        const Elf64_Sym& code = symbols.at(name);
        KernelImage& kernel = kernels_[name];
        kernel.descriptor = read<KernelDescriptor>(&image_[symbols.at(name + ".kd").st_value]);
        for (const auto& argument : record.value(".args", nlohmann::json::array()))
            kernel.arguments.push_back(
                {argument.at(".value_kind"), argument.at(".offset"), argument.at(".size")});
        kernel.most_threads = record.at(".max_flat_workgroup_size");
        kernel.address = code.st_value;
        kernel.code = std::span(image_).subspan(code.st_value, code.st_size);
    }
}

const KernelImage& CodeObject::kernel(const std::string& name) const {
    const auto found = kernels_.find(name);
    if (found == kernels_.end()) throw Fault("the code object lacks the kernel");
    return found->second;
}

}  // namespace waveblas::emulator
