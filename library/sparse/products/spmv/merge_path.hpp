// Equal work for each wavefront, whatever the lengths of the lines.
//
// Lay the entries of a CSR matrix end to end, with a small gap after each line, and divide that
// path into equal *partitions*. This is Merrill and Garland's merge path, except that a *boundary*
// which falls in a short line moves back to its start. So only long lines are *split* into
// *segments*.
#pragma once

#include <limits>

#include "device/divider.hpp"
#include "device/sparse_view.hpp"
#include "device/wave.hpp"
#include "sparse/products/spmv/spmv_schedule.hpp"

namespace waveblas {

class MergePath {
public:
    /// `boundaries` come from a plan, or are null.
    MergePath(const waveblas_sparse_matrix& a, const SpmvSchedule& schedule,
              const Boundary* boundaries)
        : offsets(a.offsets, a.indexing.offset_type, a.indexing.base),
          partitions(schedule.partitions),
          step_alignment(schedule.step_alignment),
          lines_(a.rows),
          longest_whole_line_(schedule.longest_whole_line),
          partition_cost_(schedule.partition_cost),
          boundaries_(boundaries) {}

    /// The partition's beginning in even lanes, and its end in odd ones. An `Int` holds the path's
    /// length.
    template <class Int, int Lanes>
    [[nodiscard]] __device__ Boundary find_boundaries(int64_t partition) const {
        const int side = lane_index<Lanes>() % 2;
        if (boundaries_ != nullptr)
            return platform::in_device_memory(boundaries_)[partition + side];

        const Indices<Int> stored = offsets.tail<Int>(0);
        const Indices<Int> starts = stored.counted_from(stored[0]);
        const auto lines = static_cast<Int>(lines_);
        // The path starts at 1, so that the first partition has even an empty first line.
        const auto place_of = [](Int line, Int entry) { return 1 + line_cost * line + entry; };
        // The last partition takes all that is left, in case the count of entries was too low.
        const auto start_of = [&](int64_t number) {
            return number < partitions ? static_cast<Int>(number * partition_cost_.divisor())
                                       : std::numeric_limits<Int>::max();
        };
        const Int places[2] = {start_of(partition), start_of(partition + 1)};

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
        const auto partition_of = [&](Int segment_entry) {
            return at_most(static_cast<int>(partitions - 1),
                           partition_cost_.divide(place_of(line, segment_entry)).quotient);
        };
        return {line, offsets[0] + entry, partition_of(start), partition_of(stop - 1)};
    }

    IndexArray offsets;
    int64_t partitions;
    int step_alignment;

private:
    int64_t lines_;
    int64_t longest_whole_line_;
    Divider partition_cost_;
    const Boundary* boundaries_;
};

/// A wavefront's partition. Its lines count from `first_line`, and its entries from `origin`.
template <int Lanes>
struct Partition {
    /// A line for each lane. Past the last, `stop` is beyond every entry.
    struct Window {
        int first;
        int start;
        int stop;
    };

    __device__ Partition(const MergePath& path, const Boundary& boundary)
        : first_line(wave_shuffle(boundary.line, 0)),
          lines(wave_shuffle(static_cast<int>(boundary.line - first_line), 1)),
          origin(wave_shuffle(boundary.entry, 0) & -path.step_alignment),
          begin(wave_shuffle(static_cast<int>(boundary.entry - origin), 0)),
          end(wave_shuffle(static_cast<int>(boundary.entry - origin), 1)),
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
    int lines;  ///< That end in the partition.
    int64_t origin;
    int begin;
    int end;
    Indices<int> stops;
};

}  // namespace waveblas
