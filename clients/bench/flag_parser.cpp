#include "bench/flag_parser.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <type_traits>

#include "harness/errors.hpp"

namespace waveblas::clients {
namespace {

/// Leaves out which flags need or exclude which, and wraps a long list of choices.
class HelpFormatter : public CLI::Formatter {
    std::string make_option_opts(const CLI::Option* option) const override {
        if (option->get_type_size() == 0) return "";
        constexpr size_t line_width = 70;
        const std::string type = option->get_type_name();
        std::string text = " ";
        for (const char c : type.substr(type.starts_with(':') ? 1 : 0)) {
            text += c;
            if (c == ',' && text.size() - text.rfind(' ') > line_width) text += "\n      ";
        }
        return text;
    }
};

/// In decimal. CLI11 would read 010 as octal, and clamp or wrap a number that does not fit.
template <class Number>
bool convert(std::string_view text, Number& number) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc{} && stop == text.end();
}

template <class Number>
bool convert(std::string_view text, std::optional<Number>& number) {
    return convert(text, number.emplace());
}

bool convert(std::string_view text, std::filesystem::path& path) {
    path = text;
    return true;
}

bool convert(std::string_view text, std::vector<std::string>& texts) {
    texts.emplace_back(text);
    return true;
}

template <class Target>
const char* type_label() {
    if (std::is_same_v<Target, std::vector<std::string>>) return "TEXT";
    if (std::is_same_v<Target, std::filesystem::path>) return "FILE";
    const bool is_real =
        std::is_same_v<Target, double> || std::is_same_v<Target, std::optional<double>>;
    return is_real ? "FLOAT" : "INT";
}

std::string with_hint(const CLI::ParseError& error) {
    return fmt::format("{} (see --help)", error.what());
}

}  // namespace

// Unlike CLI::Range, this refuses NaN. Text that is no number is left to fail its conversion.
Flag Flag::within(Bounds bounds) const {
    return Flag(option_->check([bounds](const std::string& text) {
        const auto [least, most] = bounds;
        char* end = nullptr;
        const double value = std::strtod(text.c_str(), &end);
        if (text.empty() || *end != '\0' || (value >= least && value <= most)) return std::string();
        return fmt::format("{} is not from {} to {}", text, least, most);
    }));
}

Flag Flag::needs(Flag other) const {
    return Flag(option_->needs(other.option_));
}

Flag Flag::excludes(std::initializer_list<Flag> others) const {
    for (const Flag other : others) option_->excludes(other.option_);
    return *this;
}

bool Flag::is_given() const {
    return !option_->empty();
}

std::string Flag::name() const {
    return option_->get_name();
}

FlagParser::FlagParser(const std::string& program, const std::string& summary,
                       const std::string& version)
    : app_(std::make_unique<CLI::App>(summary + " Defaults are in brackets.", program)) {
    app_->formatter(std::make_shared<HelpFormatter>());
    app_->option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app_->set_version_flag("--version", version);
}

FlagParser::~FlagParser() = default;

void FlagParser::begin_group(const std::string& heading) {
    app_->option_defaults()->group(heading);
}

Flag FlagParser::add(CLI::Option* option) const {
    return prerequisite_ ? Flag(option).needs(*prerequisite_) : Flag(option);
}

Flag FlagParser::labelled(Flag flag, const std::string& label) {
    return Flag(flag.option_->type_name(label));
}

template <class Target>
Flag FlagParser::value(const std::string& names, Target& target, const std::string& help) {
    const auto store = [&target](const CLI::results_t& texts) {
        return std::ranges::all_of(texts, [&](const auto& text) { return convert(text, target); });
    };
    CLI::Option* option = app_->add_option(names, CLI::callback_t(store), help);
    option->type_name(type_label<Target>());
    // An unset shell variable must not pass for a flag that was left out.
    option->check([](const std::string& text) { return text.empty() ? "the value is empty" : ""; });
    if (std::is_same_v<Target, std::vector<std::string>>) option->take_all();
    return add(option);
}

using Text = const std::string&;
template Flag FlagParser::value(Text, int&, Text);
template Flag FlagParser::value(Text, std::int64_t&, Text);
template Flag FlagParser::value(Text, std::uint64_t&, Text);
template Flag FlagParser::value(Text, double&, Text);
template Flag FlagParser::value(Text, std::optional<std::int64_t>&, Text);
template Flag FlagParser::value(Text, std::optional<double>&, Text);
template Flag FlagParser::value(Text, std::filesystem::path&, Text);
template Flag FlagParser::value(Text, std::vector<std::string>&, Text);

Flag FlagParser::toggle(const std::string& names, bool& target, const std::string& help) {
    return add(app_->add_flag(names, target, help));
}

Flag FlagParser::word(const std::string& names, const std::vector<std::string>& choices,
                      const std::function<void(const std::string&)>& accept,
                      const std::string& help) {
    CLI::Option* option = app_->add_option_function<std::string>(names, accept, help);
    if (!choices.empty()) option->type_name("")->check(CLI::IsMember(choices));
    return add(option);
}

bool FlagParser::parse(const std::vector<std::string>& arguments) {
    try {
        app_->parse(std::vector(arguments.rbegin(), arguments.rend()));
        given_.clear();
        for (const auto& link_setting : after_parsing_) link_setting();
        return true;
    } catch (const CLI::Success& request) {
        app_->exit(request);
        return false;
    } catch (const CLI::ValidationError& error) {
        throw std::invalid_argument(with_hint(error));
    } catch (const CLI::ParseError& error) {
        throw BadSyntax(with_hint(error));
    }
}

}  // namespace waveblas::clients
