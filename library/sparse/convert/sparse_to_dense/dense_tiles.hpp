// sparse_to_dense in one pass: tiles of the output are built in shared memory and written once.
#pragma once

#include "device/bits.hpp"
#include "device/dense_view.hpp"
#include "device/divider.hpp"
#include "device/pack.hpp"
#include "device/sparse_view.hpp"
#include "device/teams.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

/// Measured on an H100; AMD chips use the same, unmeasured.
struct DenseTile {
    static constexpr int threads = 256;

    static constexpr int entries_in_flight = 4;
};

/// A tile covers `span` positions of each of a few lines. A *run* is a part of the tile that is
/// contiguous in the output: a line's span or, if the lines cross the output, one position of all.
/// Whole lines that follow on without gaps are *joined* into one run.
struct DenseTiling {
    int lines_log2;
    /// From one tile's first line to the next's. Tiles overlap if their runs are misaligned.
    int panel_lines;
    int span;
    bool transposes;
    bool joins_lines;
    int run_log2;
    int run_pitch;  ///< From run to run in shared memory, or from line to line if joined.
    int elements;   ///< Of shared memory.
    int segment;    ///< The positions that a block walks through, tile by tile.
    Divider segments;
    int64_t tasks;
};

/// A bit for each element of a tile, by which an entry learns that its position is taken.
/// Neighbouring elements have their bits in different words, whose atomics do not queue.
class TileClaims {
public:
    static constexpr size_t bytes(int elements) { return sizeof(unsigned) << words_log2(elements); }

    __device__ TileClaims(void* memory, int elements)
        : words_(static_cast<unsigned*>(memory)), words_log2_(words_log2(elements)) {}

    [[nodiscard]] __device__ bool take(int element) const {
        const unsigned bit = 1U << (element >> words_log2_);
        return (atomicOr(&words_[element & ((1 << words_log2_) - 1)], bit) & bit) == 0;
    }

    __device__ void release_all() const {
        for (int word = thread_index(); word < 1 << words_log2_; word += DenseTile::threads)
            words_[word] = 0;
    }

private:
    static constexpr int words_log2(int elements) { return ceil_log2(ceil_div(elements, 32)); }

    unsigned* words_;
    int words_log2_;
};

/// A thread's part of one line's entries in one segment: every `step`th, a few at a time.
/// It expects them in rising order, and notes when it has had to drop one that was not.
template <class B>
class EntryCursor {
public:
    __device__ EntryCursor(const SparseView<B>& a, int64_t line, int64_t origin, int length,
                           int lane, int step)
        : a_(a), line_(line), origin_(origin), length_(length), step_(step) {
#pragma unroll
        for (int& position : positions_) position = -1;
        if (line < a.lines) {
            next_ = a.offsets[line];
            end_ = a.offsets[line + 1];
        }
        if (length < a.line_length) narrow_to_segment(lane);
        next_ += lane;
    }

    /// Calls `put(position - begin, value)` for the entries in `[begin, begin + span)`.
    template <class Put>
    __device__ void advance(int begin, int span, Put put) {
        while (true) {
            int furthest = -1;
#pragma unroll
            for (int i = 0; i < held; ++i) {
                const int position = positions_[i];
                if (position >= begin && position < begin + span) put(position - begin, values_[i]);
                furthest = at_least(furthest, position);
            }
            if (furthest >= begin + span || next_ >= end_) return;
            load_next(begin);
        }
    }

    [[nodiscard]] __device__ bool dropped_any() const { return dropped_; }

private:
    static constexpr int held = DenseTile::entries_in_flight;

    /// Searches for both ends of the segment at once, and up to 32 of the line's threads probe
    /// together. Even if the line is unsorted, neighbouring segments find the same end, and so
    /// leave out no entry.
    __device__ void narrow_to_segment(int lane) {
        const int team = at_most(32, step_), member = lane & (team - 1);
        const int cut_log2 = at_least(1, lowest_bit(team));
        const int64_t keys[] = {origin_, origin_ + length_};
        // An end lies fewer than `reach` entries past what has been found of it.
        int64_t found[] = {next_, keys[1] == a_.line_length ? end_ : next_};
#pragma unroll 1
        for (int64_t reach = end_ - next_ + 1; wave_any(reach > 1);) {
            reach = ((reach - 1) >> cut_log2) + 1;
            int counts = 0;
#pragma unroll
            for (int i = 0; i < 2; ++i) {
                const int64_t probe = found[i] + (member + 1) * reach - 1;
                if (keys[i] > 0 && probe < end_ && a_.positions[probe] < keys[i])
                    counts += 1 << 8 * i;
            }
            counts = team_sum(counts, team);
            found[0] += (counts & 0xff) * reach;
            found[1] += (counts >> 8) * reach;
        }
        next_ = found[0];
        end_ = found[1];
    }

    __device__ void load_next(int begin) {
        int64_t positions[held];
        int64_t lines[held];
#pragma unroll
        for (int i = 0; i < held; ++i) {
            const int64_t entry = at_most(end_ - 1, next_ + i * step_);
            positions[i] = a_.positions[entry] - origin_;
            lines[i] = a_.line_indices.exists() ? a_.line_indices[entry] : line_;
            values_[i] = a_.values[entry];
        }
#pragma unroll
        for (int i = 0; i < held; ++i) {
            const bool mine = next_ + i * step_ < end_;
            const bool in_order =
                lines[i] == line_ && positions[i] >= begin && positions[i] < length_;
            positions_[i] = mine && in_order ? static_cast<int>(positions[i]) : -1;
            dropped_ |= mine && !in_order;
        }
        next_ += held * step_;
    }

