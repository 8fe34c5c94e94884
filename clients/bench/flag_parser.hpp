// The part of CLI11 that the three tools use. Its header is so slow to compile that only
// flag_parser.cpp includes it.
#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/flags/setting.hpp"
#include "harness/names.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace waveblas::clients {

/// The least and the most that a number may be.
struct Bounds {
    double least, most;
};

/// Refers to a flag of a parser.
class Flag {
public:
    explicit Flag(CLI::Option* option) : option_(option) {}

    Flag within(Bounds bounds) const;
    Flag needs(Flag other) const;
    Flag excludes(std::initializer_list<Flag> others) const;

    [[nodiscard]] bool is_given() const;
    [[nodiscard]] std::string name() const;

private:
    friend class FlagParser;

    CLI::Option* option_;
};

/// `names` are such as "-m,--sizem". Of a flag that is repeated the last counts, unless it fills a
/// vector.
class FlagParser {
public:
    FlagParser(const std::string& program, const std::string& summary, const std::string& version);
    FlagParser(const FlagParser&) = delete;
    FlagParser& operator=(const FlagParser&) = delete;
    ~FlagParser();

    /// Later flags stand under this heading in the help.
    void begin_group(const std::string& heading);
    void later_flags_need(std::optional<Flag> flag) { prerequisite_ = flag; }

    /// For the types that flag_parser.cpp lists.
    template <class Target>
    Flag value(const std::string& names, Target& target, const std::string& help);

    Flag value(const std::string& names, auto& number, Bounds bounds, const std::string& help) {
        return value(names, number, help).within(bounds);
    }

    Flag folder(const std::string& names, auto& path, const std::string& help) {
        return labelled(value(names, path, help), "DIR");
    }

    /// A flag with no value. A name that starts with ! clears the target.
    Flag toggle(const std::string& names, bool& target, const std::string& help);

    /// Passes the value to `accept`, once it is known to be among the `choices`, if there are any.
    Flag word(const std::string& names, const std::vector<std::string>& choices,
              const std::function<void(const std::string&)>& accept, const std::string& help);

    template <class Meaning, class Target>
    Flag choice(const std::string& names, const Names<Meaning>& meanings, Target& target,
                const std::string& help) {
        std::vector<std::string> choices(meanings.size());
        std::ranges::transform(meanings, choices.begin(), &Names<Meaning>::value_type::first);
        const auto accept = [=, &target](const std::string& name) {
            target = meanings[std::ranges::find(choices, name) - choices.begin()].second;
        };
        return word(names, choices, accept, help);
    }

    // The same three, for a setting.

    template <class Value>
    Flag value(const std::string& names, Setting<Value>& target, const std::string& help) {
        return watch(value(names, target.value_, help), target);
    }

    Flag toggle(const std::string& names, Setting<bool>& target, const std::string& help) {
        return watch(toggle(names, target.value_, help), target);
    }

    template <class Meaning, class Value>
    Flag choice(const std::string& names, const Names<Meaning>& meanings, Setting<Value>& target,
                const std::string& help) {
        return watch(choice(names, meanings, target.value_, help), target);
    }

    /// False once it has printed the help or the version. Throws BadSyntax, or
    /// std::invalid_argument for a value that is out of range.
    bool parse(const std::vector<std::string>& arguments);

    /// The settings' flags in the latest command. One that repeats its default says nothing.
    [[nodiscard]] const GivenFlags& given() const { return given_; }

private:
    Flag add(CLI::Option* option) const;
    static Flag labelled(Flag flag, const std::string& label);

    template <class Value>
    Flag watch(Flag flag, Setting<Value>& setting) {
        after_parsing_.emplace_back([this, flag, &setting, fallback = setting.value_] {
            if (!flag.is_given() || setting.value_ == fallback) return;
            setting.flag_ =
                given_.emplace_back(std::make_shared<GivenFlag>(GivenFlag{flag.name()}));
        });
        return flag;
    }

    std::unique_ptr<CLI::App> app_;
    std::optional<Flag> prerequisite_;
    std::vector<std::function<void()>> after_parsing_;
    GivenFlags given_;
};

}  // namespace waveblas::clients
