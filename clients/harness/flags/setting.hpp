// Values of flags that know whether they were read, so that no flag is ignored.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace waveblas::clients {

/// A flag that the command line gave a value other than its default.
struct GivenFlag {
    std::string name;
    bool is_read = false;
};

using GivenFlags = std::vector<std::shared_ptr<GivenFlag>>;

/// Reading it, or any copy of it, counts its flag as used. So read it only where it takes effect.
template <class Value>
class Setting {
public:
    Setting() = default;
    explicit Setting(Value fallback) : value_(std::move(fallback)) {}

    /// What replaces a flag's value does not stand for that flag.
    template <class Other>
        requires std::is_assignable_v<Value&, const Other&>
    Setting& operator=(const Other& value) {
        value_ = value;
        flag_ = nullptr;
        return *this;
    }

    const Value& operator()() const {
        if (flag_) flag_->is_read = true;
        return value_;
    }

    /// Does not count as a use.
    [[nodiscard]] const Value& peek() const { return value_; }

private:
    friend class FlagParser;

    Value value_{};
    std::shared_ptr<GivenFlag> flag_;
};

/// Throws std::invalid_argument, naming each flag that building a call of `function` never read.
inline void refuse_unread(const GivenFlags& flags, const std::string& function) {
    std::string names;
    for (const auto& flag : flags) {
        if (!flag->is_read) names += (names.empty() ? "" : ", ") + flag->name;
    }
    if (names.empty()) return;
    throw std::invalid_argument(names + " would have no effect on this " + function);
}

}  // namespace waveblas::clients
