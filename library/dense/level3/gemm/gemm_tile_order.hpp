// Which part of a batch of products each block computes.
#pragma once

#include "dense/level3/gemm/gemm_schedule.hpp"
#include "device/divider.hpp"

namespace waveblas {

struct GemmTile {
    int member;
    int slot;  ///< The member of the output, which has one for each split of each product.
    int64_t row, col;
    int64_t first_term, terms;
};

/// Tiles run down the columns of a *band* of a few rows of tiles, so that those which are computed
/// at one time share their factors in the cache. There are at most 2^30: see parts_of().
class TileOrder {
public:
    TileOrder(const GemmCall& call, const GemmSchedule& schedule, int rows, int cols)
        : TileOrder(ceil_div(call.d.rows, rows), ceil_div(call.d.cols, cols), schedule.band_tiles,
                    schedule.splits) {
        count_ = static_cast<int>(call.d.batch.count * schedule.splits * slot_tiles_.divisor());
        terms_ = call.a.cols;
        split_terms_ = schedule.split_terms;
        rows_ = rows;
        cols_ = cols;
    }

    [[nodiscard]] constexpr int count() const { return count_; }

    __device__ GemmTile operator[](int index) const {
        const auto [slot, in_slot] = slot_tiles_.divide(index);
        const auto [member, split] = splits_.divide(slot);
        const auto [band, in_band] = band_tiles_.divide(in_slot);
        const bool is_last = band_tiles_.divisor() > slot_tiles_.divisor() - in_slot + in_band;
        const auto [col, row] = is_last ? last_height_.divide(in_band) : height_.divide(in_band);
        const int64_t first_term = split * split_terms_;
        return {member,
                slot,
                int64_t{band * height_.divisor() + row} * rows_,
                int64_t{col} * cols_,
                first_term,
                at_most(split_terms_, terms_ - first_term)};
    }

private:
    TileOrder(int64_t down, int64_t across, int64_t height, int64_t splits)
        : slot_tiles_(down * across),
          splits_(splits),
          band_tiles_(height * across),
          height_(height),
          last_height_((down - 1) % height + 1) {}

    Divider32 slot_tiles_, splits_, band_tiles_, height_, last_height_;
    int64_t terms_ = 0, split_terms_ = 0;
    int count_ = 0, rows_ = 0, cols_ = 0;
};

}  // namespace waveblas
