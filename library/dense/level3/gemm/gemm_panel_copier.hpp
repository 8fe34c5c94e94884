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
        : along_terms_(factor.along_terms),
          is_hot_(factor.is_hot),
          rows_(at_most(Rows, factor.rows - top)) {
        const T* const corner = factor.view.at(member, top, first_term);
        const int64_t stride = factor.line_stride() * sizeof(T);
        is_aligned_ = (reinterpret_cast<uintptr_t>(corner) | stride) % pack_bytes == 0;
        line_ = along_terms_ ? threadIdx.x / row_packs : threadIdx.x / term_packs;
        const unsigned pack = along_terms_ ? threadIdx.x % row_packs : threadIdx.x % term_packs;
        // Misaligned packs move in pieces, and neighbouring lanes take neighbouring ones.
        byte_ = is_aligned_ || !has_pieces ? pack * pack_bytes
                                           : pack / 8 * 8 * pack_bytes + pack % 8 * piece;
        source_ = reinterpret_cast<const char*>(corner) + line_ * stride + byte_;
        source_step_ = stride * line_step();
    }

    /// Starts to copy the next panel, whose first `valid_terms` are within the factor.
    __device__ void copy(char* panel, int valid_terms) {
        along_terms_ ? copy_as<true>(panel, valid_terms) : copy_as<false>(panel, valid_terms);
        source_ += along_terms_ ? panel_row_bytes : packs * source_step_;
    }

private:
    static constexpr int row_packs = panel_row_bytes / pack_bytes,
                         term_packs = Rows / pack_width<T>;
    static constexpr int packs = Rows * row_packs / Threads;
    static constexpr int piece = alignof(T);
    static constexpr bool has_pieces = piece >= 4;

    [[nodiscard]] __device__ int line_step() const {
        return along_terms_ ? Threads / row_packs : Threads / term_packs;
    }

    template <bool AlongTerms>
    __device__ void copy_as(char* panel, int valid_terms) const {
        using Layout = Swizzled<T, Rows, AlongTerms>;
        constexpr int step = Threads * pack_bytes / Layout::line_bytes;
        const int lines = (AlongTerms ? rows_ : valid_terms) - line_;
        const int bytes = (AlongTerms ? valid_terms : rows_) * static_cast<int>(sizeof(T)) - byte_;
        const int first = Layout::at_byte(line_, byte_);
        const auto for_each_pack = [&](auto body) {
            const char* source = platform::in_device_memory(source_);
#pragma unroll
            for (int p = 0; p < packs; ++p, source += source_step_)
                body(Layout::join(first, Layout::at_byte(p * step, 0)), source, p * step);
        };
        if (is_aligned_ && !is_hot_ && valid_terms % Granule == 0 &&
            (AlongTerms || rows_ % pack_width<T> == 0)) {
            const int wanted = bytes > 0 ? lines : 0;
            for_each_pack([&](int offset, const char* source, int line) {
                platform::copy_pack_async(panel + offset, source, line < wanted);
            });
        } else if (is_aligned_) {
            const int valid = at_most(pack_bytes, at_least(0, bytes));
            for_each_pack([&](int offset, const char* source, int line) {
                platform::copy_async<pack_bytes>(panel + offset, source, line < lines ? valid : 0);
            });
        } else if constexpr (has_pieces) {
#pragma unroll 1
            for (int at = 0; at < 8 * pack_bytes; at += 8 * piece) {
                const int wanted = at < bytes ? lines : 0;
                for_each_pack([&](int offset, const char* source, int line) {
                    platform::copy_async<piece>(panel + (offset ^ at), source + at,
                                                line < wanted ? piece : 0);
                });
            }
        } else {
#pragma unroll 2
            for (int p = 0; p < packs; ++p) {
                const auto* const source = reinterpret_cast<const T*>(
                    platform::in_device_memory(source_) + p * source_step_);
                *reinterpret_cast<Pack<T>*>(panel + Layout::at_byte(line_ + p * step, byte_)) =
                    load_partly(source, p * step < lines ? bytes / piece : 0);
            }
        }
    }

    bool along_terms_, is_hot_, is_aligned_;
    int rows_;
    int line_, byte_;  ///< Of the thread's first pack.
    const char* source_;
    int64_t source_step_;
};

}  // namespace waveblas
