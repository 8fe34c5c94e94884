// How count_nonzeros and dense_to_sparse walk a dense matrix, whose rows are called lines here.
//
// A thread reads a *chunk* of one line, and keeps a bit for each element that is not zero. A block
// reads a *tile* of chunks at a time. Its *task* is a *panel* of lines, or if those are too few to
// fill the device, one *segment* of their length.
#pragma once

#include <limits>

#include "device/block.hpp"
#include "device/divider.hpp"
#include "device/index_buffer.hpp"
#include "device/pack.hpp"

namespace waveblas {

constexpr int nonzero_threads_log2 = 8;
constexpr int nonzero_threads = 1 << nonzero_threads_log2;

template <class B>
constexpr int chunk_length = at_most(32, 64 / int{sizeof(B)});

/// The lines of a matrix, whose elements are the bits `B`.
template <class B>
class DenseLines {
public:
    explicit DenseLines(const waveblas_matrix& a)
        : data_(static_cast<const B*>(a.data)),
          lines_(a.rows),
          length_(a.cols),
          line_stride_(a.row_stride),
          step_(a.col_stride),
          sign_shift_(a.type == WAVEBLAS_I8 || a.type == WAVEBLAS_I32 ? 0 : 1),
          slides_(step_ == 1 && length_ >= chunk_length<B> &&
                  ((reinterpret_cast<uintptr_t>(data_) | line_stride_ * sizeof(B)) % pack_bytes) !=
                      0) {}

    [[nodiscard]] constexpr int64_t lines() const { return lines_; }
    [[nodiscard]] constexpr bool needs_transpose() const { return step_ != 1; }

    /// What the chunks of a line must cover.
    [[nodiscard]] constexpr int64_t reach() const {
        return length_ + (slides_ ? pack_width<B> - 1 : 0);
    }

    /// The position at which the first chunk starts: before a line that is not aligned.
    [[nodiscard]] __device__ int start_of(int64_t line) const {
        return slides_ ? -elements_past_boundary(data_ + line * line_stride_, pack_bytes) : 0;
    }

    [[nodiscard]] __device__ const B& at(int64_t line, int64_t position) const {
        return data_[line * line_stride_ + position * step_];
    }

    /// A bit for each nonzero of the chunk that starts at `first`.
    [[nodiscard]] __device__ uint32_t nonzeros(int64_t line, int64_t first) const {
        uint32_t bits = 0;
        if (line >= lines_ || first >= length_) return bits;
        if (first < 0 || first + chunk_length<B> > length_) {
            const int end = at_most(chunk_length<B>, length_ - first);
#pragma unroll 4
            for (int i = first < 0 ? -first : 0; i < end; ++i) {
                bits |= is_nonzero(at(line, first + i)) << i;
            }
        } else if (const B* const chunk = &at(line, first); step_ == 1 && is_aligned(chunk)) {
#pragma unroll
            for (int i = 0; i < chunk_length<B>; i += pack_width<B>) {
                const Pack<B> pack = load_aligned(chunk + i);
#pragma unroll
                for (int j = 0; j < pack_width<B>; ++j) bits |= is_nonzero(pack[j]) << (i + j);
            }
        } else {
            const B* element = chunk;
#pragma unroll
            for (int i = 0; i < chunk_length<B>; ++i) {
                bits |= is_nonzero(*element) << i;
                if (i + 1 < chunk_length<B>) element += step_;
            }
        }
        return bits;
    }

private:
    /// From the bits, since a GPU may flush subnormals to zero when it compares.
    [[nodiscard]] __device__ uint32_t is_nonzero(B element) const {
        if constexpr (std::is_integral_v<B>) {
            return (element & std::numeric_limits<B>::max() >> sign_shift_) != 0 ? 1 : 0;
        } else {
            return (element.low | element.high) << 1 != 0 ? 1 : 0;
        }
    }

