// A decoded instruction, ready to be executed.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "core/wavefront.hpp"

namespace waveblas::emulator {

/// How an instruction takes an operand. A flag is SCC to a scalar instruction, and a lane's bit of
/// a mask to a vector one.
enum class Type : u8 { none, flag, bits16, real16, bits32, real32, bits64, signed64, real64 };

constexpr bool is_narrow(Type type) {
    return type == Type::bits16 || type == Type::real16;
}

constexpr bool is_wide(Type type) {
    return type >= Type::bits64;
}

/// A byte, a half or the whole of a word.
struct Field {
    u8 first = 0;
    u8 bits = 32;

    static constexpr Field half(bool high) { return {static_cast<u8>(high ? 16 : 0), 16}; }
    [[nodiscard]] bool is_whole() const { return bits == 32; }
};

struct Operand {
    enum class Kind : u8 { none, scalar, vector, constant };

    /// A constant's bits depend on how it was written, and on the type that it is taken as.
    enum class Notation : u8 { integer, real, literal };

    static Operand scalar(u16 index) { return {.kind = Kind::scalar, .index = index}; }
    static Operand vector(u16 index) { return {.kind = Kind::vector, .index = index}; }
    static Operand constant(u64 value) { return {.kind = Kind::constant, .value = value}; }

    [[nodiscard]] bool is_vector() const { return kind == Kind::vector; }

    [[nodiscard]] bool is_modified() const {
        return !field.is_whole() || negates || takes_absolute;
    }

    Kind kind = Kind::none;
    Type type = Type::bits32;
    u16 index = 0;  ///< Of the first register.
    u8 count = 1;   ///< Of registers.
    Field field{};
    bool keeps_rest = false;  ///< A result leaves the bits outside its field, or clears them.
    bool extends_sign = false;
    bool widens_f16 = false;
    bool takes_absolute = false;
    bool negates = false;
    Notation notation = Notation::integer;
    u64 value = 0;
};

/// The value of a scalar register or a constant.
template <class T>
T scalar_value(const Wavefront& wave, const Operand& operand) {
    if (operand.kind == Operand::Kind::constant) return from_bits<T>(operand.value);
    const u32* words = &wave.s[operand.index];
    return from_bits<T>(join(words[0], sizeof(T) == 8 ? words[1] : 0));
}

template <class T>
void set_scalar(Wavefront& wave, const Operand& operand, T value) {
    const u64 bits = to_bits(value);
    wave.s[operand.index] = bits;
    if constexpr (sizeof(T) == 8) wave.s[operand.index + 1] = bits >> 32;
}

enum class Space : u8 { global, shared, scratch, flat };

struct Dpp;

using Step = void (*)(Wavefront&, const Instruction&);

struct Instruction {
    Step step = nullptr;
    Operand result{};
    Operand flags{};  ///< The mask that takes each lane's carry or comparison.
    std::array<Operand, 4> sources{};
    u32 variant = 0;  ///< Tells apart the mnemonics, or the modifiers, that share a step.

    Space space = Space::global;
    std::array<i32, 2> offsets{};  ///< Of a memory access, or of each of a pair.

    u32 address = 0;              ///< As llvm-objdump shows it.
    std::optional<u32> target{};  ///< A branch's address, which Program turns into an index.
    std::shared_ptr<const Dpp> dpp{};
};

}  // namespace waveblas::emulator
