// Panels that go straight to shared memory, by NVIDIA's asynchronous copies. They keep the type and
// the layout of the factor.
#pragma once

#include "async_copies.hpp"
#include "dense/level3/gemm/gemm_panels.hpp"

namespace waveblas {

/// A thread's share: the same pack of every few lines. Terms beyond the last become zeros.
template <class Layout, int Rows, int Threads>
class PanelCopier {
    using T = typename Layout::Element;
    static constexpr bool along_terms = Layout::along_terms;
    static constexpr int line_packs = Layout::line_bytes / pack_bytes;
    static constexpr int line_step = Threads / line_packs;

public:
    static constexpr int copies = Rows * panel_row_bytes / pack_bytes / Threads;

    __device__ PanelCopier(const Factor<T>& factor, int64_t member, int64_t top, int64_t first_term)
        : rows_(at_most(Rows, factor.rows - top)), is_hot_(may_be_hot && factor.is_hot) {
        const T* const corner = factor.view.at(member, top, first_term);
        const int64_t stride =
            (along_terms ? factor.view.row_stride : factor.view.col_stride) * sizeof(T);
        misalignment_ = (reinterpret_cast<uintptr_t>(corner) | stride) % pack_bytes;
        source_ = reinterpret_cast<const char*>(corner) + line() * stride + byte();
        source_step_ = stride * line_step;
    }

    /// Starts to copy one pack of the next panel, whose first `valid_terms` are within the factor.
    /// It has no branch, and so can hide among products. But it moves only whole aligned packs.
    __device__ void issue(int pack, char* panel, int valid_terms) {
        // c64 has no registers left for multiples of the step.
        if (pack == 0 && sizeof(T) == pack_bytes) source_step_ = platform::forgotten(source_step_);
        if (pack == 0) next_pack_ = source_;
        const int offset =
            Layout::join(Layout::at_byte(line(), byte()), Layout::at_byte(pack * line_step, 0));
        const int lines = bytes_left(valid_terms) > 0 ? lines_left(valid_terms) : 0;
        platform::copy_pack_async(is_plain(valid_terms) && valid_terms > 0, is_hot_, panel + offset,
                                  next_pack_, pack * line_step < lines);
        next_pack_ += source_step_;
    }

    /// After issue() of each pack in order: starts what that could not, and moves on.
    __device__ void finish(char* panel, int valid_terms) {
        if (!is_plain(valid_terms) && valid_terms > 0) copy_misaligned(panel, valid_terms);
        source_ = along_terms ? source_ + panel_row_bytes : next_pack_;
    }

private:
    /// The choice costs instructions, which larger tiles of wider types cannot spare.
    static constexpr bool may_be_hot = Rows <= (sizeof(T) == 2 ? 64 : 32);
    /// Of misaligned copies. c64 seldom has any, and has no registers to spare.
    static constexpr int unrolled = sizeof(T) == pack_bytes ? 1 : copies;

    // Of the thread's first pack.
    __device__ static int line() { return static_cast<int>(threadIdx.x / line_packs); }
    __device__ static int byte() { return static_cast<int>(threadIdx.x % line_packs) * pack_bytes; }

    [[nodiscard]] __device__ int lines_left(int valid_terms) const {
        return (along_terms ? rows_ : valid_terms) - line();
    }
    [[nodiscard]] __device__ int bytes_left(int valid_terms) const {
        return (along_terms ? valid_terms : rows_) * static_cast<int>(sizeof(T)) - byte();
    }
    [[nodiscard]] __device__ bool is_plain(int valid_terms) const {
        return misalignment_ == 0 && (along_terms ? valid_terms : rows_) % pack_width<T> == 0;
    }