    const SparseView<B>& a_;
    int64_t line_;
    int64_t origin_;
    int length_;
    int step_;
    int64_t next_ = 0;
    int64_t end_ = 0;
    int positions_[held];
    B values_[held] = {};
    bool dropped_ = false;
};

/// Moves a tile's runs to the output in units of `Unit`, and leaves zeros behind.
template <class Unit, class B>
__device__ void drain_tile(B* tile, const DenseTiling& tiling, B* out, int64_t out_pitch, int runs,
                           int run_length) {
    constexpr int width = pack_width<B> / pack_width<Unit>;
    for (int at = thread_index() * width; at < runs << tiling.run_log2;
         at += DenseTile::threads * width) {
        const int run = at >> tiling.run_log2;
        const int along = at - (run << tiling.run_log2);
        if (along >= run_length) continue;
        auto& staged = reinterpret_cast<Unit&>(tile[run * tiling.run_pitch + along]);
        reinterpret_cast<Unit&>(out[run * out_pitch + along]) = staged;
        staged = {};
    }
}

/// The same, for overlapping tiles. Each run starts at the output's first sector boundary inside it
/// and ends where the next tile's starts, so that the two share no sector.
template <class B>
__device__ void drain_sliding(B* tile, const DenseTiling& tiling, B* out, int64_t out_pitch,
                              int runs, int run_length, bool is_first) {
    const int last = (1 << tiling.run_log2) - 1;
    const int mine = thread_index() & last;
    for (int run = thread_index() >> tiling.run_log2; run < runs;
         run += DenseTile::threads >> tiling.run_log2) {
        B* const start = out + run * out_pitch;
        const int slid = mine + elements_to_boundary(start, sector_bytes);
        const int along = slid & last;
        B& staged = tile[run * tiling.run_pitch + along];
        if (along < run_length && (mine < tiling.panel_lines || (is_first && slid > last))) {
            start[along] = staged;
        }
        staged = {};
    }
}

/// `b = a`, if the lines of `a` are sorted and have no repeats. If any entry is missing from `b`,
/// `*needs_fallback` is set. A block owns a segment of a few lines, and shares its threads among
/// them.
template <class B, bool Slides>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    DenseTile::threads,
    platform::from_blackwell(3)) void dense_tile_kernel(SparseView<B> a, DenseView<B> b,
                                                        DenseTiling tiling,
                                                        unsigned* needs_fallback) {
    await_previous_kernel();
    if (block_index() >= tiling.tasks) return;
    B* const tile = shared_memory<B>();
    for (int at = thread_index() * pack_width<B>; at < tiling.elements;
         at += DenseTile::threads * pack_width<B>) {
        store_aligned(tile + at, {});
    }
    const TileClaims claims(tile + tiling.elements, tiling.elements);
    claims.release_all();
    __syncthreads();

    const int lanes = DenseTile::threads >> tiling.lines_log2;
    const int tile_line = (thread_index() << tiling.lines_log2) / DenseTile::threads;
    const int staged_line = tile_line * (tiling.transposes ? 1 : tiling.run_pitch);
    const int staged_step = tiling.transposes ? tiling.run_pitch : 1;
    const int64_t out_pitch = tiling.transposes    ? b.col_stride
                              : tiling.joins_lines ? 0
                                                   : b.row_stride;

    const auto [panel, segment] = tiling.segments.divide(block_index());
    const int64_t first_line = panel * tiling.panel_lines;
    const int64_t origin = segment * tiling.segment;
    const int lines = at_most(1 << tiling.lines_log2, a.lines - first_line);
    const int length = at_most(tiling.segment, a.line_length - origin);
    EntryCursor<B> cursor(a, first_line + tile_line, origin, length, thread_index() & (lanes - 1),
                          lanes);

    for (int begin = 0; begin < length; begin += tiling.span) {
        cursor.advance(begin, tiling.span, [&](int position, B value) {
            const int element = staged_line + position * staged_step;
            if (claims.take(element)) {
                tile[element] = value;
            } else {
                *needs_fallback = 1;
            }
        });
        __syncthreads();
        claims.release_all();
        const int span = at_most(tiling.span, length - begin);
        const int runs = tiling.transposes ? span : tiling.joins_lines ? 1 : lines;
        const int run_length = tiling.transposes ? lines : tiling.joins_lines ? lines * span : span;
        B* const out = b.at(0, first_line, origin + begin);
        if constexpr (Slides) {
            drain_sliding(tile, tiling, out, out_pitch, runs, run_length, panel == 0);
        } else if (is_aligned(out) && (out_pitch | run_length) % pack_width<B> == 0) {
            drain_tile<PackWords>(tile, tiling, out, out_pitch, runs, run_length);
        } else {
            drain_tile<B>(tile, tiling, out, out_pitch, runs, run_length);
        }
        __syncthreads();
    }
    if (cursor.dropped_any()) *needs_fallback = 1;
}

}  // namespace waveblas
