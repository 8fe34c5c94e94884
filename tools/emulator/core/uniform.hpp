// Scalar instructions, which compute one value for a whole wavefront.
#pragma once

#include <utility>

#include "core/definition.hpp"
#include "core/fault.hpp"

namespace waveblas::emulator {

template <class T>
T uniform_source(const Wavefront& wave, const Instruction& instruction, size_t source) {
    if constexpr (std::is_same_v<T, Variant>) {
        return {instruction.variant};
    } else {
        return scalar_value<T>(wave, instruction.sources[source]);
    }
}

template <class Lambda, class Result, class... Sources>
void step_uniform(Wavefront& wave, const Instruction& instruction) {
    const Result result = [&]<size_t... Source>(std::index_sequence<Source...>) {
        return Lambda{}(uniform_source<Sources>(wave, instruction, Source)...);
    }(std::index_sequence_for<Sources...>{});

    if constexpr (std::is_same_v<Result, bool>) {
        wave.s[sgpr::scc] = result;
    } else if constexpr (signature_of<Result>().sets_flag) {
        set_scalar(wave, instruction.result, result.value);
        wave.s[sgpr::scc] = result.flag;
    } else {
        set_scalar(wave, instruction.result, result);
    }
}

inline void bind_uniform(Statement& statement, const Signature& signature, const Chip& chip,
                         Instruction& instruction) {
    bind_operands(statement, signature, chip, instruction);
    for (const Operand& source : instruction.sources) {
        if (source.is_modified()) throw Fault("a modified operand");
    }
}

template <class Lambda, class Result, class... Sources>
constexpr Definition define_uniform(Result (Lambda::*)(Sources...) const, u32 variant) {
    return {step_uniform<Lambda, Result, Sources...>, signature_of<Result, Sources...>(),
            bind_uniform, variant};
}

}  // namespace waveblas::emulator
