// The rotation, or the modified rotation, that zeroes the second of two numbers

#include <functional>
#include <map>

#include "harness/flags/flag_reader.hpp"
#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::rotg {
namespace {

using Number = std::complex<long double>;

/// The elements of each output of a member. One without a value must keep its bits.
using Outputs = std::map<std::string_view, std::vector<std::optional<Number>>>;

Number first_of(const Case& call, std::string_view name, std::int64_t member) {
    return Input<Number>(call, name)({.member = member});
}

Mismatch compare_outputs(const Case& call, Snapshot& last,
                         Outputs (*expected)(const Case&, std::int64_t)) {
    for (const Operand& operand : call.routine().operands) {
        const bool is_last = &operand == &call.routine().operands.back();
        if (operand.role() != Role::output || (last.takes_expectations() && !is_last)) continue;
        const DenseOperand& output = call.dense(operand.name);
        Snapshot own(output);
        Snapshot& written = is_last ? last : own;
        const Tolerance tolerance(output.format(), 8);
        Mismatch found = own.changed_gap();
        if (!found) {
            found = written.find([&](Position at, Element element) -> Mismatch {
                if (const auto value = expected(call, at.member).at(operand.name)[at.row])
                    return tolerance.check(written, at, *value, magnitude(*value));
                if (written.takes_expectations() || element == output.initial(at))
                    return std::nullopt;
                return written.complaint(at, "it to keep its bits");
            });
        }
        if (found) return "in " + std::string(operand.name) + ": " + *found;
    }
    return std::nullopt;
}

Outputs plane_rotation(const Case& call, std::int64_t member) {
    const Number a = first_of(call, "a", member), b = first_of(call, "b", member);
    const long double length = std::hypot(std::abs(a), std::abs(b));
    const bool is_complex = call.dense("a").format().is_complex();
    const Number leader = is_complex || std::abs(a) > std::abs(b) ? a : b;
    const Number r = leader / std::abs(leader) * length;
    const Number c = a / r, s = std::conj(b / r);
    const Number z = is_complex ? b : std::abs(a) > std::abs(b) ? s : 1.0L / c;
    return {{"a", {r}}, {"b", {z}}, {"c", {c}}, {"s", {s}}};
}

template <std::int64_t members>
Parameters batch_of(std::int64_t scale) {
    Parameters p{.batch_count = members * scale};
    p.x.batch = p.y.batch = {WAVEBLAS_BATCH_STRIDED};
    p.numbers.fill(p.x);
    return p;
}

const Registration plane({
    .name = "rotg",
    .functions = batch_forms("rotg"),
    .operands = {device_memory(), numbers(update("a", fixed(1)), 'a'),
                 numbers(update("b", fixed(1)), 'b'), numbers(output("c", fixed(1)), 'c') | real,
                 numbers(output("s", fixed(1)), 'd')},
    .call = native<waveblas_rotg>,
    .reference = [](const Case& call,
                    Snapshot& s) { return compare_outputs(call, s, plane_rotation); },
    .takes_halves = false,
    .smoke_cases = {{"rotg", batch_of<70>}},
    .read_flags =
        [](FlagReader& flags) {
            flags.expect_type("--b_type", flags.problem.b_type(), real_type(flags.parameters.type));
        },
});

/// A negative weight would make a member ill-conditioned, or leave it without a rotation.
void make_weights_positive(Case& call) {
    for (const char* name : {"d1", "d2"}) {
        const DenseOperand& weight = call.dense(name);
        assign(weight, [&](Position at) {
            return Element{weight.initial(at).real & ~weight.format().sign_mask()};
        });
    }
}

/// No generated weight needs rescaling.
Outputs modified_rotation(const Case& call, std::int64_t member) {
    const auto given = [&](const char* name) { return first_of(call, name, member).real(); };
    const long double d1 = std::abs(given("d1")), d2 = std::abs(given("d2")), x = given("x"),
                      y = given("y");
    const long double first = d1 * x * x, second = d2 * y * y;
    const long double growth = (first + second) / std::max(first, second);
    if (first > second) {
        return {{"d1", {d1 / growth}},
                {"d2", {d2 / growth}},
                {"x", {x * growth}},
                {"h", {0, std::nullopt, -y / x, d2 * y / (d1 * x), std::nullopt}}};
    }
    return {{"d1", {d2 / growth}},
            {"d2", {d1 / growth}},
            {"x", {y * growth}},
            {"h", {1, d1 * x / (d2 * y), std::nullopt, std::nullopt, x / y}}};
}

const Registration modified({
    .name = "rotmg",
    .functions = batch_forms("rotmg"),
    .operands = {device_memory(), numbers(update("d1", fixed(1)), 'a'),
                 numbers(update("d2", fixed(1)), 'b'), numbers(update("x", fixed(1)), 'x'),
                 numbers(input("y", fixed(1)), 'y'), numbers(output("h", fixed(5)), 'c')},
    .call = native<waveblas_rotmg>,
    .reference = [](const Case& call,
                    Snapshot& h) { return compare_outputs(call, h, modified_rotation); },
    .only_types = {WAVEBLAS_F32, WAVEBLAS_F64},
    .smoke_cases = {{"rotmg", batch_of<70>}},
    .refill = make_weights_positive,
});

}  // namespace
}  // namespace waveblas::clients::signature::rotg
