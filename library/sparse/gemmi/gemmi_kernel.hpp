// How gemmi shares out its work, whatever the lengths of the lines, in one launch and with every
// sum in a fixed order.
//
// A block owns one slice of a *band* of consecutive lines. Its groups take equal shares of the
// band's entries or, if the lines are even, are *dealt* lines. They leave the sum of each *stretch*
// of a line in shared memory; then they add those up and write `c`.
//
// A *heavy* band is cut into *pieces* wherever its entries cross from one *chunk* of the entry
// array to the next. Its owner keeps the first piece, and the grid has a spare block for the start
// of every chunk. The last block to finish joins the parts of the lines that were cut.
#pragma once

#include "device/block.hpp"
#include "device/divider.hpp"
#include "sparse/gemmi/gemmi_schedule.hpp"
#include "sparse/gemmi/gemmi_stream.hpp"

namespace waveblas {

struct GemmiGrid : GemmiSchedule {
    Divider blocks_per_slice;
    /// For each slice and chunk, two slices of sums: of the line that the chunk's start cuts, and
    /// of the line that starts in the chunk and runs past its end.
    void* parts = nullptr;
    unsigned* arrivals = nullptr;  ///< For each slice and chunk.
};

template <class Operands>
class GemmiBlock {
    using Sums = typename Operands::Sums;
    using Combination = LinearCombination<Compute<typename Operands::Value>>;

    static constexpr int batch_size = Operands::loads_in_flight;

    static constexpr int entries_per_prefetch = 32;

    /// What the block works on. Shared memory holds it, to leave the registers to the inner loop.
    struct alignas(16) Piece {
        int64_t slice;
        int64_t first_line;
        int64_t origin;  ///< The first entry.
        int length;
        int16_t lines;
        enum Kind : uint8_t { whole, cut, hidden, none } kind;
        /// As an argument, it would hold more scalar registers than CDNA chips have to spare.
        Coefficient<Compute<typename Operands::Value>> beta;
    };

    /// Where a line's stretches are, and where their sum goes.
    struct alignas(4) LinePlan {
        enum Target : uint8_t { nowhere, output, head_part, tail_part };
        uint16_t first_slot;
        uint8_t slots;
        Target target;
    };

public:
    static constexpr GemmiFootprint footprint() {
        return {.lane_rows = Operands::lane_rows,
                .fixed_bytes = sizeof(Piece) + sizeof(int),
                .sums_bytes = sizeof(Sums),
                .staged_bytes = sizeof(StagedBatch<Operands>) / batch_size,
                .line_bytes = sizeof(int) + sizeof(LinePlan)};
    }

    __device__ GemmiBlock(const Operands& operands, const GemmiGrid& grid)
        : operands_(operands),
          grid_(grid),
          piece_(*shared_memory<Piece>()),
          staged_(reinterpret_cast<StagedBatch<Operands>*>(&piece_ + 1)),
          stretches_(reinterpret_cast<Sums*>(staged_ + grid.threads() / batch_size)),
          starts_(reinterpret_cast<int*>(stretches_ + grid.sums())),
          plans_(reinterpret_cast<LinePlan*>(starts_ + grid.band_lines + 1)) {}

    __device__ void run() {
        if (!find_piece()) return;
        sum_stretches();
        __syncthreads();
        write_lines();
        if (piece_.kind == Piece::cut) join_cut_lines();
    }

private:
    [[nodiscard]] __device__ int group() const { return thread_index() >> grid_.group_log2; }
    [[nodiscard]] __device__ int lane() const { return thread_index() & (grid_.group_size() - 1); }

    [[nodiscard]] __device__ int64_t row_of(int of_lane) const {
        return ((piece_.slice << grid_.group_log2) + of_lane) * Operands::lane_rows;
    }

    [[nodiscard]] __device__ int64_t row() const { return row_of(lane()); }

    [[nodiscard]] __device__ int64_t offset_of(int line) const {
        return operands_.b.offsets[piece_.first_line + line];
    }

    [[nodiscard]] __device__ int64_t chunk_of(int64_t entry) const {
        return entry >> grid_.chunk_log2;
    }

    [[nodiscard]] __device__ int64_t band_holding(int64_t entry) const {
        return block_partition_point(grid_.threads_log2, grid_.bands - 1, [&](int64_t band) {
            return operands_.b.offsets[(band + 1) * grid_.band_lines] <= entry;
        });
    }

    [[nodiscard]] __device__ Combination combination() const {
        return {operands_.alpha.load(), piece_.beta};
    }

