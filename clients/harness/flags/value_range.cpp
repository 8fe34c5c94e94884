#include "harness/flags/value_range.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "harness/format.hpp"

namespace waveblas::clients {
namespace {

struct Precision {
    int bits;
    double least_normal;
};

Precision precision_of(waveblas_type type) {
    if (format_of(type).is_integer()) return {64, 1};
    switch (real_type(type)) {
        case WAVEBLAS_F16: return {11, 0x1p-14};
        case WAVEBLAS_BF16: return {8, 0x1p-126};
        case WAVEBLAS_F32: return {24, 0x1p-126};
        default: return {53, 0};  // The values are doubles already.
    }
}

}  // namespace

ValueRange::ValueRange(const ValueList& values) {
    for (std::size_t entry = 0; entry < values.size(); ++entry) {
        for (const double part : {values[entry].real(), values[entry].imag()}) {
            if (part == 0 || !std::isfinite(part)) continue;
            const double magnitude = std::abs(part);
            lowest_ = std::min(lowest_, part);
            highest_ = std::max(highest_, part);
            least_magnitude_ = std::min(least_magnitude_, magnitude);
            if (magnitude > 0x1p53 || magnitude != std::trunc(magnitude)) continue;
            const auto whole = static_cast<std::uint64_t>(magnitude);
            whole_bits_ =
                std::max(whole_bits_, 64 - std::countl_zero(whole) - std::countr_zero(whole));
        }
    }
}

std::optional<double> ValueRange::overflow(waveblas_type type) const {
    const Format format = format_of(type);
    for (const double value : {highest_, lowest_}) {
        const auto end = static_cast<double>(format.sign_mask());
        const bool fits = format.is_integer()
                              ? std::rint(value) >= -end && std::rint(value) < end
                              : std::isfinite(format.decode(format.encode(value)).real());
        if (!fits) return value;
    }
    return std::nullopt;
}

bool ValueRange::suits(waveblas_type type) const {
    const auto [bits, least_normal] = precision_of(type);
    return !overflow(type) && least_magnitude_ >= least_normal && whole_bits_ <= bits;
}

}  // namespace waveblas::clients
