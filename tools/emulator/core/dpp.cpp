#include "core/dpp.hpp"

namespace waveblas::emulator {
namespace {

/// Gives the lane that `lane` reads. A row is 16 lanes, and `value` is what follows the colon.
using Pattern = int (*)(int lane, std::string_view value);

int number(std::string_view value) {
    return parse_integer(value);
}

/// An item of a list of digits, such as [1,0,3,2].
int item(std::string_view list, int index) {
    return list[1 + 2 * index] - '0';
}

int in_row_of(int lane, int place) {
    return place >= 0 && place < 16 ? (lane & ~15) + place : -1;
}

// clang-format off
constexpr std::pair<std::string_view, Pattern> patterns[] = {
    {"quad_perm", [](int lane, auto list) { return (lane & ~3) + item(list, lane % 4); }},
    {"dpp8", [](int lane, auto list) { return (lane & ~7) + item(list, lane % 8); }},
    {"row_shl", [](int lane, auto by) { return in_row_of(lane, lane % 16 + number(by)); }},
    {"row_shr", [](int lane, auto by) { return in_row_of(lane, lane % 16 - number(by)); }},
    {"row_ror", [](int lane, auto by) { return in_row_of(lane, (lane - number(by)) & 15); }},
    {"row_share", [](int lane, auto place) { return in_row_of(lane, number(place)); }},
    {"row_newbcast", [](int lane, auto place) { return in_row_of(lane, number(place)); }},
    {"row_xmask", [](int lane, auto bits) { return lane ^ number(bits); }},
    {"row_mirror", [](int lane, auto) { return lane ^ 15; }},
    {"row_half_mirror", [](int lane, auto) { return lane ^ 7; }},
    {"row_bcast", [](int lane, auto last) { return (lane & ~number(last)) - 1; }},
    {"wave_shl", [](int lane, auto) { return lane < 63 ? lane + 1 : -1; }},
    {"wave_shr", [](int lane, auto) { return lane - 1; }},
    {"wave_rol", [](int lane, auto) { return (lane + 1) & 63; }},
    {"wave_ror", [](int lane, auto) { return (lane - 1) & 63; }},
};
// clang-format on

}  // namespace

std::shared_ptr<const Dpp> Dpp::take_from(Statement& statement) {
    if (!statement.has_modifiers()) return nullptr;
    for (const auto& [name, pattern] : patterns) {
        const auto value = statement.take(name);
        if (!value) continue;
        auto dpp = std::make_shared<Dpp>();
        const i64 rows = statement.take_number("row_mask", 0xf);
        const i64 banks = statement.take_number("bank_mask", 0xf);
        for (int lane = 0; lane < most_lanes; ++lane) {
            dpp->sources[lane] = pattern(lane, *value);
            dpp->selected |= static_cast<u64>(rows >> lane / 16 & banks >> lane / 4 % 4 & 1)
                             << lane;
        }
        dpp->writes_zeros = statement.take("bound_ctrl") || name == "dpp8";
        dpp->reads_disabled = statement.take_number("fi") != 0;
        return dpp;
    }
    return nullptr;
}

bool Dpp::has_source(const Wavefront& wave, int lane) const {
    return sources[lane] >= 0 && (reads_disabled || (wave.exec() >> sources[lane] & 1) != 0);
}

Register Dpp::move(const Wavefront& wave, const Register& words) const {
    Register moved{};
    for (int lane = 0; lane < wave.lanes; ++lane) {
        if (has_source(wave, lane)) moved[lane] = words[sources[lane]];
    }
    return moved;
}

u64 Dpp::written_lanes(const Wavefront& wave) const {
    if (writes_zeros) return selected;
    u64 supplied = 0;
    for (int lane = 0; lane < wave.lanes; ++lane) supplied |= u64{has_source(wave, lane)} << lane;
    return selected & supplied;
}

}  // namespace waveblas::emulator
