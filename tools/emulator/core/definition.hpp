// What a mnemonic means. For most, that is a lambda whose types describe the operands.
#pragma once

#include <array>
#include <type_traits>

#include "core/chip.hpp"
#include "core/statement.hpp"

namespace waveblas::emulator {

/// The result of a lambda that also sets SCC, or its lane's bit of a mask. One that sets only the
/// flag returns bool, and one that reads it takes bool.
template <class T>
struct Flagged {
    T value;
    bool flag;
};

/// As a lambda's last parameter, receives Instruction::variant.
struct Variant {
    u32 bits;
};

template <class T>
constexpr Type type_of() {
    if (std::is_same_v<T, Variant>) return Type::none;
    if (std::is_same_v<T, bool>) return Type::flag;
    if (std::is_same_v<T, f16>) return Type::real16;
    if (std::is_same_v<T, f32>) return Type::real32;
    if (std::is_same_v<T, f64>) return Type::real64;
    if (std::is_same_v<T, i64>) return Type::signed64;
    return sizeof(T) == 8 ? Type::bits64 : sizeof(T) == 4 ? Type::bits32 : Type::bits16;
}

struct Signature {
    Type result = Type::none;
    bool sets_flag = false;
    std::array<Type, 3> sources{};
};

template <class Result, class... Sources>
constexpr Signature signature_of() {
    const std::array<Type, 4> all{type_of<Sources>()...};
    const std::array sources{all[0], all[1], all[2]};
    if constexpr (std::is_void_v<Result> || std::is_same_v<Result, bool>) {
        return {Type::none, !std::is_void_v<Result>, sources};
    } else if constexpr (requires { &Result::flag; }) {
        return {type_of<decltype(Result::value)>(), true, sources};
    } else {
        return {type_of<Result>(), false, sources};
    }
}

/// Puts a statement's operands and modifiers where the step looks for them.
using Binder = void (*)(Statement&, const Signature&, const Chip&, Instruction&);

/// Binds the result, a vector instruction's mask of flags, and then the sources. If the last source
/// is not written it is the flag, or the result's old value.
void bind_operands(Statement& statement, const Signature& signature, const Chip& chip,
                   Instruction& instruction);

struct Definition {
    Step step;
    Signature signature{};
    Binder bind = bind_operands;
    u32 variant = 0;
};

/// Gives an operand that is read its type and, if it is a constant, its bits.
Operand as_source(Operand operand, Type type);

}  // namespace waveblas::emulator
