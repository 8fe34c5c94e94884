// An instruction as LLVM's disassembler writes it, split into its parts.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/instruction.hpp"

namespace waveblas::emulator {

/// Whoever decodes a statement takes the modifiers that it understands. One that is left over is a
/// fault, so none is ignored by mistake.
class Statement {
public:
    /// `text` must outlive the statement.
    explicit Statement(std::string_view text);

    /// What follows `name:`, or "" if the modifier has no value.
    std::optional<std::string_view> take(std::string_view name);

    i64 take_number(std::string_view name, i64 otherwise = 0);

    /// A list such as [1,0,0], with its first item in bit 0.
    u32 take_bits(std::string_view name, u32 otherwise = 0);

    [[nodiscard]] bool has_modifiers() const { return !modifiers_.empty(); }
    void expect_all_taken() const;

    std::string mnemonic;  ///< Without a suffix for its encoding, such as _e32 or _dpp.
    std::vector<Operand> operands;

private:
    struct Modifier {
        std::string_view name;
        std::string_view value;
    };

    std::vector<Modifier> modifiers_;
};

/// A decimal or hexadecimal integer.
i64 parse_integer(std::string_view text);

}  // namespace waveblas::emulator
