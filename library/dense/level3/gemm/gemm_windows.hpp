// How the single-stage kernel moves its operands between device and shared memory.
//
// A *stretch* is contiguous in both: a line, or all the lines of a flat window. Its aligned packs
// move whole and its ends in smaller pieces, so nothing outside it is touched.
#pragma once

#include "async_copies.hpp"
#include "dense/level3/gemm/gemm_stage_schedule.hpp"
#include "device/divider.hpp"
#include "device/pack.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

/// Where a member's windows start, and its sizes. Shared memory begins with one of these for each
/// member.
struct MemberNote {
    Pack<int, StageLayout::operands> corners{};  ///< As offsets in shared memory.
    char* starts[StageLayout::operands]{};
    int rows, cols, terms;
};
static_assert(sizeof(MemberNote) == StageLayout::note_bytes);

template <class T>
__device__ T& shared_at(int offset) {
    return *reinterpret_cast<T*>(shared_memory<char>() + offset);
}

/// One operand's windows in shared memory, and how a block's threads share their packs.
struct WindowPlace {
    WindowPlace(const WindowLayout& of, int first_byte, const StageShape& shape)
        : layout(of),
          offset(first_byte),
          stretches(of.is_flat ? 1 : at_least(1, of.lines)),
          by_stretches(stretches) {
        const int packs = (of.is_flat ? of.lines : 1) * of.line_bytes / pack_bytes;
        const int member_log2 = ceil_log2(shape.threads) - ceil_log2(shape.members);
        // Finding a member costs more than a few of its packs.
        const int widest = of.is_flat ? at_least(2, member_log2) : ceil_log2(shape.threads);
        pack_lanes_log2 = at_most(widest, ceil_log2(packs));
        member_lanes_log2 =
            std::clamp(member_log2, pack_lanes_log2, pack_lanes_log2 + ceil_log2(stretches));
        line_step = 1 << (member_lanes_log2 - pack_lanes_log2);
        shared_step = line_step * of.pitch;
        global_step = line_step * of.line_stride;
    }

    WindowLayout layout;
    int offset;
    int stretches;  ///< Of a member, at most.
    TileDivider by_stretches;
    int pack_lanes_log2;         ///< Threads that share a stretch,
    int member_lanes_log2;       ///< and a member.
    int line_step, shared_step;  ///< From one of a thread's lines to the next.
    int64_t global_step;
};

/// A block's windows of an operand, of `rows` by `cols` each. `Piece` divides their elements.
template <int Operand, class Piece>
class Windows {
public:
    __device__ Windows(const WindowPlace& place, int members, int rows, int cols)
        : place_(place), layout_(place.layout), members_(members) {
        const int lines = layout_.by_rows ? rows : cols;
        stretches_ = layout_.is_flat ? 1 : lines;
        bytes_ = (layout_.is_flat ? rows * cols : rows + cols - lines) * layout_.element_bytes;
    }

    /// They are there after await_transfers() and a barrier.
    __device__ void fetch_packs() const {
        for_each_pack([&](int shared, const char* global) {
            platform::copy_pack_async(true, layout_.is_cached, &shared_at<char>(shared), global,
                                      true);
        });
    }

    /// `is_skewed` tells whether any window of the block starts within a pack.
    __device__ void fetch_ends(bool is_skewed) const {
        for_each_ragged_stretch(is_skewed, [](const Stretch& stretch) {
            // Narrower pieces than words pass through registers, and are waited for together.
            Piece narrow[2] = {};
            int places[2] = {};
            stretch.for_each_end_piece([&]<class Word>(Word, int byte, bool is_last) {
                const char* const global = stretch.global + byte;
                if constexpr (sizeof(Word) < sizeof(uint32_t)) {
                    narrow[is_last] = *reinterpret_cast<const Word*>(global);
                    places[is_last] = stretch.shared + byte;
                } else {
                    platform::copy_async<sizeof(Word)>(&shared_at<char>(stretch.shared + byte),
                                                       global, true);
                }
            });
#pragma unroll
            for (int i = 0; i < 2; ++i) {
                if (places[i] > 0) shared_at<Piece>(places[i]) = narrow[i];
            }
        });
    }

