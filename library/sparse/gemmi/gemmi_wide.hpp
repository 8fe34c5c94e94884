// gemmi with groups of 8 lanes or more. Unless a band's lines can be dealt out, the groups take
// equal shares of its entries.
#pragma once

#include "sparse/gemmi/gemmi_dealt.hpp"

namespace waveblas {

template <class Operands>
class WideBlock {
    using Sums = typename Operands::Sums;
    static constexpr int batch_size = Operands::loads_in_flight;

public:
    using Band = GemmiBand<Operands, sizeof(StagedBatch<Operands>) / batch_size>;
    static constexpr auto plan = plan_wide_gemmi;
    static constexpr int max_threads = 1024;
    static constexpr int resident_blocks = 1;

    __device__ explicit WideBlock(const Band& band) : band_(band), grid_(band.grid) {}

    __device__ static void run(Band& band, const BandPlace& place) {
        const GemmiGrid& grid = band.grid;
        if (grid.may_deal && place.index < grid.bands &&
            DealtBand(band, band.operands, place).try_run()) {
            return;
        }
        band.run(place, [&] { WideBlock(band).sum_equal_shares(); });
    }

private:
    __device__ void sum_equal_shares() const {
        const int share =
            round_up((band_.piece.length + grid_.groups() - 1) >> grid_.groups_log2(), batch_size);
        const int begin = at_most(band_.piece.length, band_.group() * share);
        const int end = at_most(band_.piece.length, begin + share);
        EntryStream<Operands> stream(band_.operands, &band_.piece.origin, begin, end,
                                     grid_.group_size(), band_.staging);

        if (thread_index() < band_.piece.lines)
            band_.plans[thread_index()] = band_.plan(thread_index(), share);
        int line = partition_point(0, band_.piece.lines - 1,
                                   [&](int i) { return band_.starts[i + 1] <= begin; });
        stream.sum_between_stops(
            band_.operands.a_rows(band_.row()), at_most(end, band_.starts[line + 1]),
            [&](const Sums& sums, int stop) {
                band_.stretches[(line << grid_.group_log2) + thread_index()] = sums;
                if (stop == end) return 0;
                while (band_.starts[++line + 1] == stop) {
                }
                return at_most(end, band_.starts[line + 1]);
            });
    }

    const Band& band_;
    const GemmiGrid& grid_;
};

}  // namespace waveblas
