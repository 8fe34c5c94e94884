// Atomic updates of global and shared memory. The lanes take their turns in order.
#include <algorithm>
#include <cstring>
#include <utility>

#include "core/fault.hpp"
#include "core/table.hpp"
#include "instructions/addressing.hpp"

namespace waveblas::emulator {
namespace {

template <class T>
T in_lane(const Wavefront& wave, const Operand& operand, int lane) {
    const Register* words = &wave.v[operand.index];
    return from_bits<T>(join(words[0][lane], sizeof(T) == 8 ? words[1][lane] : 0));
}

/// `Update` gives the new value from the old one, the data and, if it takes them, the second data.
template <class T, class Update>
void update_atomically(Wavefront& wave, const Instruction& instruction) {
    const Addresses addresses = locate(wave, instruction, instruction.offsets[0], sizeof(T));
    for_each_lane_in(wave.exec(), [&](int lane) {
        if (reinterpret_cast<uintptr_t>(addresses[lane]) % sizeof(T) != 0)
            throw Fault("an atomic access is misaligned");
        const auto data = [&](int source) {
            return in_lane<T>(wave, instruction.sources[source], lane);
        };
        T old;
        std::memcpy(&old, addresses[lane], sizeof old);
        T updated;
        if constexpr (std::is_invocable_v<Update, T, T>) {
            updated = Update{}(old, data(memory_source::data));
        } else {
            updated = Update{}(old, data(memory_source::data), data(memory_source::second_data));
        }
        std::memcpy(addresses[lane], &updated, sizeof updated);
        // A wavefront that spins on a lock is not getting further.
        wave.has_written |= to_bits(updated) != to_bits(old);

        if (!instruction.result.is_vector()) return;
        for (size_t word = 0; word < sizeof(T) / 4; ++word)
            wave.v[instruction.result.index + word][lane] = u64{to_bits(old)} >> 32 * word;
    });
}

/// Outside shared memory, one operand holds the new value and then the expected one.
void bind_joined_data(Statement& statement, const Signature& signature, const Chip& chip,
                      Instruction& instruction) {
    bind_access(statement, signature, chip, instruction);
    const Operand& both = instruction.sources[memory_source::data];
    instruction.sources[memory_source::second_data] = Operand::vector(both.index + both.count / 2);
}

/// Up to gfx10, shared memory takes the expected value first.
void bind_swapped_data(Statement& statement, const Signature& signature, const Chip& chip,
                       Instruction& instruction) {
    bind_access(statement, signature, chip, instruction);
    std::swap(instruction.sources[memory_source::data],
              instruction.sources[memory_source::second_data]);
}

/// The names in global and flat memory. `old_name` is that of the 32-bit form up to gfx10.
template <class T>
std::string global_names(const std::string& old_name, const std::string& name) {
    std::string names;
    for (const std::string start : {"global_atomic_", "flat_atomic_"}) {
        if (!old_name.empty())
            names.append(start).append(old_name).append(sizeof(T) == 8 ? "_x2 " : " ");
        names.append(start).append(name).append("* ");
    }
    return names;
}

/// Defines `operation` for both kinds of memory. `kind` is the letter of its type.
template <class T, class Update>
void add_atomic(Table& table, const std::string& old_name, const std::string& operation, char kind,
                Update /*update*/) {
    const Definition definition{update_atomically<T, Update>, signature_of<void, T>(), bind_access};
    table.set_suffix("_" + (kind + std::to_string(8 * sizeof(T))));
    table.add(global_names<T>(old_name, operation), definition);
    table.add(operation == "swap" ? "ds_wrxchg_rtn* ds_storexchg_rtn*"
                                  : "ds_" + operation + "* ds_" + operation + "_rtn*",
              definition);
}

template <class T>
void add_compare_and_swap(Table& table) {
    const auto update = [](T old, T desired, T expected) {
        return old == expected ? desired : old;
    };
    const Step step = update_atomically<T, decltype(update)>;
    table.set_suffix("_b" + std::to_string(8 * sizeof(T)));
    table.add(global_names<T>("cmpswap", "cmpswap"),
              {step, signature_of<void, T>(), bind_joined_data});
    table.add("ds_cmpst* ds_cmpst_rtn*", {step, signature_of<void, T, T>(), bind_swapped_data});
    table.add("ds_cmpstore* ds_cmpstore_rtn*", {step, signature_of<void, T, T>(), bind_access});
}

template <class U, class I, class F>
void add_atomics_of_width(Table& table) {
    add_atomic<U>(table, "add", "add", 'u', [](U old, U a) { return old + a; });
    add_atomic<U>(table, "sub", "sub", 'u', [](U old, U a) { return old - a; });
    add_atomic<U>(table, "inc", "inc", 'u',
                  [](U old, U last) { return old >= last ? 0 : old + 1; });
    add_atomic<U>(table, "dec", "dec", 'u',
                  [](U old, U last) { return old - 1 >= last ? last : old - 1; });
    add_atomic<U>(table, "umin", "min", 'u', [](U old, U a) { return std::min(old, a); });
    add_atomic<U>(table, "umax", "max", 'u', [](U old, U a) { return std::max(old, a); });
    add_atomic<I>(table, "smin", "min", 'i', [](I old, I a) { return std::min(old, a); });
    add_atomic<I>(table, "smax", "max", 'i', [](I old, I a) { return std::max(old, a); });
    add_atomic<U>(table, "and", "and", 'b', [](U old, U a) { return old & a; });
    add_atomic<U>(table, "or", "or", 'b', [](U old, U a) { return old | a; });
    add_atomic<U>(table, "xor", "xor", 'b', [](U old, U a) { return old ^ a; });
    add_atomic<U>(table, "swap", "swap", 'b', [](U, U a) { return a; });
    add_atomic<F>(table, "", "add", 'f', [](F old, F a) { return old + a; });
    add_compare_and_swap<U>(table);
}

}  // namespace

void add_atomics(Table& table) {
    add_atomics_of_width<u32, i32, f32>(table);
    add_atomics_of_width<u64, i64, f64>(table);
}

}  // namespace waveblas::emulator
