#include "core/statement.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/fault.hpp"

namespace waveblas::emulator {
namespace {

/// Removes both ends from `text`, if it has them.
bool strip(std::string_view& text, std::string_view front, std::string_view back = "") {
    if (text.size() < front.size() + back.size()) return false;
    if (!text.starts_with(front) || !text.ends_with(back)) return false;
    text = text.substr(front.size(), text.size() - front.size() - back.size());
    return true;
}

/// Removes and returns what stands before the first `separator`, or all if there is none.
std::string_view split_off(std::string_view& text, char separator) {
    const std::string_view front = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), front.size() + 1));
    return front;
}

bool is_number(std::string_view text) {
    strip(text, "-");
    return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

Operand parse_constant(std::string_view text) {
    using enum Operand::Notation;
    const bool is_real = text.find('.') != std::string_view::npos;
    Operand operand =
        Operand::constant(is_real ? to_bits(std::stod(std::string(text))) : parse_integer(text));
    operand.notation = is_real ? real : text.starts_with("0x") ? literal : integer;
    return operand;
}

/// Takes `numbers` such as 7 or [4:7], which count from `first`.
Operand parse_range(Operand first, std::string_view numbers) {
    const bool has_last = strip(numbers, "[", "]");
    const i64 lowest = parse_integer(split_off(numbers, ':'));
    first.index += lowest;
    if (has_last) first.count = parse_integer(numbers) - lowest + 1;
    return first;
}

Operand parse_register(std::string_view text) {
    static const std::pair<std::string_view, Operand> banks[] = {
        {"v", Operand::vector(0)},
        {"s", Operand::scalar(0)},
        {"a", Operand::vector(vgpr::accumulators)},
        {"ttmp", Operand::scalar(sgpr::ttmp)},
    };
    static const std::pair<std::string_view, Operand> named[] = {
        {"vcc", Operand::scalar(sgpr::vcc)},
        {"vcc_lo", Operand::scalar(sgpr::vcc)},
        {"vcc_hi", Operand::scalar(sgpr::vcc + 1)},
        {"exec", Operand::scalar(sgpr::exec)},
        {"exec_lo", Operand::scalar(sgpr::exec)},
        {"exec_hi", Operand::scalar(sgpr::exec + 1)},
        {"null", Operand::scalar(sgpr::null)},
        {"off", Operand{}},
        {"m0", Operand::scalar(sgpr::m0)},
        {"src_scc", Operand::scalar(sgpr::scc)},
        {"src_shared_base", Operand::constant(join(0, aperture::shared))},
        {"src_private_base", Operand::constant(join(0, aperture::scratch))},
    };
    for (const auto& [letters, first] : banks) {
        std::string_view numbers = text;
        if (strip(numbers, letters) && (is_number(numbers) || numbers.starts_with('[')))
            return parse_range(first, numbers);
    }
    for (const auto& [name, operand] : named) {
        if (text == name) return operand;
    }
    throw Fault("the operand " + std::string(text));
}

Operand parse_operand(std::string_view text) {
    const bool negates = strip(text, "neg(", ")") || (!is_number(text) && strip(text, "-"));
    const bool takes_absolute = strip(text, "|", "|");
    const bool extends_sign = strip(text, "sext(", ")");
    const bool is_high = strip(text, "", ".h");
    const bool is_half = is_high || strip(text, "", ".l");

    Operand operand = is_number(text) ? parse_constant(text) : parse_register(text);
    operand.negates = negates;
    operand.takes_absolute = takes_absolute;
    operand.extends_sign = extends_sign;
    operand.keeps_rest = is_half;
    if (is_half) operand.field = Field::half(is_high);
    return operand;
}

}  // namespace

i64 parse_integer(std::string_view text) {
    std::string_view digits = text;
    const bool is_negative = strip(digits, "-");
    const int base = strip(digits, "0x") ? 16 : 10;
    u64 value = 0;
    const char* const end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, value, base);
    if (error != std::errc() || stop != end) throw Fault("the number " + std::string(text));
    return is_negative ? -value : value;
}

Statement::Statement(std::string_view text) {
    std::string_view name = split_off(text, ' ');
    for (const char* encoding : {"_dpp", "_sdwa", "_e32", "_e64"}) strip(name, "", encoding);
    mnemonic = name;

    // A comma follows each operand but the last.
    for (bool more = !text.empty(); more;) {
        std::string_view word = split_off(text, ' ');
        more = strip(word, "", ",");
        operands.push_back(parse_operand(word));
    }
    while (!text.empty()) {
        std::string_view word = split_off(text, ' ');
        const std::string_view modifier = split_off(word, ':');
        modifiers_.push_back({modifier, word});
    }
}

std::optional<std::string_view> Statement::take(std::string_view name) {
    const auto found = std::ranges::find(modifiers_, name, &Modifier::name);
    if (found == modifiers_.end()) return std::nullopt;
    const std::string_view value = found->value;
    modifiers_.erase(found);
    return value;
}

i64 Statement::take_number(std::string_view name, i64 otherwise) {
    const auto value = take(name);
    return value ? parse_integer(*value) : otherwise;
}

u32 Statement::take_bits(std::string_view name, u32 otherwise) {
    auto list = take(name);
    if (!list) return otherwise;
    strip(*list, "[", "]");
    u32 bits = 0;
    for (int item = 0; !list->empty(); ++item) bits |= parse_integer(split_off(*list, ',')) << item;
    return bits;
}

void Statement::expect_all_taken() const {
    if (has_modifiers()) throw Fault("the modifier " + std::string(modifiers_[0].name));
}

}  // namespace waveblas::emulator
