// Comparisons, of the scalar and the vector unit.
#include <utility>

#include "core/table.hpp"

namespace waveblas::emulator {
namespace {

/// A relation is the set of the outcomes for which it holds.
enum Outcome : u32 { less = 1, equal = 2, greater = 4, unordered = 8 };

constexpr std::pair<std::string_view, u32> relations[] = {
    {"lt", less},
    {"eq", equal},
    {"gt", greater},
    {"le", less | equal},
    {"ge", greater | equal},
    {"ne", less | greater},
    {"lg", less | greater},
    {"o", less | equal | greater},
    {"u", unordered},
    {"nge", unordered | less},
    {"nlg", unordered | equal},
    {"nle", unordered | greater},
    {"ngt", unordered | less | equal},
    {"nlt", unordered | greater | equal},
    {"neq", unordered | less | greater},
};

template <class T>
bool holds(T a, T b, Variant relation) {
    const u32 outcome = a < b ? less : a == b ? equal : a > b ? greater : unordered;
    return (outcome & relation.bits) != 0;
}

template <class T>
void add_relations(Table& table, const std::string& type) {
    const auto compare = [](T a, T b, Variant relation) { return holds(a, b, relation); };
    for (const auto& [name, outcomes] : relations) {
        table.set_suffix(std::string(name) + "_" + type);
        table.vector("v_cmp_*", compare, outcomes);
        table.scalar("s_cmp_*", compare, outcomes);
        if constexpr (std::is_integral_v<T> && sizeof(T) == 4) {
            using Short = std::conditional_t<std::is_signed_v<T>, i16, u16>;
            table.scalar(
                "s_cmpk_*", [](T a, Short k, Variant relation) { return holds<T>(a, k, relation); },
                outcomes);
        }
    }
}

/// The classes are the two NaNs, signalling first, and then run from -infinity to +infinity.
template <class T, int MantissaBits>
bool is_in_class(T value, u32 classes) {
    constexpr int sign_bit = 8 * sizeof(T) - 1;
    constexpr u64 smallest_normal = u64{1} << MantissaBits;
    constexpr u64 infinity = ones(sign_bit) & ~ones(MantissaBits);
    const u64 magnitude = to_bits(value) & ones(sign_bit);
    const u32 is_quiet = magnitude >> (MantissaBits - 1) & 1;
    const u32 size = (magnitude > 0) + (magnitude >= smallest_normal) + (magnitude == infinity);
    const u32 of_number = (to_bits(value) >> sign_bit) != 0 ? 5 - size : 6 + size;
    return (classes >> (magnitude > infinity ? is_quiet : of_number) & 1) != 0;
}

}  // namespace

void add_comparisons(Table& table) {
    add_relations<u16>(table, "u16");
    add_relations<i16>(table, "i16");
    add_relations<f16>(table, "f16");
    add_relations<u32>(table, "u32");
    add_relations<i32>(table, "i32");
    add_relations<f32>(table, "f32");
    add_relations<u64>(table, "u64");
    add_relations<i64>(table, "i64");
    add_relations<f64>(table, "f64");
    table.vector("v_cmp_class_f16",
                 [](f16 a, u32 classes) { return is_in_class<f16, 10>(a, classes); });
    table.vector("v_cmp_class_f32",
                 [](f32 a, u32 classes) { return is_in_class<f32, 23>(a, classes); });
    table.vector("v_cmp_class_f64",
                 [](f64 a, u32 classes) { return is_in_class<f64, 52>(a, classes); });
}

}  // namespace waveblas::emulator