    /// Returns false if this block has nothing to do. In a small product every instruction that all
    /// threads run shows, so one thread does the 64-bit work and the others assume a whole band.
    __device__ bool find_piece() {
        const auto [slice, index] = grid_.blocks_per_slice.divide(block_index());
        if (slice >= grid_.slices) return false;
        const int64_t chunk = index - grid_.bands;
        const int64_t first_line =
            (chunk < 0 ? index : band_holding(chunk << grid_.chunk_log2)) * grid_.band_lines;
        const int lines = at_most(grid_.band_lines, operands_.b.lines - first_line);

        const IndexArray& offsets = operands_.b.offsets;
        if (thread_index() == grid_.threads() - 1) {
            piece_ = describe_piece(slice, first_line, lines, chunk);
        }
        if (thread_index() <= lines) {
            starts_[thread_index()] =
                static_cast<int>(offsets.stored<uint32_t>(first_line + thread_index()) -
                                 offsets.stored<uint32_t>(first_line));
        }
        __syncthreads();
        if (piece_.kind == Piece::whole) return true;
        if (piece_.kind == Piece::none) return false;

        if (thread_index() <= lines) {
            const int64_t start =
                piece_.kind == Piece::hidden ? 0 : offset_of(thread_index()) - piece_.origin;
            starts_[thread_index()] = at_most(piece_.length + 1, at_least(-1, start));
        }
        __syncthreads();
        return true;
    }

    /// `chunk` is negative for the band's owner.
    [[nodiscard]] __device__ Piece describe_piece(int64_t slice, int64_t first_line, int lines,
                                                  int64_t chunk) const {
        const int64_t begin = operands_.b.offsets[first_line];
        const int64_t end = operands_.b.offsets[first_line + lines];
        const bool owner = chunk < 0;
        Piece piece{slice,
                    first_line,
                    owner ? begin : chunk << grid_.chunk_log2,
                    0,
                    static_cast<int16_t>(lines),
                    Piece::none,
                    operands_.beta.load()};
        if (operands_.alpha.load().equals(0)) {
            // That hides `a` and `b`, by making every line empty.
            if (owner && !piece.beta.equals(1)) piece.kind = Piece::hidden;
        } else if (end - begin <= grid_.heavy_entries) {
            piece.length = static_cast<int>(end - begin);
            if (owner) piece.kind = Piece::whole;
        } else if (owner || (piece.origin > begin && piece.origin < end)) {
            const int64_t next_chunk = (chunk_of(piece.origin) + 1) << grid_.chunk_log2;
            piece.length = static_cast<int>(at_most(end, next_chunk) - piece.origin);
            piece.kind = Piece::cut;
        }
        return piece;
    }

    /// Groups ask for their entries only a few at a time, which would expose memory's latency.
    __device__ void prefetch_entries() const {
        const int ahead = thread_index() * entries_per_prefetch;
        if (ahead >= piece_.length) return;
        operands_.b.positions.prefetch(piece_.origin + ahead);
        platform::prefetch(operands_.b.values + piece_.origin + ahead);
    }

    /// Whether no line is much longer than the band's mean.
    [[nodiscard]] __device__ bool has_even_lines() const {
        const int line = at_most(piece_.lines - 1, thread_index());
        const int64_t length = starts_[line + 1] - starts_[line];
        const bool too_long = length * piece_.lines > piece_.length + piece_.length / 2;
        return __syncthreads_or(too_long ? 1 : 0) == 0;
    }

    __device__ void sum_stretches() {
        const int share =
            round_up((piece_.length + grid_.groups() - 1) >> grid_.groups_log2(), batch_size);
        if (share > grid_.group_size()) prefetch_entries();
        if (grid_.may_deal && piece_.kind == Piece::whole && share > batch_size &&
            has_even_lines()) {
            sum_dealt_lines();
        } else {
            sum_equal_shares(share);
        }
    }

    /// Groups that start their lines together pass through the columns of `a` side by side, and
    /// find them in the cache.
    __device__ void sum_dealt_lines() {
        const int cuts_log2 = grid_.cuts_log2;
        if (thread_index() < piece_.lines) {
            plans_[thread_index()] = {static_cast<uint16_t>(thread_index() << cuts_log2),
                                      static_cast<uint8_t>(1 << cuts_log2), LinePlan::output};
        }
        for (int slot = group(); slot - group() < piece_.lines << cuts_log2;
             slot += grid_.groups()) {
            const int line = at_most(int{piece_.lines}, slot >> cuts_log2);
            const int start = starts_[line];
            const int stop = starts_[at_most(int{piece_.lines}, line + 1)];
            const int stretch =
                round_up((stop - start + (1 << cuts_log2) - 1) >> cuts_log2, batch_size);
            const int begin = start + (slot - (line << cuts_log2)) * stretch;
            const int end = at_most(stop, begin + stretch);

            const auto keep = [&](const Sums& sums, int) {
                stretches_[(slot << grid_.group_log2) + lane()] = sums;
                return 0;
            };
            if (begin >= end) keep({}, end);
            EntryStream(operands_, piece_.origin, begin, end, grid_.group_size())
                .sum(row(), staged_, end, keep);
        }
    }

