// The numbers behind geam's choice of kernel.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H100 or an H200.
struct GeamTuning {
    /// Most elements of a transposed matrix that is read through the cache, without tiles.
    int cached_elements = 1024;
    /// Most elements read through the cache if the matrix would not fill square tiles.
    int cached_ragged_elements = 8192;
    /// Least fraction of its tiles that a matrix must cover to count as filling them.
    double tile_fill = 0.6;
    /// Widest thin side at which strips beat the tiles of single elements.
    int strip_side = 24;
    /// Strips take as long as this many nearly empty such tiles, for each tileful of elements: with
    /// one transposed input, and with two.
    double strip_cost = 2.5;
    double twice_staged_strip_cost = 3.5;
    /// And as this many more for each processor, since their long code is slow to fetch.
    int strip_start = 3;
};

/// Not measured on other chips. CDNA's are scaled to its wavefront, 64 KiB of LDS and 16 KiB of L1.
constexpr Tuned<GeamTuning> geam_tuning{
    .cdna = {.cached_elements = 256, .cached_ragged_elements = 1024}};

}  // namespace waveblas