    const B* data_;
    int64_t lines_;
    int64_t length_;
    int64_t line_stride_;
    int64_t step_;
    int sign_shift_;  ///< 1 if the sign is to be ignored.
    bool slides_;
};

struct NonzeroTiling {
    int lines_log2;   ///< Of a tile.
    bool transposes;  ///< Whether neighbours in memory are in different lines.
    int64_t span;     ///< Of a tile along its lines.
    int64_t segment;
    int64_t segments;
    int64_t reach;
    Divider panels;

    /// Cuts the lines until there are `tasks`, unless there are `enough` panels.
    template <class B>
    static NonzeroTiling of(const DenseLines<B>& a, int64_t enough, int64_t tasks) {
        constexpr int crossing_lines_log2 = sizeof(B) < 8 ? 5 : 4;
        constexpr int least_tiles = 2;  // In a segment.
        const int chunks_log2 = ceil_log2(ceil_div(a.reach(), chunk_length<B>));
        const int lines_log2 =
            at_least(a.needs_transpose() ? at_most(crossing_lines_log2, ceil_log2(a.lines())) : 0,
                     nonzero_threads_log2 - chunks_log2);
        const int64_t span = chunk_length<B> << (nonzero_threads_log2 - lines_log2);
        const int64_t panels = ceil_div(a.lines(), 1 << lines_log2);
        const int64_t cuts = panels >= enough ? 1 : ceil_div(tasks, panels);
        const int64_t segment =
            span * at_least(least_tiles, ceil_div(ceil_div(a.reach(), span), cuts));
        return {lines_log2, a.needs_transpose(), span, segment, ceil_div(a.reach(), segment),
                a.reach(),  Divider(panels)};
    }

    [[nodiscard]] int64_t tasks() const { return panels.divisor() * segments; }
    [[nodiscard]] constexpr int lines() const { return 1 << lines_log2; }
    [[nodiscard]] constexpr int chunks_log2() const { return nonzero_threads_log2 - lines_log2; }

    /// The chunk that this thread reads, so that its neighbours read neighbouring memory. A tile's
    /// chunks are numbered line by line.
    [[nodiscard]] __device__ int chunk_of_thread() const {
        if (!transposes) return thread_index();
        return (thread_index() & (lines() - 1)) << chunks_log2() | thread_index() >> lines_log2;
    }
};

/// A block's part of the matrix.
template <class B>
class NonzeroTask {
public:
    __device__ NonzeroTask(const DenseLines<B>& a, const NonzeroTiling& tiling)
        : a_(a), tiling_(tiling) {
        const auto [segment, panel] = tiling.panels.divide(block_index());
        segment_ = segment;
        first_line_ = panel << tiling.lines_log2;
    }

    [[nodiscard]] __device__ bool exists() const { return segment_ < tiling_.segments; }
    [[nodiscard]] __device__ int64_t segment() const { return segment_; }
    [[nodiscard]] __device__ int64_t first_line() const { return first_line_; }

    /// Whether this thread does the bookkeeping of the line `first_line() + thread_index()`.
    [[nodiscard]] __device__ bool keeps_line() const {
        return thread_index() < tiling_.lines() && first_line_ + thread_index() < a_.lines();
    }

    /// The number of that line's segment among those of all lines.
    [[nodiscard]] __device__ int64_t kept_segment() const {
        return (first_line_ + thread_index()) * tiling_.segments + segment_;
    }

    /// Calls `body(first, bits)` for each tile, with its first position and this thread's chunk.
    template <class Body>
    __device__ void for_each_tile(Body body) const {
        const int chunk = tiling_.chunk_of_thread();
        const int64_t line = first_line_ + (chunk >> tiling_.chunks_log2());
        const int lead = (line < a_.lines() ? a_.start_of(line) : 0) +
                         (chunk & ((1 << tiling_.chunks_log2()) - 1)) * chunk_length<B>;
        const int64_t end = at_most(tiling_.reach, (segment_ + 1) * tiling_.segment);
#pragma unroll 1
        for (int64_t first = segment_ * tiling_.segment; first < end; first += tiling_.span) {
            body(first, a_.nonzeros(line, first + lead));
        }
    }

private:
    const DenseLines<B>& a_;
    const NonzeroTiling& tiling_;
    int64_t segment_;
    int64_t first_line_;
};

}  // namespace waveblas
