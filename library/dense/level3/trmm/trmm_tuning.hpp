// The numbers behind products with a triangular, symmetric or Hermitian factor.
#pragma once

#include "runtime/device.hpp"

namespace waveblas {

/// Measured on an H100 and an H200, but for the sizes of panels, which are estimates.
struct TrmmTuning {
    /// Most real multiply-adds for each processor at which a staircase has the smallest steps.
    double small_terms = 0x1p24;
    /// So it has up to this many columns, if both factors run along the terms.
    int along_terms_cols = 384;
    /// Fewest rows of `a` for the largest steps. A product of few columns takes them sooner.
    int tall_side = 6144;
    /// Fewest rows of an `a` that the cache does not hold.
    int uncached_side = 4096;
    /// A triangle is copied and padded if it has at most this many rows, and at most this many for
    /// each column of the product; and that has at least this many results for each processor.
    int padded_side = 4096;
    int padded_ratio = 3;
    int padded_results = 1 << 11;
    /// A symmetric factor is copied to a full matrix, unless it has this many rows for each column
    /// of the product. Then the copy would cost more than the launches that it saves.
    int thin_ratio = 8;
    /// A copy of fewer rows than this always costs less.
    int cached_side = 512;
    /// A single block is copied if it has more rows than this, and the product has this many
    /// columns for each, and this many multiply-adds for each processor.
    int narrow_side = 8;
    int wide_ratio = 24;
    int copied_terms = 1 << 17;
    /// The sliced kernel takes an `a` of more rows than the first, and at most the second.
    int unsliced_order = 16;
    int sliced_order = 8192;
    double most_sliced_cycles = 400e3;
    /// Its cycles for a term of a tile of side 16, and of 32; and the terms that a tile's start and
    /// end are worth.
    double narrow_term_cycles = 5.5;
    double wide_term_cycles = 16;
    double tile_terms = 170;
    /// A busy processor takes this share of those in f32, and this much more for each factor that
    /// runs along the terms.
    double f32_share = 0.83;
    double along_terms = 0.16;
    /// The share that still shows of the shorter of two times: the longest tile's, and a
    /// processor's.
    double exposed = 0.18;
    /// The other ways take so many cycles for their launches, and for each row; and a processor
    /// does so many multiply-adds in one. Fewer columns than `least_cols` take them as long.
    double launch_cycles = 23e3;
    double row_cycles = 7;
    double rate = 66;
    int least_cols = 18;
    /// In place, `b` is copied a panel at a time, of about this many elements for each processor.
    int panel_elements = 1 << 18;
    int least_panel_cols = 256;
};

/// The sliced kernel needs fast f64 matrix cores, and has not been measured on other chips.
constexpr Tuned<TrmmTuning> trmm_tuning{
    .other_nvidia = {.sliced_order = 0}, .cdna = {.sliced_order = 0}, .rdna = {.sliced_order = 0}};

}  // namespace waveblas
