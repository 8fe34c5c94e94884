// Equal work for each wavefront, whatever the lengths of the lines.
//
// Lay the entries of a CSR matrix end to end, with a small gap after each line, and divide that
// path into equal *shares*. This is Merrill and Garland's merge path, except that a *border* which
// falls in a short line moves back to its start. So only long lines are *cut*.
#pragma once

#include "device/divider.hpp"
#include "device/sparse_view.hpp"
#include "device/wave.hpp"
#include "sparse/spmv/share_schedule.hpp"

namespace waveblas {

constexpr int share_threads = 128;

struct Share {
    Border begin;
    Border end;
};

class SharePath {
public:
    /// `borders` come from a plan, or are null.
    SharePath(const waveblas_sparse_matrix& a, const ShareSchedule& schedule, const Border* borders)
        : offsets(a.offsets, a.indexing.offset_type, a.indexing.base),
          shares(schedule.shares),
          lines_(a.rows),
          longest_whole_line_(schedule.longest_whole_line),
          share_cost_(schedule.share_cost),
          borders_(borders) {}

    /// Every lane takes part, and gets the same answer.
    template <int Lanes>
    [[nodiscard]] __device__ Share find(int64_t share) const {
        if (borders_ != nullptr) {
            const Border* const planned = platform::in_device_memory(borders_) + share;
            return {planned[0], planned[1]};
        }
        const int64_t begin = share * share_cost_.divisor() - place_of(0, 0);
        const int64_t places[2] = {begin, begin + share_cost_.divisor()};
        // Each round narrows both searches by the number of lanes.
        constexpr int lanes_log2 = ceil_log2(Lanes);
        int64_t lines[2] = {};

#pragma unroll 1
        for (int shift = at_least(0, ceil_log2(lines_ + 1) - 1) / lanes_log2 * lanes_log2;
             shift >= 0; shift -= lanes_log2) {
            bool precedes[2];
#pragma unroll
            for (int i = 0; i < 2; ++i) {
                const int64_t next = lines[i] + (int64_t{lane_index<Lanes>() + 1} << shift);
                precedes[i] =
                    (offsets[at_most(lines_, next)] + line_cost * (next - 1) <= places[i]) &
                    (next <= lines_);
            }
#pragma unroll
            for (int i = 0; i < 2; ++i) lines[i] += int64_t{wave_count(precedes[i])} << shift;
        }
        return {border_in(lines[0], places[0]), border_in(lines[1], places[1])};
    }

    /// The share that holds an entry of a cut line.
    [[nodiscard]] __device__ int64_t share_of(int64_t line, int64_t entry) const {
        return share_cost_.divide(place_of(line, entry)).quotient;
    }

    IndexArray offsets;
    int64_t shares;

private:
    /// Starts at 1, so that the first share has even an empty first line.
    [[nodiscard]] __device__ int64_t place_of(int64_t line, int64_t entry) const {
        return 1 + line_cost * line + entry - offsets[0];
    }

    /// `place` counts from that of entry 0 in line 0.
    [[nodiscard]] __device__ Border border_in(int64_t line, int64_t place) const {
        const int64_t start = offsets[line];
        const int64_t length = offsets[at_most(lines_, line + 1)] - start;
        const int64_t entry = place - line_cost * line;
        const bool cuts = entry > start && length > longest_whole_line_;
        return {line, cuts ? entry : start, cuts};
    }

    int64_t lines_;
    int64_t longest_whole_line_;
    Divider share_cost_;
    const Border* borders_;
};

/// The lines that end in a share. Lines and entries count from its first.
template <int Lanes>
class ShareLines {
public:
    __device__ ShareLines(const SharePath& path, const Share& share)
        : entries(static_cast<int>(share.end.entry - share.begin.entry)),
          count(static_cast<int>(share.end.line - share.begin.line)),
          stops_(path.offsets.low_words(share.begin.line + 1)),
          origin_(static_cast<unsigned>(share.begin.entry + path.offsets.base())) {}

    [[nodiscard]] __device__ int stop(int line) const {
        return static_cast<int>(stops_[line] - origin_);
    }

    [[nodiscard]] __device__ int start(int line) const { return line > 0 ? stop(line - 1) : 0; }

    __device__ void prefetch(int line) const {
        if (line < count) platform::prefetch(&stops_[line]);
    }

    /// Calls `body(line, stop)` on one lane for each line from `first` on that stops at or before
    /// `end`. Returns the next line.
    template <class Body>
    __device__ int for_each_until(int end, int first, Body body) const {
        for (;; first += Lanes) {
            const int line = first + lane_index<Lanes>();
            const int line_stop = line < count ? stop(line) : INT32_MAX;
            if (line_stop <= end) body(line, line_stop);
            if (const int ended = wave_count(line_stop <= end); ended < Lanes) return first + ended;
        }
    }

    int entries;
    int count;

private:
    Strided<uint32_t> stops_;
    unsigned origin_;
};

}  // namespace waveblas