    __device__ void store(bool is_skewed) const {
        for_each_pack([](int shared, char* global) {
            store_result(global, load_aligned(&shared_at<char>(shared)));
        });
        for_each_ragged_stretch(is_skewed, [](const Stretch& stretch) {
            stretch.for_each_end_piece([&]<class Word>(Word, int byte, bool) {
                *reinterpret_cast<Word*>(stretch.global + byte) =
                    shared_at<Word>(stretch.shared + byte);
            });
        });
    }

private:
    struct Stretch {
        /// Calls `body(Word{}, byte, is_last)` for ever larger aligned words up to the first whole
        /// pack, and ever smaller ones after the last.
        template <class Body>
        __device__ void for_each_end_piece(Body body) const {
            int byte = 0;
            const auto take = [&]<class Word>(Word word, bool is_last) {
                constexpr int size = sizeof(Word);
                if constexpr (size >= sizeof(Piece)) {
                    if (byte + size > bytes || (!is_last && ((shared + byte) & size) == 0)) return;
                    body(word, byte, is_last);
                    byte += size;
                }
            };
            take(uint16_t{}, false), take(uint32_t{}, false), take(uint64_t{}, false);
            byte += (bytes - byte) & -pack_bytes;
            take(uint64_t{}, true), take(uint32_t{}, true), take(uint16_t{}, true);
        }

        char* global;
        int shared;
        int bytes;
    };

    __device__ static int threads() { return static_cast<int>(blockDim.x); }

    [[nodiscard]] __device__ Stretch stretch(int member, unsigned line) const {
        const MemberNote& note = shared_memory<MemberNote>()[member];
        return {platform::in_device_memory(note.starts[Operand]) + line * layout_.line_stride,
                note.corners[Operand] + static_cast<int>(line) * layout_.pitch, bytes_};
    }

    template <class Body>
    __device__ void for_each_pack(Body body) const {
        const int pack_lanes = 1 << place_.pack_lanes_log2;
        const int lane = thread_index() & ((1 << place_.member_lanes_log2) - 1);
        const int first_line = lane >> place_.pack_lanes_log2;
        const int first_byte = (lane & (pack_lanes - 1)) * pack_bytes;
#pragma unroll 1
        for (int member = thread_index() >> place_.member_lanes_log2; member < members_;
             member += threads() >> place_.member_lanes_log2) {
            const Stretch first = stretch(member, first_line);
            const int last_byte = bytes_ - pack_bytes, step = pack_lanes * pack_bytes;
            const auto head = [](int shared) { return -shared & (pack_bytes - 1); };
            if (layout_.is_flat) {
#pragma unroll 2
                for (int byte = head(first.shared) + first_byte; byte <= last_byte; byte += step)
                    body(first.shared + byte, first.global + static_cast<unsigned>(byte));
                continue;
            }
#pragma unroll 1
            for (int start = first_byte; start <= last_byte; start += step) {
                char* global = first.global;
                int shared = first.shared;
#pragma unroll 2
                for (int line = first_line; line < stretches_; line += place_.line_step) {
                    if (const int byte = head(shared) | start; byte <= last_byte)
                        body(shared + byte, global + static_cast<unsigned>(byte));
                    global += place_.global_step;
                    shared += place_.shared_step;
                }
            }
        }
    }

    /// A thread takes a stretch.
    template <class Body>
    __device__ void for_each_ragged_stretch(bool is_skewed, Body body) const {
        if (!is_skewed && ((layout_.is_flat ? 0 : layout_.pitch) | bytes_) % pack_bytes == 0)
            return;
#pragma unroll 1
        for (int number = thread_index(); number < members_ * place_.stretches;
             number += threads()) {
            const auto [member, line] = place_.by_stretches.divide(number);
            if (line < stretches_) body(stretch(member, line));
        }
    }

    const WindowPlace& place_;
    const WindowLayout& layout_;
    int members_;
    int stretches_, bytes_;
};

}  // namespace waveblas