    /// The first `bytes` of an aligned pack, and zeros. cp.async could do that alone, but
    /// compute-sanitizer would take it to read the whole pack.
    __device__ static void copy_end(char* to, const char* from, int bytes) {
        if (alignof(T) < 4 && bytes % 4 != 0) {
            *reinterpret_cast<Pack<T>*>(to) =
                load_partly(reinterpret_cast<const T*>(from), bytes / static_cast<int>(sizeof(T)));
            return;
        }
#pragma unroll
        for (int byte = 0; byte < pack_bytes; byte += 4)
            platform::copy_async<4>(to + byte, from + byte, byte < bytes);
    }

    /// For lines that start or end within packs. Rows beyond the last are left alone, since their
    /// sums are never stored.
    __device__ void copy_misaligned(char* panel, int valid_terms) const {
        // What follows from these must not take registers from the main loop.
        const auto thread = static_cast<unsigned>(platform::forgotten(threadIdx.x));
        const int64_t source_step = platform::forgotten(source_step_);
        const unsigned top = thread / line_packs, left = thread % line_packs * pack_bytes;
        const char* const first = platform::in_device_memory(source_);
        const int lines = along_terms ? rows_ : valid_terms,
                  bytes = (along_terms ? valid_terms : rows_) * static_cast<int>(sizeof(T));

        const auto stride = static_cast<int64_t>(static_cast<uint64_t>(source_step) / line_step);
        const auto source_of = [&](int line, int byte) {
            return first + static_cast<int>(line - top) * stride + static_cast<int>(byte - left);
        };

        if (pack_width<T> > 1 && misalignment_ == 0) {
            // Whole packs move as ever. Then a thread takes the end of a line.
            const int end = bytes & -pack_bytes;
            const char* source = first;
#pragma unroll 2
            for (int pack = 0; pack < copies; ++pack, source += source_step) {
                const int line = top + pack * line_step;
                platform::copy_pack_async(static_cast<int>(left) != end, /*cached=*/false,
                                          panel + Layout::at_byte(line, left), source,
                                          line < lines && static_cast<int>(left) < end);
            }
#pragma unroll 1
            for (int line = thread; line < copies * line_step; line += Threads)
                copy_end(panel + Layout::at_byte(line, end), source_of(line, end),
                         line < lines ? bytes - end : 0);
            return;
        }

        const auto copy_by = [&]<int Piece>() {
            // Neighbouring lanes take neighbouring pieces, so that a copy touches few lines of the
            // cache.
            constexpr unsigned line_pieces = Layout::line_bytes / Piece;
#pragma unroll 1
            for (unsigned number = thread; number < line_step * line_pieces; number += Threads) {
                const int line = number / line_pieces, byte = number % line_pieces * Piece;
                if (!along_terms && byte >= bytes) continue;
                const int valid_lines = byte < bytes ? lines - line : 0;
                const int offset = Layout::at_byte(line, byte);
                const char* source = source_of(line, byte);
#pragma unroll unrolled
                for (int step = 0; step < copies * line_step;
                     step += line_step, source += source_step)
                    platform::copy_async<Piece>(
                        panel + Layout::join(offset, Layout::at_byte(step, 0)), source,
                        step < valid_lines);
            }
        };
        if (alignof(T) >= 8 || (misalignment_ | bytes) % 8 == 0)
            return copy_by.template operator()<8>();
        if (alignof(T) >= 4 || (misalignment_ | bytes) % 4 == 0)
            return copy_by.template operator()<4>();

        const int length = static_cast<int>(bytes - left) / static_cast<int>(sizeof(T));
#pragma unroll 2
        for (int pack = 0; pack < copies; ++pack) {
            const int line = top + pack * line_step;
            *reinterpret_cast<Pack<T>*>(panel + Layout::at_byte(line, left)) = load_partly(
                reinterpret_cast<const T*>(first + pack * source_step), line < lines ? length : 0);
        }
    }

    int rows_;
    bool is_hot_;
    unsigned misalignment_;  ///< The low bits that any line's address may have.
    const char* source_;     ///< Of the thread's first pack in the next panel.
    /// If `source_` is derived from this, ptxas 13.0 reads an unwritten register.
    const char* next_pack_ = nullptr;
    int64_t source_step_;
};

}  // namespace waveblas
