// Equal work for each wavefront, whatever the lengths of the lines.
//
// Lay the entries of a CSR matrix end to end, with a small gap after each line, and divide that
// path into equal *shares*. This is Merrill and Garland's merge path, except that a *border* which
// falls in a short line moves back to its start. So only long lines are *cut* into *pieces*.
#pragma once

#include <limits>

#include "device/divider.hpp"
#include "device/sparse_view.hpp"
#include "device/wave.hpp"
#include "sparse/spmv/share_schedule.hpp"

namespace waveblas {

constexpr int share_threads = 128;

class SharePath {
public:
    /// `borders` come from a plan, or are null.
    SharePath(const waveblas_sparse_matrix& a, const ShareSchedule& schedule, const Border* borders)
        : offsets(a.offsets, a.indexing.offset_type, a.indexing.base),
          shares(schedule.shares),
          step_alignment(schedule.step_alignment),
          lines_(a.rows),
          longest_whole_line_(schedule.longest_whole_line),
          share_cost_(schedule.share_cost),
          borders_(borders) {}

    /// The share's beginning in even lanes, and its end in odd ones. An `Int` holds the path's
    /// length.
    template <class Int, int Lanes>
    [[nodiscard]] __device__ Border find_borders(int64_t share) const {
        const int side = lane_index<Lanes>() % 2;
        if (borders_ != nullptr) return platform::in_device_memory(borders_)[share + side];

        const Indices<Int> stored = offsets.tail<Int>(0);
        const Indices<Int> starts = stored.counted_from(stored[0]);
        const auto lines = static_cast<Int>(lines_);
        // The path starts at 1, so that the first share has even an empty first line.
        const auto place_of = [](Int line, Int entry) { return 1 + line_cost * line + entry; };
        // The last share takes all that is left, in case the count of entries was too low.
        const auto start_of = [&](int64_t number) {
            return number < shares ? static_cast<Int>(number * share_cost_.divisor())
                                   : std::numeric_limits<Int>::max();
        };
        const Int places[2] = {start_of(share), start_of(share + 1)};

        // Each round narrows both searches by the number of lanes.
        constexpr int lanes_log2 = ceil_log2(Lanes);
        Int found[2] = {};
#pragma unroll 1
        for (int shift = (ceil_log2(lines_ + 1) - 1) / lanes_log2 * lanes_log2; shift >= 0;
             shift -= lanes_log2) {
            Int ends[2];
            const int64_t leap = int64_t{lane_index<Lanes>() + 1} << shift;
            const auto probe = [&](int i) { return found[i] + at_most(lines + 1, leap); };
#pragma unroll
            for (int i = 0; i < 2; ++i) ends[i] = starts[at_most(lines, probe(i))];
#pragma unroll
            for (int i = 0; i < 2; ++i) {
                found[i] += Int{wave_count(probe(i) <= lines &&
                                           place_of(probe(i) - 1, ends[i]) <= places[i])}
                            << shift;
            }
        }

        const Int line = side == 0 ? found[0] : found[1];
        const Int start = starts[line];
        const Int stop = starts[at_most(lines, line + 1)];
        const Int entry = (side == 0 ? places[0] : places[1]) - place_of(line, 0);
        if (entry <= start || stop - start <= longest_whole_line_)
            return {line, offsets[0] + start, 0, 0};
        const auto share_of = [&](Int piece_entry) {
            return at_most(static_cast<int>(shares - 1),
                           share_cost_.divide(place_of(line, piece_entry)).quotient);
        };
        return {line, offsets[0] + entry, share_of(start), share_of(stop - 1)};
    }

    IndexArray offsets;
    int64_t shares;
    int step_alignment;

private:
    int64_t lines_;
    int64_t longest_whole_line_;
    Divider share_cost_;
    const Border* borders_;
};

/// A wavefront's share. Its lines count from `first_line`, and its entries from `origin`.
template <int Lanes>
struct Share {
    /// A line for each lane. Past the last, `stop` is beyond every entry.
    struct Window {
        int first;
        int start;
        int stop;
    };

    __device__ Share(const SharePath& path, const Border& border)
        : first_line(wave_shuffle(border.line, 0)),
          lines(wave_shuffle(static_cast<int>(border.line - first_line), 1)),
          origin(wave_shuffle(border.entry, 0) & -path.step_alignment),
          begin(wave_shuffle(static_cast<int>(border.entry - origin), 0)),
          end(wave_shuffle(static_cast<int>(border.entry - origin), 1)),
          stops(path.offsets.tail<int>(first_line + 1)
                    .counted_from(static_cast<int>(origin + path.offsets.base()))) {}

    [[nodiscard]] __device__ Window window(int first) const {
        const int line = first + lane_index<Lanes>();
        if (line >= lines) return {first, 0, INT32_MAX};
        return {first, line > 0 ? stops[line - 1] : begin, stops[line]};
    }

    /// Calls `body(line, start, stop)` on one lane for each line, from the window's first on, that
    /// stops at or before `limit`. Returns the next line.
    template <class Body>
    __device__ int for_each_line(Window next, int limit, Body body) const {
        while (true) {
            if (next.stop <= limit) body(next.first + lane_index<Lanes>(), next.start, next.stop);
            if (const int ended = wave_count(next.stop <= limit); ended < Lanes)
                return next.first + ended;
            next = window(next.first + Lanes);
        }
    }

    int64_t first_line;
    int lines;  ///< That end in the share.
    int64_t origin;
    int begin;
    int end;
    Indices<int> stops;
};

}  // namespace waveblas
