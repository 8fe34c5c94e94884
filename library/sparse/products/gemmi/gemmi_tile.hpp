// How gemmi balances its load, whatever the lengths of the columns of `b`, in one launch and with
// every sum in a fixed order.
//
// A block owns one slice of rows of a *column tile*: some consecutive columns of `b` and `c`. It
// sums each *segment* of a column into shared memory (gemmi_wide.hpp, gemmi_teams.hpp and
// gemmi_thin.hpp have a way each), then adds those up and writes `c`. Where the columns have
// similar lengths, gemmi_staged.hpp and gemmi_group_per_column.hpp skip all that.
//
// A *heavy* tile is cut into *splits* wherever its entries cross from one fixed *chunk* of the
// entry array to the next. Its owner keeps the first split, and the grid has a spare block for the
// start of every chunk. The last block to finish joins the partial sums of the columns that were
// cut.
#pragma once

#include "device/block.hpp"
#include "device/divider.hpp"
#include "sparse/products/gemmi/gemmi_operands.hpp"
#include "sparse/products/gemmi/gemmi_schedule.hpp"

namespace waveblas {

struct GemmiGrid : GemmiSchedule {
    Divider neighbours;             ///< How many consecutive blocks share a slice, or a tile.
    TileDivider staged_neighbours;  ///< How many consecutive threads share a line, or some rows.
    TileDivider pieces;             ///< By their pitch.
    /// For each slice and chunk, two slices of sums: of the line that the chunk's start cuts, and
    /// of the line that starts in the chunk and runs past its end.
    void* parts = nullptr;
    unsigned* arrivals = nullptr;  ///< For each slice and chunk.
};

/// A block's slice, and its tile or, counting on from the last tile, its chunk.
struct TilePlace {
    int64_t slice;
    int64_t index;
};

/// Where a line's segments are, and where their sum goes.
struct alignas(4) LinePlan {
    enum Target : uint8_t { nowhere, output, head_part, tail_part };
    uint16_t first_slot;
    uint8_t slots;
    Target target;
};

/// A lane of a group.
template <class Operands>
struct GroupLane {
    using Sums = typename Operands::Sums;

    __device__ static SpacedRows rows_of(const Operands& operands, const GemmiGrid& grid,
                                         int64_t slice, int lane) {
        const int64_t row = Operands::first_row((slice << grid.group_log2) + lane);
        return {row, Operands::row_step,
                at_most(Operands::lane_rows * Operands::row_step, operands.rows - row)};
    }
};

/// A block's tile. `Lane` says which rows of its slice each lane sums.
template <class Operands, class Lane>
class GemmiTile {
    using Sums = typename Lane::Sums;
    using Combination = LinearCombination<Compute<typename Operands::Value>>;

    /// What the block works on. Shared memory holds it, to leave the registers to the inner loop.
    struct alignas(16) Split {
        int64_t slice;
        int64_t first_line;
        int64_t origin;  ///< The first entry.
        int length;
        int16_t lines;
        enum Kind : uint8_t { whole, cut, scale_only, none } kind;
        /// As an argument, it would hold more scalar registers than CDNA chips have to spare.
        Coefficient<Compute<typename Operands::Value>> beta;
    };

public:
    /// For a kernel whose groups stage that much for each thread.
    static constexpr GemmiFootprint footprint(int staged_bytes) {
        return {.in_packs = Operands::in_packs,
                .lane_rows = Operands::lane_rows,
                .row_step = Operands::row_step,
                .staged_rows = Operands::staged_rows,
                .staged_in_flight = Operands::staged_in_flight,
                .entry_bytes = sizeof(typename Operands::StagedEntry),
                .fixed_bytes = sizeof(Split) + sizeof(int),
                .sum_bytes = sizeof(Compute<typename Operands::Value>),
                .staged_bytes = staged_bytes,
                .line_bytes = sizeof(int) + sizeof(LinePlan)};
    }

    __device__ GemmiTile(const Operands& of_operands, const GemmiGrid& of_grid)
        : operands(of_operands),
          grid(of_grid),
          split(*shared_memory<Split>()),
          staging(reinterpret_cast<char*>(&split + 1)),
          segments(reinterpret_cast<Sums*>(staging + grid.staging_bytes)),
          starts(reinterpret_cast<int*>(segments + grid.sums())),
          plans(reinterpret_cast<LinePlan*>(starts + grid.tile_lines + 1)) {}

    /// `sum_segments` fills `segments` and `plans`.
    template <class Summer>
    __device__ void run(const TilePlace& place, Summer sum_segments) {
        if (!find_split(place)) return;
        sum_segments();
        __syncthreads();
        write_lines();
        if (split.kind == Split::cut) join_cut_lines();
    }

