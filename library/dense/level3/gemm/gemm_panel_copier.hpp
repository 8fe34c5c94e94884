// Panels that go straight to shared memory, by NVIDIA's asynchronous copies. They keep the type and
// the layout of the factor.
#pragma once

#include "async_copies.hpp"
#include "dense/level3/gemm/gemm_panels.hpp"

namespace waveblas {

/// A thread's share: the same pack of every few lines. Zeros follow the last term, up to a multiple
/// of `Granule`. Rows beyond the last hold anything, since their sums are never stored.
template <class T, int Rows, int Threads, int Granule>
class PanelCopier {
public:
    static constexpr int terms = panel_row_bytes / sizeof(T);

    __device__ PanelCopier(const Factor<T>& factor, int64_t member, int64_t top, int64_t first_term)
        : along_terms_(factor.along_terms), rows_(at_most(Rows, factor.rows - top)) {
        const T* const corner = factor.view.at(member, top, first_term);
        const int64_t stride = factor.line_stride() * sizeof(T);
        is_aligned_ = (reinterpret_cast<uintptr_t>(corner) | stride) % pack_bytes == 0;
        line_ = along_terms_ ? threadIdx.x / row_packs : threadIdx.x / term_packs;
        const unsigned pack = along_terms_ ? threadIdx.x % row_packs : threadIdx.x % term_packs;
        // Misaligned packs move in pieces, and neighbouring lanes take neighbouring ones.
        byte_ = is_aligned_ || !has_pieces ? pack * pack_bytes
                                           : pack / 8 * 8 * pack_bytes + pack % 8 * piece;
        offset_ = (along_terms_ ? Along::offset(line_) : Across::offset(0, line_)) + byte_;
        source_ = reinterpret_cast<const char*>(corner) + line_ * stride + byte_;
        source_step_ = stride * line_step();
    }

    /// Starts to copy the next panel, whose first `valid_terms` are within the factor.
    __device__ void copy(Panel<T, Rows>& panel, int valid_terms) {
        const int lines = (along_terms_ ? rows_ : valid_terms) - line_;
        const int bytes =
            (along_terms_ ? valid_terms : rows_) * static_cast<int>(sizeof(T)) - byte_;
        const int step = along_terms_ ? Along::offset(Threads / row_packs)
                                      : Across::offset(0, Threads / term_packs);
        char* target = panel.bytes + offset_;
        const char* source = platform::in_device_memory(source_);
        if (is_aligned_ && valid_terms % Granule == 0 &&
            (along_terms_ || rows_ % pack_width<T> == 0)) {
            const int wanted = bytes > 0 ? lines : 0;
#pragma unroll
            for (int p = 0; p < packs; ++p, target += step, source += source_step_) {
                if (p * line_step() < wanted) platform::copy_pack_async(target, source);
            }
        } else {
#pragma unroll 2
            for (int p = 0; p < packs; ++p, target += step, source += source_step_)
                copy_partly(target, source, p * line_step() < lines ? bytes : 0);
        }
        source_ += along_terms_ ? panel_row_bytes : packs * source_step_;
    }

private:
    using Along = AlongTerms<T>;
    using Across = AcrossTerms<T, Rows>;
    static constexpr int row_packs = panel_row_bytes / pack_bytes,
                         term_packs = Rows / pack_width<T>;
    static constexpr int packs = Rows * row_packs / Threads;
    static constexpr int piece = alignof(T);
    static constexpr bool has_pieces = piece >= 4;

    [[nodiscard]] __device__ int line_step() const {
        return along_terms_ ? Threads / row_packs : Threads / term_packs;
    }

    /// `bytes` are left in the line.
    __device__ void copy_partly(char* target, const char* source, int bytes) const {
        if (is_aligned_) {
            platform::copy_async<pack_bytes>(target, source,
                                             at_most(pack_bytes, at_least(0, bytes)));
        } else if constexpr (has_pieces) {
#pragma unroll
            for (int at = 0; at < 8 * pack_bytes; at += 8 * piece)
                platform::copy_async<piece>(target + at, source + at, at < bytes ? piece : 0);
        } else {
            *reinterpret_cast<Pack<T>*>(target) =
                load_partly(reinterpret_cast<const T*>(source), bytes / piece);
        }
    }

    bool along_terms_, is_aligned_;
    int rows_;
    int line_, byte_;  ///< Of the thread's first pack.
    int offset_;       ///< The same, in the panel.
    const char* source_;
    int64_t source_step_;
};

}  // namespace waveblas
