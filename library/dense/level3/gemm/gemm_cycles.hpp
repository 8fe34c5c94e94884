// Estimates of the clock cycles that a call would take in the direct kernel and the tiled ones.
#pragma once

#include "dense/level3/gemm/gemm_schedule.hpp"
#include "dense/level3/gemm/gemm_tuning.hpp"

namespace waveblas {

class GemmCycles {
public:
    GemmCycles(const Device& device, const GemmCall& call);

    /// Infinite if that kernel cannot take the call.
    [[nodiscard]] double direct() const;

    /// Of the processor that gets most of the tiles of one launch.
    [[nodiscard]] double tiles(const GemmSchedule& schedule, TileShape shape, int64_t count) const;

    /// Of the launches before a pass, and of the one after the last.
    [[nodiscard]] double repacking(const GemmSchedule& schedule, double bytes) const;
    [[nodiscard]] double join(double bytes) const;

    [[nodiscard]] double memory_cycles(double bytes) const;
    [[nodiscard]] double overlapped(double first, double second) const;

private:
    /// What a factor adds to the cycles of each panel.
    struct PanelCost {
        double busy = 0;
        double stall = 0;  ///< Which other blocks can fill.
    };

    [[nodiscard]] PanelCost copies(GemmKernel kernel, const waveblas_matrix& a, int rows,
                                   bool is_repacked) const;
    [[nodiscard]] double product(TileShape shape, bool warpgroups) const;
    [[nodiscard]] double panels_of(const GemmSchedule& schedule) const;
    [[nodiscard]] double weighted_result_bytes(const GemmSchedule& schedule, TileShape shape) const;
    [[nodiscard]] double warpgroup_tiles(const GemmSchedule& schedule, TileShape shape,
                                         double count) const;
    [[nodiscard]] double rate(bool warpgroups) const;
    [[nodiscard]] double plain_rate() const;  ///< Without matrix cores.

    const Device& device_;
    const GemmTuning& tuning_;
    const GemmCall& call_;
    waveblas_matrix b_;  ///< As rows by terms.
    int64_t m_, n_, k_;
    int products_;
    int size_;
    double bytes_;  ///< Of the factors and the output.
};

}  // namespace waveblas
