// The skeleton of elementwise kernels whose operands would seldom move in packs, since they repeat
// or have gaps. A thread owns a few elements that lie apart, which leaves neighbouring threads
// neighbouring elements at any alignment.
#pragma once

#include "device/elementwise.hpp"
#include "device/forms.hpp"

namespace waveblas {

/// A thread's places: every `spacing`th element of a column, or of a row.
template <class T, int Count, class Int>
struct SpacedElements {
    using Values = Pack<T, Count>;

    Int member, row, col;
    bool runs_down;
    int spacing;
    Int left;  ///< The length of that line, from the first place on.

    /// With zeros for the places past the end.
    template <class View>
    [[nodiscard]] __device__ Values load(const View& view) const {
        T loaded[Count] = {};
        for_each(view, [&](int i, const T& element) { loaded[i] = element; });
        return make_pack<Count>([&](int i) { return loaded[i]; });
    }

    template <class View>
    __device__ void store(const View& view, const Values& values) const {
        for_each(view, [&](int i, T& element) { element = values[i]; });
    }

private:
    template <class View, class Body>
    __device__ void for_each(const View& view, Body body) const {
        const int64_t step = int64_t{spacing} * (runs_down ? view.row_stride : view.col_stride);
        T* address = view.at(member, row, col);
#pragma unroll
        for (int i = 0; i < Count; ++i, address += step) {
            address = platform::opaque_pointer(address);
            if (i == 0 || i * spacing < left) body(i, *address);
        }
    }
};

/// Lines are cut into *groups* of `Count` times `2^spacing_log2` elements. The first places of
/// threads fill the first part of each.
template <class Form>
struct SpacedGrid {
    typename Form::Extent rows;        ///< That hold first places,
    typename Form::MemberExtent cols;  ///< and likewise.
    typename Form::Int threads;
    typename Form::Int length;  ///< Of the lines that the places lie in.
    int spacing_log2;
    bool runs_down;
};

template <class Operation, class T, class Form, class... Views>
__global__ __launch_bounds__(elementwise_threads) void spaced_kernel(Operation operation,
                                                                     SpacedGrid<Form> grid,
                                                                     Views... views) {
    using Int = typename Form::Int;
    const auto index = static_cast<Int>(grid_index());
    const auto [column, row] = grid.rows.divide(index);
    const auto [member, col] = grid.cols.divide(column);
    const int spacing = 1 << grid.spacing_log2;
    const Int number = grid.runs_down ? row : col;
    const Int first = number + (number & -spacing) * (Operation::places - 1);
    await_previous_kernel();
    if (index >= grid.threads) return;
    operation(
        SpacedElements<T, Operation::places, Int>{member, grid.runs_down ? first : row,
                                                  grid.runs_down ? col : first, grid.runs_down,
                                                  spacing, grid.length - first},
        views...);
}

/// Calls `operation(places, view of out, views of inputs...)` for all elements, with
/// `Operation::places` for each thread. The operands have one shape.
template <class T, class Form, class Operation, class... Matrices>
void launch_spaced(const Context& context, Operation operation, waveblas_matrix out,
                   Matrices... inputs) {
    using Int = typename Form::Int;
    using View = typename Form::template View<T>;
    lengthen_columns({&out, &inputs...});
    constexpr int count = Operation::places;
    // Places lie across the columns if those are many, and their ends would not misalign the
    // threads.
    constexpr int least_padded_rows = 96, run = 2048;
    const bool is_padded = out.col_stride != out.rows && has_aligned_lines<T>(out, sector_bytes);
    const bool runs_down = (out.cols < 8 * count && out.rows > out.cols) ||
                           (is_padded && out.rows >= least_padded_rows);
    const int64_t length = runs_down ? out.rows : out.cols;
    // Neighbouring threads then work through a few long runs, which are all aligned alike.
    const int64_t wanted =
        runs_down ? run : at_least(sector_bytes / sizeof(T), ceil_div(int64_t{run}, out.rows));
    const int spacing_log2 = ceil_log2(at_most(wanted, ceil_div(length, count)));
    const int spacing = 1 << spacing_log2, group = count * spacing;
    const int64_t firsts = length / group * spacing + at_most(spacing, length % group);
    const int64_t rows = runs_down ? firsts : out.rows, cols = runs_down ? out.cols : firsts;
    const int64_t threads = rows * cols * out.batch.count;
    launch(context, spaced_kernel<Operation, T, Form, View, decltype(View(inputs))...>,
           {ceil_div(threads, elementwise_threads), elementwise_threads}, operation,
           {typename Form::Extent(rows), typename Form::MemberExtent(cols),
            static_cast<Int>(threads), static_cast<Int>(length), spacing_log2, runs_down},
           View(out), View(inputs)...);
}

}  // namespace waveblas
