// Tests what a header claims, before anything of that size is allocated.
#pragma once

#include <algorithm>
#include <cstdint>

#include "harness/host_vector.hpp"
#include "matrix_market/scanner.hpp"
#include "matrix_market/shape.hpp"

namespace waveblas::clients::matrix_market {

/// In floating point, as the sizes are not yet known to be sane.
struct Claim {
    Shape shape;
    double entries = 0;  ///< Listed in the file.
    double words = 0;    ///< That follow the header.
};

/// Fails unless the file is long enough, and reading it stays within `memory_limit` bytes.
void check_claim(const Scanner& scanner, const Claim& claim, double memory_limit);

/// An empty list. Its room follows the file's length too, as a gzipped file may claim far more
/// than it holds.
template <class Item>
HostVector<Item> room_for(int64_t count, const Scanner& scanner) {
    constexpr int64_t items_per_byte = 4;  // Gzip packs about two lines of one digit into a byte.
    HostVector<Item> items;
    items.reserve(std::min(count, items_per_byte * scanner.bytes_on_disk()));
    return items;
}

}  // namespace waveblas::clients::matrix_market
