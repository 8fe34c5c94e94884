// How an argument of hipBLAS or hipSPARSE becomes one of the library beneath it.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

namespace waveblas::compat {

/// Pairs of an enumerator and its twin in the library beneath. An enum without any is passed as a
/// number.
template <class Enum>
inline constexpr auto twins = nullptr;

template <class Enum>
concept HasTwins = !std::is_null_pointer_v<decltype(twins<Enum>)>;

template <class Enum>
bool is_known(Enum value) {
    if constexpr (HasTwins<Enum>) {
        for (const auto& [own, twin] : twins<Enum>) {
            if (own == value) return true;
        }
    }
    return !HasTwins<Enum>;
}

/// The first of `Own`'s enumerators with this twin, or else `otherwise`.
template <class Own, class Twin>
Own from_twin(Twin value, Own otherwise = {}) {
    for (const auto& [own, twin] : twins<Own>) {
        if (twin == value) return own;
    }
    return otherwise;
}

/// Stands for the caller's output during one call, and then passes on any value that it was given.
template <class Own, class Twin>
class Output {
public:
    explicit Output(Own* own) : own_(own) { std::memset(&twin_, 0xff, sizeof twin_); }
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    ~Output() {
        if (static_cast<int>(twin_) == -1) return;
        if constexpr (HasTwins<Own>) {
            *own_ = from_twin<Own>(twin_);
        } else {
            *own_ = static_cast<Own>(twin_);
        }
    }

    operator Twin*() { return own_ != nullptr ? &twin_ : nullptr; }

private:
    Own* own_;
    Twin twin_;
};

template <class Twin, class Own>
auto as(Own value) {
    using OwnPointee = std::remove_pointer_t<Own>;
    if constexpr (HasTwins<Own>) {
        for (const auto& [own, twin] : twins<Own>) {
            if (own == value) return twin;
        }
        return twins<Own>.front().second;
    } else if constexpr (std::is_pointer_v<Own> &&
                         (std::is_enum_v<OwnPointee> || std::is_same_v<Twin, size_t*>)) {
        return Output<OwnPointee, std::remove_pointer_t<Twin>>(value);
    } else if constexpr (std::is_pointer_v<Own>) {
        return static_cast<Twin>(const_cast<void*>(static_cast<const void*>(value)));
    } else if constexpr (std::is_class_v<Own>) {
        return Twin(value.x, value.y);
    } else {
        return static_cast<Twin>(value);
    }
}

}  // namespace waveblas::compat
