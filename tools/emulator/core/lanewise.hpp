// Vector instructions in which each lane computes its own value. Only the loop over the lanes is
// compiled for each of them. Reading the sources, with all their modifiers, and writing are shared.
#pragma once

#include <utility>

#include "core/definition.hpp"

namespace waveblas::emulator {

/// Where each lane's value of a source is. Only a 64-bit one has high words.
struct Words {
    const Register* low;
    const Register* high;
};

struct LaneInputs {
    std::array<Words, 4> sources;
    u64 enabled;  ///< The lanes that get a result.
    /// For the sources that are not vector registers as they stand.
    std::array<std::array<Register, 2>, 3> storage;
};

struct LaneOutputs {
    Register low;
    Register high;
    Register flags;
};

void read_sources(const Wavefront& wave, const Instruction& instruction, LaneInputs& inputs);

void write_results(Wavefront& wave, const Instruction& instruction, const LaneOutputs& outputs,
                   u64 enabled);

/// Puts `values` in the field of one register that `to` names.
void write_register(Wavefront& wave, const Operand& to, const Register& values, u64 enabled);

/// Takes SDWA, DPP and the selection of halves, besides the operands.
void bind_lanewise(Statement& statement, const Signature& signature, const Chip& chip,
                   Instruction& instruction);

template <class T>
T lane_source(Words words, int lane, u32 variant) {
    if constexpr (std::is_same_v<T, Variant>) {
        return {variant};
    } else if constexpr (std::is_same_v<T, bool>) {
        return (*words.low)[lane] != 0;
    } else if constexpr (sizeof(T) == 8) {
        return from_bits<T>(join((*words.low)[lane], (*words.high)[lane]));
    } else {
        return from_bits<T>((*words.low)[lane]);
    }
}

/// Computes the disabled lanes too, which costs less than to skip them.
template <class Lambda, class Result, class... Sources, size_t... Source>
[[gnu::noinline]] void compute_lanes(const LaneInputs& inputs, u32 variant, int lanes,
                                     LaneOutputs* __restrict outputs,
                                     std::index_sequence<Source...>) {
    const std::array<Words, sizeof...(Source)> sources{inputs.sources[Source]...};
    for (int first = 0; first < lanes; first += 32) {
        for (int lane = first; lane < first + 32; ++lane) {
            // Not const: GCC would keep a Flagged in memory, and not vectorise.
            Result result = Lambda{}(lane_source<Sources>(sources[Source], lane, variant)...);
            const auto store = [&](auto value) {
                outputs->low[lane] = to_bits(value);
                if constexpr (sizeof value == 8) outputs->high[lane] = to_bits(value) >> 32;
            };
            if constexpr (std::is_same_v<Result, bool>) {
                outputs->flags[lane] = result;
            } else if constexpr (signature_of<Result>().sets_flag) {
                store(result.value);
                outputs->flags[lane] = result.flag;
            } else {
                store(result);
            }
        }
    }
}

template <class Lambda, class Result, class... Sources>
void step_lanewise(Wavefront& wave, const Instruction& instruction) {
    LaneInputs inputs;
    LaneOutputs outputs;
    read_sources(wave, instruction, inputs);
    compute_lanes<Lambda, Result, Sources...>(inputs, instruction.variant, wave.lanes, &outputs,
                                              std::index_sequence_for<Sources...>{});
    write_results(wave, instruction, outputs, inputs.enabled);
}

template <class Lambda, class Result, class... Sources>
constexpr Definition define_lanewise(Result (Lambda::*)(Sources...) const, u32 variant) {
    return {step_lanewise<Lambda, Result, Sources...>, signature_of<Result, Sources...>(),
            bind_lanewise, variant};
}

}  // namespace waveblas::emulator
