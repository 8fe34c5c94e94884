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
    typename Form::Int height;  ///< Of the matrix.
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
    if (index >= grid.threads || (grid.runs_down ? first : row) >= grid.height) return;
    operation(
        SpacedElements<T, Operation::places, Int>{member, grid.runs_down ? first : row,
                                                  grid.runs_down ? col : first, grid.runs_down,
                                                  spacing, grid.length - first},
        views...);
}

/// How the places of threads lie in a column-major matrix.
struct Spacing {
    bool runs_down;
    int64_t length;  ///< Of the lines that the places lie in.
    int spacing_log2;
    int64_t rows, cols;  ///< That hold first places.
};

/// For `count` places each. Measured on an H200.
template <class T>
Spacing choose_spacing(const waveblas_matrix& out, int count) {
    constexpr int least_padded_rows = 96, run = 2048, cache_line_bytes = 128;
    constexpr int team = 32;  // Threads that move a whole number of sectors together.
    constexpr int per_sector = sector_bytes / sizeof(T);
    const bool is_padded = out.col_stride != out.rows && has_aligned_lines<T>(out, sector_bytes);
    // Places lie across the columns if those are many, and their ends would not misalign the
    // threads. An update is slow if two places of a thread share a line of the cache.
    const bool runs_down =
        (out.cols < 8 * count && out.rows > out.cols) ||
        (is_padded && out.rows >= least_padded_rows && has_aligned_lines<T>(out, cache_line_bytes));
    const int64_t length = runs_down ? out.rows : out.cols;
    const auto firsts = [&](int log2) {
        return (length / count >> log2 << log2) + at_most(1 << log2, length % (count << log2));
    };
    // Neighbouring threads then work through a few long runs, which are all aligned alike.
    const int64_t wanted = runs_down ? run : at_least(per_sector, ceil_div(int64_t{run}, out.rows));
    int spacing_log2 = ceil_log2(at_most(wanted, ceil_div(length, count)));
    // But few threads may be left with empty places.
    while (runs_down && 1 << spacing_log2 > team &&
           count * firsts(spacing_log2) > length + length / 16)
        --spacing_log2;

    // Spare threads keep two wavefronts from sharing a sector of an aligned column.
    const int granule = !is_padded ? 1 : out.rows > team ? team : per_sector;
    return {runs_down, length, spacing_log2,
            round_up(runs_down ? firsts(spacing_log2) : out.rows, granule),
            runs_down ? out.cols : firsts(spacing_log2)};
}

/// Calls `operation(places, view of out, views of inputs...)` for all elements, with
/// `Operation::places` for each thread. The operands have one shape.
template <class T, class Form, class Operation, class... Matrices>
void launch_spaced(const Context& context, Operation operation, waveblas_matrix out,
                   Matrices... inputs) {
    using Int = typename Form::Int;
    using View = typename Form::template View<T>;
    lengthen_columns({&out, &inputs...});
    const auto [runs_down, length, spacing_log2, rows, cols] =
        choose_spacing<T>(out, Operation::places);
    const int64_t threads = rows * cols * out.batch.count;
    launch(
        context, spaced_kernel<Operation, T, Form, View, decltype(View(inputs))...>,
        {ceil_div(threads, elementwise_threads), elementwise_threads}, operation,
        {typename Form::Extent(rows), typename Form::MemberExtent(cols), static_cast<Int>(threads),
         static_cast<Int>(length), static_cast<Int>(out.rows), spacing_log2, runs_down},
        View(out), View(inputs)...);
}

}  // namespace waveblas
