// How the tiled kernels bring their factors into shared memory.
//
// Both factors are seen as rows by terms, so `b` is transposed. A *panel* holds a tile's rows for a
// few terms, always with the terms side by side. So one main loop serves every layout.
#pragma once

#include "dense/level3/gemm/gemm_schedule.hpp"
#include "device/dense_view.hpp"
#include "device/pack.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

template <class T>
struct Factor {
    explicit Factor(const waveblas_matrix& a)
        : view(a), rows(a.rows), conjugate(is_conjugated(a)), along_terms(runs_along_terms(a)) {}

    DenseView<T> view;
    int64_t rows;
    bool conjugate;
    bool along_terms;  ///< Else the rows are contiguous.
};

constexpr int panel_row_bytes = 128;

/// Rows are padded by a pack, and so is every eighth again. Then the same pack of eight rows lies
/// in different banks, whether those are neighbours or a pack's width apart.
constexpr int panel_offset(int row) {
    return row * (panel_row_bytes + pack_bytes) + row / 8 * pack_bytes;
}

template <int Rows>
struct alignas(pack_bytes) Panel {
    char bytes[panel_offset(Rows)];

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
    static constexpr int terms = panel_row_bytes / sizeof(Staged);

    __device__ PanelLoader(const Factor<T>& factor, int64_t member, int64_t top, int64_t first_term)
        : along_terms_(factor.along_terms), conjugate_(factor.conjugate) {
        const unsigned thread = threadIdx.x;
        constexpr int run = at_most(8, Rows / width);  // Lanes that read one stretch of a column.
        constexpr int groups = terms / packs;
        const int row = along_terms_ ? thread / row_packs
                                     : (thread % run + thread / (run * groups) * run) * width;
        term_ = along_terms_ ? thread % row_packs * width : thread / run % groups * packs;
        offset_ = panel_offset(row) + term_ * static_cast<int>(sizeof(Staged));
        const int rows_left = at_most(Rows, factor.rows - top) - row;
        room_ = along_terms_ ? ceil_div(rows_left, row_step) : rows_left;
        const int64_t line_stride = along_terms_ ? factor.view.row_stride : factor.view.col_stride;
        pack_stride_ = along_terms_ ? line_stride * row_step : line_stride;
        source_ = factor.view.at(member, top + row, first_term + term_);
        is_aligned_ = is_aligned(source_) && line_stride % width == 0;
    }

    /// Starts to load the next panel, whose first `valid_terms` are within the factor.
    __device__ void fetch(int valid_terms) {
        const int count = along_terms_ ? room_ : valid_terms - term_;
        const int length = along_terms_ ? valid_terms - term_ : room_;
#pragma unroll
        for (auto& pack : packs_) pack = {};
        if (is_aligned_ && length >= width) {
#pragma unroll
            for (int p = 0; p < packs; ++p) {
                if (p < count) packs_[p] = load_aligned(source_ + p * pack_stride_);
            }
        } else if (length > 0) {
#pragma unroll
            for (int p = 0; p < packs; ++p) {
                if (p < count) packs_[p] = load_partly(source_ + p * pack_stride_, length);
            }
        }
        source_ += along_terms_ ? terms : terms * pack_stride_;
    }

    __device__ void store(Panel<Rows>& panel) const {
        if (along_terms_) {
#pragma unroll
            for (int p = 0; p < packs; ++p) {
                panel.template at<Pack<Staged, width>>(offset_ + panel_offset(p * row_step)) =
                    make_pack<width>([&](int i) { return staged(packs_[p][i]); });
            }
        } else {
#pragma unroll
            for (int i = 0; i < width; ++i) {
                panel.template at<Pack<Staged, packs>>(offset_ + panel_offset(i)) =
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