    /// Group `g` keeps its stretch of line `l` in slot `l + g`: neither number ever falls as the
    /// entries go on, so no two stretches meet.
    __device__ void sum_equal_shares(int share) {
        const int begin = at_most(piece_.length, group() * share);
        const int end = at_most(piece_.length, begin + share);
        EntryStream stream(operands_, piece_.origin, begin, end, grid_.group_size());

        if (thread_index() < piece_.lines) plans_[thread_index()] = plan(thread_index(), share);
        int line =
            partition_point(0, piece_.lines - 1, [&](int i) { return starts_[i + 1] <= begin; });
        stream.sum(row(), staged_, at_most(end, starts_[line + 1]),
                   [&](const Sums& sums, int stop) {
                       stretches_[(line << grid_.group_log2) + thread_index()] = sums;
                       if (stop == end) return 0;
                       while (starts_[++line + 1] == stop) {
                       }
                       return at_most(end, starts_[line + 1]);
                   });
    }

    [[nodiscard]] __device__ LinePlan plan(int line, unsigned share) const {
        const int start = starts_[line];
        const int stop = starts_[line + 1];
        const int begin = at_least(0, start);
        const int end = at_most(piece_.length, stop);
        if (begin >= end) {
            // An empty line on the border of two pieces belongs to the later one.
            const bool mine = start == stop && start >= 0 &&
                              (start < piece_.length || starts_[piece_.lines] == piece_.length);
            return {0, 0, mine ? LinePlan::output : LinePlan::nowhere};
        }
        const unsigned first = begin / share;
        const unsigned last = (end - 1) / share;
        const auto target = start < 0    ? LinePlan::head_part
                            : stop > end ? LinePlan::tail_part
                                         : LinePlan::output;
        return {static_cast<uint16_t>(line + first), static_cast<uint8_t>(last - first + 1),
                target};
    }

    [[nodiscard]] __device__ Sums& part(int64_t chunk, bool is_tail, int of_lane) const {
        const int64_t slot = (piece_.slice * grid_.chunks + chunk) * 2 + (is_tail ? 1 : 0);
        Sums* const parts = platform::in_device_memory(static_cast<Sums*>(grid_.parts));
        return parts[(slot << grid_.group_log2) + of_lane];
    }

    __device__ void write_lines() const {
        int line = group();
        int writer = lane();
        if (operands_.c_row_stride != 1) {
            // In a row-major `c` lines are neighbours, so a wavefront takes more of them.
            constexpr int lanes_log2 = 2;
            const int across = thread_index() >> lanes_log2;
            line = across & (grid_.groups() - 1);
            writer = (across >> grid_.groups_log2() << lanes_log2) +
                     (thread_index() & ((1 << lanes_log2) - 1));
        }
        const int64_t row = row_of(writer);
        if (row >= operands_.rows) return;

        const Combination combine = combination();
        for (; line < piece_.lines; line += grid_.groups()) {
            const LinePlan plan = plans_[line];
            const Sums* stretch = &stretches_[(plan.first_slot << grid_.group_log2) + writer];
            Sums sums{};
#pragma unroll 1
            for (int i = 0; i < plan.slots; ++i) sums = sums + stretch[i << grid_.group_log2];
            if (plan.target == LinePlan::output) {
                operands_.store(combine, row, piece_.first_line + line, sums);
            } else if (plan.target != LinePlan::nowhere) {
                part(chunk_of(piece_.origin), plan.target == LinePlan::tail_part, writer) = sums;
            }
        }
    }

    __device__ void join_cut_lines() const {
        const int64_t first_chunk = chunk_of(offset_of(0));
        const int64_t pieces = chunk_of(offset_of(piece_.lines) - 1) - first_chunk + 1;
        // No other heavy band starts in the same chunk, since this one runs past its end.
        unsigned* const arrivals =
            &platform::in_device_memory(grid_.arrivals)[piece_.slice * grid_.chunks + first_chunk];
        if (!is_last_to_arrive(arrivals, pieces) || row() >= operands_.rows) return;

        for (int line = group(); line < piece_.lines; line += grid_.groups()) {
            const int64_t first = chunk_of(offset_of(line));
            const int64_t last = chunk_of(offset_of(line + 1) - 1);
            if (last <= first) continue;
            Sums sums = part(first, true, lane());
            for (int64_t chunk = first + 1; chunk <= last; ++chunk) {
                sums = sums + part(chunk, false, lane());
            }
            operands_.store(combination(), row(), piece_.first_line + line, sums);
        }
    }

    const Operands& operands_;
    const GemmiGrid& grid_;

    Piece& piece_;
    StagedBatch<Operands>* staged_;
    Sums* stretches_;
    /// Where each line starts, counted from the piece's first entry: -1 if before it, and one more
    /// than the piece's length if after its end.
    int* starts_;
    LinePlan* plans_;
};

constexpr int gemmi_max_threads = 1024;

/// `c = alpha * a * b + beta * c`, with `b` in CSC.
template <class Operands>
__global__ __launch_bounds__(gemmi_max_threads) void gemmi_kernel(Operands operands,
                                                                  GemmiGrid grid) {
    await_previous_kernel();
    GemmiBlock<Operands>(operands, grid).run();
}

}  // namespace waveblas
