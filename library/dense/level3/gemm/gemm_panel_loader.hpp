// Panels that pass through registers, which any chip can do. On the way they are widened,
// conjugated, and turned to run along the terms.
#pragma once

#include "dense/level3/gemm/gemm_panels.hpp"

namespace waveblas {

template <int Rows>
struct alignas(pack_bytes) PaddedPanel {
    char bytes[Padded<char>::offset(Rows)];

    template <class U>
    __device__ U& at(int offset) {
        return *reinterpret_cast<U*>(bytes + offset);
    }
};

/// A thread's share in moving panels of `T` through its registers, where they become `Staged`.
/// Whatever lies outside the factor becomes zero.
///
/// It loads packs along whichever side is contiguous. If that is the rows, its packs are those of
/// neighbouring terms, and it transposes them.
template <class T, class Staged, int Rows, int Threads>
class PanelLoader {
    static constexpr int width = pack_width<T>;

public:
    using Layout = Padded<Staged>;
    static constexpr int terms = panel_row_bytes / sizeof(Staged);

    __device__ PanelLoader(const Factor<T>& factor, int64_t member, int64_t top, int64_t first_term)
        : along_terms_(factor.along_terms), conjugate_(factor.conjugate) {
        // What follows from it would otherwise be kept in registers from one run to the next.
        const unsigned thread = platform::settled(threadIdx.x);
        constexpr int run = at_most(8, Rows / width);  // Lanes that read one stretch of a column.
        constexpr int groups = terms / packs;
        const int row = along_terms_ ? thread / row_packs
                                     : (thread % run + thread / (run * groups) * run) * width;
        term_ = along_terms_ ? thread % row_packs * width : thread / run % groups * packs;
        offset_ = Layout::offset(row, term_);
        const int rows_left = at_most(Rows, factor.rows - top) - row;
        room_ = along_terms_ ? ceil_div(rows_left, row_step) : rows_left;
        const int64_t line_stride = factor.line_stride();
        pack_stride_ = along_terms_ ? line_stride * row_step : line_stride;
        source_ = factor.view.at(member, top + row, first_term + term_);
        is_aligned_ = is_aligned(source_) && line_stride % width == 0;
    }

    /// Starts to load the next panel, whose first `valid_terms` are within the factor.
    __device__ void fetch(int valid_terms) {
        const int count = along_terms_ ? room_ : valid_terms - term_;
        const int length = along_terms_ ? valid_terms - term_ : room_;
        const T* source = platform::in_device_memory(source_);
#pragma unroll
        for (auto& pack : packs_) pack = {};
        if (is_aligned_ && length >= width) {
#pragma unroll
            for (int p = 0; p < packs; ++p, source += pack_stride_) {
                if (p < count) packs_[p] = load_aligned(source);
            }
        } else {
#pragma unroll
            for (int p = 0; p < packs; ++p, source += pack_stride_)
                packs_[p] = load_partly(source, p < count ? length : 0);
        }
        source_ += along_terms_ ? terms : terms * pack_stride_;
    }

    __device__ void store(PaddedPanel<Rows>& panel) const {
        if (along_terms_) {
#pragma unroll
            for (int p = 0; p < packs; ++p) {
                panel.template at<Pack<Staged, width>>(offset_ + Layout::offset(p * row_step)) =
                    make_pack<width>([&](int i) { return staged(packs_[p][i]); });
            }
        } else {
#pragma unroll
            for (int i = 0; i < width; ++i) {
                panel.template at<Pack<Staged, packs>>(offset_ + Layout::offset(i)) =
                    make_pack<packs>([&](int p) { return staged(packs_[p][i]); });
            }
        }
    }

private:
    static constexpr int row_packs = terms / width;
    static constexpr int row_step = Threads / row_packs;
    static constexpr int packs = Rows / row_step;
    static_assert(packs > 0 && row_step % 8 == 0);

    [[nodiscard]] __device__ Staged staged(T element) const {
        if constexpr (std::is_same_v<T, Staged>) {
            return conjugate_if(conjugate_, element);
        } else {
            return promote<Staged>(conjugate_if(conjugate_, element));
        }
    }

    Pack<T> packs_[packs];
    const T* source_;
    int64_t pack_stride_;
    int term_;    ///< The thread's first, in a panel.
    int offset_;  ///< Of its first element, in a panel.
    int room_;    ///< How many of its packs, or of the elements of each, are within the rows.
    bool along_terms_, conjugate_, is_aligned_;
};

}  // namespace waveblas
