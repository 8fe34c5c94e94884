// PanelCopier's counterpart for crowded tiles. Each of their threads has few elements of a panel,
// so they can move one by one, at any alignment, and all hide among the products.
#pragma once

#include "async_copies.hpp"
#include "dense/level3/gemm/gemm_panels.hpp"

namespace waveblas {

/// A thread's share: the same element of every few lines. Those outside the factor become zeros.
template <class Layout, int Rows, int Threads>
class ElementCopier {
    using T = typename Layout::Element;
    static constexpr bool along_terms = Layout::along_terms;
    static constexpr int line_length = Layout::line_bytes / sizeof(T);
    static constexpr int line_step = Threads / line_length;

public:
    static constexpr int copies = Rows * panel_row_bytes / sizeof(T) / Threads;

    __device__ ElementCopier(const Factor<T>& factor, int64_t member, int64_t top,
                             int64_t first_term)
        : rows_(at_most(Rows, factor.rows - top)) {
        const int64_t stride = along_terms ? factor.view.row_stride : factor.view.col_stride;
        source_ = factor.view.at(member, top, first_term) + line() * stride + place();
        source_step_ = stride * line_step;
    }

    /// Starts to copy one element of the next panel, whose first `valid_terms` are within the
    /// factor.
    __device__ void issue(int copy, char* panel, int valid_terms) {
        if (copy == 0) next_ = source_;
        const int offset = Layout::join(Layout::at_byte(line(), place() * sizeof(T)),
                                        Layout::at_byte(copy * line_step, 0));
        const int length = along_terms ? valid_terms : rows_;
        const int lines = place() < length ? (along_terms ? rows_ : valid_terms) - line() : 0;
        if (valid_terms > 0)
            platform::copy_async<sizeof(T)>(panel + offset, next_, copy * line_step < lines);
        next_ += source_step_;
    }

    /// After issue() of each element in order: moves on.
    __device__ void finish(char* /*panel*/, int /*valid_terms*/) {
        source_ = along_terms ? source_ + line_length : next_;
    }

private:
    // Of the thread's first element.
    __device__ static int line() { return static_cast<int>(threadIdx.x / line_length); }
    __device__ static int place() { return static_cast<int>(threadIdx.x % line_length); }

    int rows_;
    const T* source_;  ///< Of the thread's first element in the next panel.
    const T* next_ = nullptr;
    int64_t source_step_;
};

}  // namespace waveblas
