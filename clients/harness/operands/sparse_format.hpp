// What sets the sparse formats apart.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>

namespace waveblas::clients {

constexpr bool goes_by_column(std::int64_t format) {
    return format == WAVEBLAS_CSC || format == WAVEBLAS_BSC || format == WAVEBLAS_ELL_BY_COLUMN;
}

constexpr bool has_blocks(std::int64_t format) {
    return format == WAVEBLAS_BSR || format == WAVEBLAS_BSC;
}

constexpr bool has_slots(std::int64_t format) {
    return format == WAVEBLAS_ELL || format == WAVEBLAS_ELL_BY_COLUMN;
}

/// Whether it stores more than the entries.
constexpr bool is_padded(std::int64_t format) {
    return has_blocks(format) || has_slots(format);
}

constexpr bool has_offsets(std::int64_t format) {
    return format != WAVEBLAS_COO && !has_slots(format);
}

/// The least width of ELL that has this many slots.
constexpr std::int64_t slots_per_line(std::int64_t slots, std::int64_t lines) {
    return lines > 0 ? (slots + lines - 1) / lines : 0;
}

struct BlockForm {
    std::int64_t side = 1;
    bool transposed = false;

    [[nodiscard]] std::int64_t size() const { return side * side; }
    /// Where the element of a matrix at this line and position lies within its block.
    [[nodiscard]] std::int64_t place(std::int64_t line, std::int64_t position) const {
        return transposed ? position % side * side + line % side
                          : line % side * side + position % side;
    }
};

}  // namespace waveblas::clients
