// Reads, in one pass, the numbers that need neither more than 64 bits nor careful rounding. They
// are most of a file. The text must end in a character that no number holds.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

namespace waveblas::clients::matrix_market {

template <class Number>
struct ShortNumber {
    Number value{};
    const char* end = nullptr;  ///< Null unless the text starts with such a number.
};

inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Returns the end of the digits. `number` wraps if they are too many.
inline const char* append_digits(const char* next, uint64_t& number) {
    for (; is_digit(*next); ++next) number = 10 * number + (*next - '0');
    return next;
}

/// Has no branch, as signs follow no pattern.
inline const char* past_sign(const char* text) {
    return text + static_cast<int>(*text == '-') + static_cast<int>(*text == '+');
}

inline ShortNumber<int64_t> short_digits(const char* first) {
    uint64_t digits = 0;
    const char* const last = append_digits(first, digits);
    if (last == first || last - first > std::numeric_limits<int64_t>::digits10) return {};
    return {static_cast<int64_t>(digits), last};
}

/// Fortran marks the exponent of a double with a D.
inline bool is_exponent_mark(char c) {
    return c == 'e' || c == 'E' || c == 'd' || c == 'D';
}

inline ShortNumber<double> short_real(const char* text) {
    const int minus = static_cast<int>(*text == '-');
    // A line of one digit has 20 ns at 100 MB/s, which is too little for the general way.
    if (is_digit(text[minus]) && text[minus + 1] <= ' ') {
        return {std::copysign(text[minus] - '0', -minus), text + minus + 1};
    }

    const char* const first = past_sign(text);
    uint64_t digits = 0;
    const char* const point = append_digits(first, digits);
    const char* const fraction = *point == '.' ? point + 1 : point;
    const char* last = *point == '.' ? append_digits(fraction, digits) : point;
    const int64_t length = (point - first) + (last - fraction);
    if (length == 0 || length > std::numeric_limits<double>::digits10) return {};

    int64_t scale = fraction - last;
    if (is_exponent_mark(*last)) {
        const auto [exponent, end] = short_digits(past_sign(last + 1));
        scale += last[1] == '-' ? -exponent : exponent;
        last = end;
    }

    // The digits are exact in a double, as are these, so the result is rounded only once.
    static constexpr std::array powers_of_ten = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (std::abs(scale) >= std::ssize(powers_of_ten)) return {};
    auto size = static_cast<double>(static_cast<int64_t>(digits));
    if (scale < 0) size /= powers_of_ten[-scale];
    if (scale > 0) size *= powers_of_ten[scale];
    return {std::copysign(size, -minus), last};
}

}  // namespace waveblas::clients::matrix_market