    [[nodiscard]] __device__ int group() const { return thread_index() >> grid.group_log2; }
    [[nodiscard]] __device__ int lane() const { return thread_index() & (grid.group_size() - 1); }

    [[nodiscard]] __device__ SpacedRows rows_of(int of_lane) const {
        return Lane::rows_of(operands, grid, split.slice, of_lane);
    }

    [[nodiscard]] __device__ int line_holding(int entry) const {
        return partition_point(0, split.lines - 1, [&](int i) { return starts[i + 1] <= entry; });
    }

    /// Keeps this thread's sums for a segment that stops at `stop`, and moves `line` on. Returns
    /// where the next one stops, or 0 at the `end` of the partition.
    __device__ int finish_segment(int& line, const Sums& sums, int stop, int end) const {
        segments[line * grid.lanes + thread_index()] = sums;
        if (stop == end) return 0;
        while (starts[++line + 1] == stop) {
        }
        return at_most(end, starts[line + 1]);
    }

    /// For a split summed in runs of `partition` entries, each of which keeps its segment of line
    /// `l` in slot `l` plus its own number. Neither number ever falls as the entries go on, so no
    /// two segments meet.
    [[nodiscard]] __device__ LinePlan plan(int line, unsigned partition) const {
        const int start = starts[line];
        const int stop = starts[line + 1];
        const int begin = at_least(0, start);
        const int end = at_most(split.length, stop);
        if (begin >= end) {
            // An empty line on the boundary of two splits belongs to the later one.
            const bool mine = start == stop && start >= 0 &&
                              (start < split.length || starts[split.lines] == split.length);
            return {0, 0, mine ? LinePlan::output : LinePlan::nowhere};
        }
        const unsigned first = begin / partition;
        const unsigned last = (end - 1) / partition;
        const auto target = start < 0    ? LinePlan::head_part
                            : stop > end ? LinePlan::tail_part
                                         : LinePlan::output;
        return {static_cast<uint16_t>(line + first), static_cast<uint8_t>(last - first + 1),
                target};
    }

    const Operands& operands;
    const GemmiGrid& grid;

    Split& split;
    char* staging;
    Sums* segments;  ///< A slot has one for each lane.
    /// Where each line starts, counted from the split's first entry: -1 if before it, and one more
    /// than the split's length if after its end.
    int* starts;
    LinePlan* plans;

private:
    [[nodiscard]] __device__ int64_t offset_of(int line) const {
        return operands.b.offsets[split.first_line + line];
    }

    [[nodiscard]] __device__ int64_t chunk_of(int64_t entry) const {
        return (entry - operands.b.offsets[0]) >> grid.chunk_log2;
    }

    [[nodiscard]] __device__ int64_t start_of(int64_t chunk) const {
        return operands.b.offsets[0] + (chunk << grid.chunk_log2);
    }

    [[nodiscard]] __device__ int64_t tile_holding(int64_t entry) const {
        return block_partition_point(grid.threads_log2, grid.tiles - 1, [&](int64_t tile) {
            return operands.b.offsets[(tile + 1) * grid.tile_lines] <= entry;
        });
    }

    [[nodiscard]] __device__ Combination combination() const {
        return {operands.alpha.load(), split.beta};
    }

    /// Returns false if this block has nothing to do. In a small product every instruction that all
    /// threads run shows, so one thread does the 64-bit work and the others assume a whole tile.
    __device__ bool find_split(const TilePlace& place) {
        const auto [slice, index] = place;
        const int64_t chunk = index - grid.tiles;
        const int64_t first_line =
            (chunk < 0 ? index : tile_holding(start_of(chunk))) * grid.tile_lines;
        const int lines = at_most(grid.tile_lines, operands.b.lines - first_line);

        const IndexArray& offsets = operands.b.offsets;
        if (thread_index() == grid.threads() - 1) {
            split = describe_split(slice, first_line, lines, chunk);
        }
        if (thread_index() <= lines) {
            starts[thread_index()] =
                static_cast<int>(offsets.stored<uint32_t>(first_line + thread_index()) -
                                 offsets.stored<uint32_t>(first_line));
        }
        __syncthreads();
        if (split.kind == Split::whole) return true;
        if (split.kind == Split::none) return false;
        if (split.kind == Split::cut && thread_index() == 0) prefetch_join();

        if (thread_index() <= lines) {
            const int64_t start =
                split.kind == Split::scale_only ? 0 : offset_of(thread_index()) - split.origin;
            starts[thread_index()] = at_most(split.length + 1, at_least(-1, start));
        }
        __syncthreads();
        return true;
    }

