#include "common/values.hpp"

#include <waveblas_compat/narrow.h>

#include <array>
#include <charconv>
#include <cstring>

namespace waveblas::compat {
namespace {

template <class T>
T load(const void* address, int position = 0) {
    T value;
    std::memcpy(&value, static_cast<const char*>(address) + position * sizeof value, sizeof value);
    return value;
}

template <class... Arguments>
std::string to_text(Arguments... arguments) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), arguments...).ptr};
}

}  // namespace

size_t size_of(waveblas_type type) {
    switch (type) {
        case WAVEBLAS_I8: return 1;
        case WAVEBLAS_F16:
        case WAVEBLAS_BF16: return 2;
        case WAVEBLAS_I32:
        case WAVEBLAS_F32: return 4;
        case WAVEBLAS_C64: return 16;
        default: return 8;
    }
}

Number load_number(waveblas_type type, const void* address) {
    switch (type) {
        case WAVEBLAS_I8: return {static_cast<double>(load<int8_t>(address))};
        case WAVEBLAS_I32: return {static_cast<double>(load<int32_t>(address))};
        case WAVEBLAS_I64: return {static_cast<double>(load<int64_t>(address))};
        case WAVEBLAS_F16: return {waveblas_compat::widen_f16(load<uint16_t>(address))};
        case WAVEBLAS_BF16: return {waveblas_compat::widen_bf16(load<uint16_t>(address))};
        case WAVEBLAS_F32: return {load<float>(address)};
        case WAVEBLAS_F64: return {load<double>(address)};
        case WAVEBLAS_C32: return {load<float>(address), load<float>(address, 1)};
        default: return {load<double>(address), load<double>(address, 1)};
    }
}

void store_number(waveblas_type type, Number number, const void* address) {
    const double wide[] = {number.real, number.imag};
    const float narrow[] = {static_cast<float>(number.real), static_cast<float>(number.imag)};
    const bool is_double = type == WAVEBLAS_F64 || type == WAVEBLAS_C64;
    std::memcpy(const_cast<void*>(address), is_double ? static_cast<const void*>(wide) : narrow,
                size_of(type));
}

std::string real_text(double value) {
    return to_text(value, std::chars_format::general, 6);
}

std::string exact_text(double value, bool is_double) {
    constexpr auto general = std::chars_format::general;
    return is_double ? to_text(value, general) : to_text(static_cast<float>(value), general);
}

std::string address_text(const void* address) {
    if (address == nullptr) return "0";
    return to_text(reinterpret_cast<uintptr_t>(address), 16).insert(0, "0x");
}

}  // namespace waveblas::compat
