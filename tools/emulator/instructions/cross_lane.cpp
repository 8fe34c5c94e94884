// Instructions that move values between lanes, or that depend on a lane's number.
#include <utility>

#include "core/table.hpp"

namespace waveblas::emulator {
namespace {

int lane_named_by(const Wavefront& wave, const Operand& operand) {
    return scalar_value<u32>(wave, operand) % wave.lanes;
}

void read_first_lane(Wavefront& wave, const Instruction& instruction) {
    const int lane = std::countr_zero(wave.exec()) % most_lanes;
    set_scalar(wave, instruction.result, wave.v[instruction.sources[0].index][lane]);
}

void read_lane(Wavefront& wave, const Instruction& instruction) {
    const int lane = lane_named_by(wave, instruction.sources[1]);
    set_scalar(wave, instruction.result, wave.v[instruction.sources[0].index][lane]);
}

void write_lane(Wavefront& wave, const Instruction& instruction) {
    const int lane = lane_named_by(wave, instruction.sources[1]);
    wave.v[instruction.result.index][lane] = scalar_value<u32>(wave, instruction.sources[0]);
}

/// Adds to the second source those bits of the first that stand for earlier lanes. The variant is
/// the lane of bit 0.
void count_earlier_lanes(Wavefront& wave, const Instruction& instruction) {
    LaneInputs inputs;
    read_sources(wave, instruction, inputs);
    Register counts;
    for_each_lane(wave.lanes, [&](int lane) {
        const u64 bits = u64{(*inputs.sources[0].low)[lane]} << instruction.variant;
        counts[lane] = std::popcount(bits & ones(lane)) + (*inputs.sources[1].low)[lane];
    });
    write_register(wave, instruction.result, counts, inputs.enabled);
}

/// Swaps two registers, or two halves of registers.
void swap_registers(Wavefront& wave, const Instruction& instruction) {
    const auto read = [&](const Operand& operand) {
        Register words = wave.v[operand.index];
        for (u32& word : words) word >>= operand.field.first;
        return words;
    };
    const Register first = read(instruction.result);
    const Register second = read(instruction.sources[0]);
    write_register(wave, instruction.result, second, wave.exec());
    write_register(wave, instruction.sources[0], first, wave.exec());
}

/// Swaps the odd groups of lanes of one register with the even groups of another. The variant is
/// the size of a group.
void swap_lane_groups(Wavefront& wave, const Instruction& instruction) {
    Register& odd = wave.v[instruction.result.index];
    Register& even = wave.v[instruction.sources[0].index];
    const int size = instruction.variant;
    for (int lane = 0; lane < wave.lanes; ++lane) {
        if ((lane & size) == 0) std::swap(odd[lane + size], even[lane]);
    }
}

enum RowPermutation : u32 { reads_disabled = 1, writes_zeros = 2, from_other_row = 16 };

/// Two scalar sources hold four bits for each place in a row of 16 lanes: the place that it reads.
void permute_rows(Wavefront& wave, const Instruction& instruction) {
    const auto& sources = instruction.sources;
    const Register words = wave.v[sources[0].index];
    const u64 places =
        join(scalar_value<u32>(wave, sources[1]), scalar_value<u32>(wave, sources[2]));
    const u64 readable = (instruction.variant & reads_disabled) != 0 ? ~u64{0} : wave.exec();
    Register& result = wave.v[instruction.result.index];
    for_each_lane_in(wave.exec(), [&](int lane) {
        const int row = (lane & ~15) ^ (instruction.variant & from_other_row);
        const int from = row + (places >> lane % 16 * 4 & 15);
        if ((readable >> from & 1) != 0) {
            result[lane] = words[from];
        } else if ((instruction.variant & writes_zeros) != 0) {
            result[lane] = 0;
        }
    });
}

void bind_row_permutation(Statement& statement, const Signature& signature, const Chip& chip,
                          Instruction& instruction) {
    instruction.variant |= statement.take_bits("op_sel");
    bind_operands(statement, signature, chip, instruction);
}

/// The first source holds four times the number of a lane. A disabled lane gives 0.
template <bool Pulls>
void permute_by_address(Wavefront& wave, const Instruction& instruction) {
    const Register& addresses = wave.v[instruction.sources[0].index];
    const Register& words = wave.v[instruction.sources[1].index];
    const u64 exec = wave.exec();
    Register moved{};
    for_each_lane_in(exec, [&](int lane) {
        const u32 other = (addresses[lane] + instruction.offsets[0]) / 4 & (wave.lanes - 1);
        if constexpr (Pulls) {
            moved[lane] = (exec >> other & 1) != 0 ? words[other] : 0;
        } else {
            moved[other] = words[lane];
        }
    });
    write_register(wave, instruction.result, moved, exec);
}

void bind_with_offset(Statement& statement, const Signature& signature, const Chip& chip,
                      Instruction& instruction) {
    instruction.offsets[0] = statement.take_number("offset");
    bind_operands(statement, signature, chip, instruction);
}

}  // namespace

void add_cross_lane(Table& table) {
    constexpr Signature unary = signature_of<u32, u32>();
    constexpr Signature binary = signature_of<u32, u32, u32>();
    constexpr Signature ternary = signature_of<u32, u32, u32, u32>();
    table.add("v_readfirstlane_b32", {read_first_lane, unary});
    table.add("v_readlane_b32", {read_lane, binary});
    table.add("v_writelane_b32", {write_lane, binary});
    table.add("v_mbcnt_lo_u32_b32", {count_earlier_lanes, binary, bind_operands, 0});
    table.add("v_mbcnt_hi_u32_b32", {count_earlier_lanes, binary, bind_operands, 32});
    table.add("v_swap_b32 v_swap_b16", {swap_registers, unary});
    table.add("v_permlane16_swap_b32", {swap_lane_groups, unary, bind_operands, 16});
    table.add("v_permlane32_swap_b32", {swap_lane_groups, unary, bind_operands, 32});
    table.add("v_permlane16_b32", {permute_rows, ternary, bind_row_permutation});
    table.add("v_permlanex16_b32", {permute_rows, ternary, bind_row_permutation, from_other_row});
    table.add("ds_bpermute_b32", {permute_by_address<true>, binary, bind_with_offset});
    table.add("ds_permute_b32", {permute_by_address<false>, binary, bind_with_offset});
}

}  // namespace waveblas::emulator