    /// `chunk` is negative for the tile's owner.
    [[nodiscard]] __device__ Split describe_split(int64_t slice, int64_t first_line, int lines,
                                                  int64_t chunk) const {
        const int64_t begin = operands.b.offsets[first_line];
        const int64_t end = operands.b.offsets[first_line + lines];
        const bool owner = chunk < 0;
        Split found{slice,
                    first_line,
                    owner ? begin : start_of(chunk),
                    static_cast<int>(end - begin),  // Clang 22 loses a cast made in one branch.
                    static_cast<int16_t>(lines),
                    Split::none,
                    operands.beta.load()};
        if (operands.alpha.load().equals(0)) {
            // With alpha 0, every line counts as empty, so `a` and `b` are not read.
            found.length = 0;
            if (owner && !found.beta.equals(1)) found.kind = Split::scale_only;
        } else if (end - begin <= grid.heavy_entries || end > start_of(grid.chunks)) {
            // Past the last chunk, if there is any, no spare block would help.
            if (owner) found.kind = Split::whole;
        } else if (owner || (found.origin > begin && found.origin < end)) {
            const int64_t next_chunk = start_of(chunk_of(found.origin) + 1);
            found.length = static_cast<int>(at_most(end, next_chunk) - found.origin);
            found.kind = Split::cut;
        }
        return found;
    }

    [[nodiscard]] __device__ Sums& part(int64_t chunk, bool is_tail, int of_lane) const {
        const int64_t slot = (split.slice * grid.chunks + chunk) * 2 + (is_tail ? 1 : 0);
        Sums* const parts = platform::in_device_memory(static_cast<Sums*>(grid.parts));
        return parts[slot * grid.lanes + of_lane];
    }

    /// No other heavy tile starts in the same chunk, since this one runs past its end.
    [[nodiscard]] __device__ unsigned* arrivals() const {
        return &platform::in_device_memory(
            grid.arrivals)[split.slice * grid.chunks + chunk_of(offset_of(0))];
    }

    /// The join ends the launch, so it should find its counter and parts in the cache.
    __device__ void prefetch_join() const {
        platform::prefetch(arrivals());
        for (const bool is_tail : {false, true})
            platform::prefetch(&part(chunk_of(split.origin), is_tail, 0));
    }

    __device__ void write_lines() const {
        int line = group();
        int writer = lane();
        constexpr int lanes_log2 = 2;
        if (operands.c_row_stride != 1 && grid.group_log2 > lanes_log2) {
            // In a row-major `c` lines are neighbours, so a wavefront takes more of them.
            const int across = thread_index() >> lanes_log2;
            line = across & (grid.groups() - 1);
            writer = (across >> grid.groups_log2() << lanes_log2) +
                     (thread_index() & ((1 << lanes_log2) - 1));
        }
        const SpacedRows own = rows_of(writer);
        if (writer >= grid.lanes || own.reach <= 0) return;

        const Combination combine = combination();
        for (; line < split.lines; line += grid.groups()) {
            const LinePlan plan = plans[line];
            const Sums* segment = &segments[plan.first_slot * grid.lanes + writer];
            Sums sums{};
#pragma unroll 4
            for (int i = 0; i < plan.slots; ++i) sums = sums + segment[i * grid.lanes];
            if (plan.target == LinePlan::output) {
                operands.store(combine, own, split.first_line + line, sums);
            } else if (plan.target != LinePlan::nowhere) {
                part(chunk_of(split.origin), plan.target == LinePlan::tail_part, writer) = sums;
            }
        }
    }

    __device__ void join_cut_lines() const {
        const int64_t first_chunk = chunk_of(offset_of(0));
        const int64_t splits = chunk_of(offset_of(split.lines) - 1) - first_chunk + 1;
        const SpacedRows own = rows_of(lane());
        if (!block_arrives_last(arrivals(), splits) || lane() >= grid.lanes || own.reach <= 0)
            return;

        for (int line = group(); line < split.lines; line += grid.groups()) {
            const int64_t first = chunk_of(offset_of(line));
            const int64_t last = chunk_of(offset_of(line + 1) - 1);
            if (last <= first) continue;
            Sums sums = part(first, true, lane());
            for (int64_t chunk = first + 1; chunk <= last; ++chunk) {
                sums = sums + part(chunk, false, lane());
            }
            operands.store(combination(), own, split.first_line + line, sums);
        }
    }
};

}  // namespace waveblas
