// The skeleton of elementwise kernels. It cuts each column of each batch member into slots of one
// pack and gives a thread a slot, which leaves a routine only its arithmetic:
//
//     struct Double {
//         __device__ void operator()(const Slot<T>& out, const DenseView<T>& in) const {
//             out.store(twice(out.load(in)));
//         }
//     };
//     launch_elementwise<T>(context, Double{}, out, in);
#pragma once

#include <algorithm>
#include <initializer_list>

#include "device/dense_view.hpp"
#include "device/divider.hpp"
#include "device/pack.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

constexpr int elementwise_threads = 256;

/// Reshapes operands of one shape, the output first, so that their columns run along the output's
/// memory and are as long as they can be: a batch of unpadded matrices becomes one vector.
inline void lengthen_columns(std::initializer_list<waveblas_matrix*> operands) {
    const waveblas_matrix& out = **operands.begin();
    const auto all = [&](auto test) { return std::all_of(operands.begin(), operands.end(), test); };

    if (out.rows == 1 || (out.cols > 1 && out.col_stride < out.row_stride)) {
        for (auto* a : operands) *a = waveblas_transposed(*a);
    }
    if (out.cols > 1 && all([](auto* a) { return a->col_stride == a->rows * a->row_stride; })) {
        for (auto* a : operands) {
            a->rows *= a->cols;
            a->cols = 1;
        }
    }
    const int64_t members = out.batch.count;
    if (out.cols == 1 && members > 1 && all([](auto* a) {
            return a->batch.kind == WAVEBLAS_BATCH_STRIDED &&
                   a->batch.stride == a->rows * a->row_stride;
        })) {
        for (auto* a : operands) {
            a->rows *= members;
            a->batch = waveblas_unbatched();
        }
    }
}

struct SlotPlace {
    int64_t member;
    int64_t col;
    int64_t index;  ///< Among the column's slots.
};

/// A pack's worth of one column: the places `first + i * spacing` below `rows`, rotated by `turn`.
template <class T>
struct Slot {
    int64_t member;
    int64_t col;
    T* out;  ///< The output's column.
    int64_t out_stride;
    int64_t first;
    int64_t spacing;
    int64_t rows;
    int turn;
    bool is_run;  ///< Whether the places are a whole pack of consecutive rows.

    /// Whether a pack's element `i` is one of the column's.
    [[nodiscard]] __device__ bool holds(int i) const { return first + i * spacing < rows; }

    /// The same places of another operand.
    [[nodiscard]] __device__ Pack<T> load(const DenseView<T>& view) const {
        return load(view, view.base(member));
    }

    [[nodiscard]] __device__ Pack<T> load(const DenseView<T>& view, const T* base) const {
        const T* const column = base + view.offset_of(member, 0, col);
        if (is_pack_of(view, column)) return load_aligned(column + first + turn);
        return gather(column, view.row_stride);
    }

    /// The same for an operand of another type, whose elements `convert` makes a `T`.
    template <class Input, class Convert>
    [[nodiscard]] __device__ Pack<T> load_as(const DenseView<Input>& view, Convert convert) const {
        const Input* const column = view.at(member, 0, col);
        Input loaded[pack_width<T>]{};
        for_each_offset(view.row_stride,
                        [&](int i, int64_t offset) { loaded[i] = column[offset]; });
        return make_pack<pack_width<T>>([&](int i) { return convert(loaded[i]); });
    }

    [[nodiscard]] __device__ Pack<T> load_output() const {
        return is_output_pack() ? load_aligned(out + first + turn) : gather(out, out_stride);
    }

    __device__ void store(Pack<T> pack) const {
        if (is_output_pack()) return store_aligned(out + first + turn, pack);
        for_each_offset(out_stride, [&](int i, int64_t offset) { out[offset] = pack[i]; });
    }

    __device__ void store(const DenseView<T>& view, Pack<T> pack) const {
        T* const column = view.at(member, 0, col);
        if (is_pack_of(view, column)) return store_aligned(column + first + turn, pack);
        for_each_offset(view.row_stride, [&](int i, int64_t offset) { column[offset] = pack[i]; });
    }

private:
    [[nodiscard]] __device__ bool is_pack_of(const DenseView<T>& view, const T* column) const {
        return is_run && view.row_stride == 1 && is_aligned(column + first + turn);
    }

    [[nodiscard]] __device__ bool is_output_pack() const {
        // No turn can align complex numbers that are themselves misaligned.
        return is_run && (alignof(T) == sizeof(T) || is_aligned(out + first + turn));
    }

    [[nodiscard]] __device__ Pack<T> gather(const T* column, int64_t stride) const {
        Pack<T> pack{};
        for_each_offset(stride, [&](int i, int64_t offset) { pack.set(i, column[offset]); });
        return pack;
    }

    template <class Body>
    __device__ void for_each_offset(int64_t stride, Body body) const {
        if (turn == 0 || is_run) {
            const int64_t start = (first + turn) * stride;
            const int64_t step = spacing * stride;
#pragma unroll
            for (int i = 0; i < pack_width<T>; ++i) {
                if (holds(i)) body(i, start + i * step);
            }
            return;
        }
#pragma unroll
        for (int i = 0; i < pack_width<T>; ++i) {
            const int64_t row = first + i + turn;
            if (first + i < rows) body(i, (row < rows ? row : row - rows) * stride);
        }
    }
};

template <class T>
class Sweep {
public:
    /// Slots are spread out as for an output with gaps, if another written operand `has_gaps`.
    explicit Sweep(const waveblas_matrix& out, bool has_gaps = false)
        : rows_(out.rows),
          slots_per_column_(ceil_div(out.rows, pack_width<T>)),
          cols_(out.cols),
          slots_(slots_per_column_.divisor() * out.cols * out.batch.count),
          boundary_(out.rows * sizeof(T) >= long_column_bytes ? cache_line_bytes : pack_bytes),
          has_gaps_(has_gaps || out.row_stride != 1) {}

    [[nodiscard]] Grid grid() const {
        return {ceil_div(slots_, elementwise_threads), elementwise_threads};
    }

    [[nodiscard]] __device__ bool has_slot(int64_t number = grid_index()) const {
        return number < slots_;
    }

    [[nodiscard]] __device__ SlotPlace place(int64_t number = grid_index()) const {
        const auto [column, index] = slots_per_column_.divide(number);
        const auto [member, col] = cols_.divide(column);
        return {member, col, index};
    }

    [[nodiscard]] __device__ Slot<T> slot(const SlotPlace& place, const DenseView<T>& out) const {
        const auto [member, col, index] = place;
        T* const top = out.at(member, 0, col);
        // With gaps there are no packs. A team of threads takes a run of the column, an element
        // each at a time.
        if (has_gaps_) {
            const int64_t leader = index & -gapped_team;
            return {member,
                    col,
                    top,
                    out.row_stride,
                    leader * (pack_width<T> - 1) + index,
                    at_most(gapped_team, slots_per_column_.divisor() - leader),
                    rows_,
                    0,
                    false};
        }
        // Slots start at the column's first aligned address and wrap around to its head, so a
        // misaligned column needs no more of them than an aligned one.
        const int turn = at_most(elements_to_boundary(top, boundary_), rows_);
        const int64_t first = index * pack_width<T>;
        return {member, col, top, 1, first, 1, rows_, turn, first + turn + pack_width<T> <= rows_};
    }

private:
    static constexpr int gapped_team = 32;
    static constexpr int cache_line_bytes = 128;
    static constexpr size_t long_column_bytes = 8192;

    int64_t rows_;
    Divider slots_per_column_;
    Divider cols_;
    int64_t slots_;
    int boundary_;
    bool has_gaps_;
};

template <class Operation, class T, class... Inputs>
__global__ __launch_bounds__(elementwise_threads) void elementwise_kernel(Operation operation,
                                                                          Sweep<T> sweep,
                                                                          DenseView<T> out,
                                                                          Inputs... inputs) {
    await_previous_kernel();
    if (sweep.has_slot()) operation(sweep.slot(sweep.place(), out), inputs...);
}

/// Calls `operation(slot of out, views of inputs...)` for every slot. All have one shape.
/// An operation that stores to an input too says so with a type `WritesInputs`.
template <class T, class Input = T, class Operation, class... Matrices>
void launch_elementwise(const Context& context, Operation operation, waveblas_matrix out,
                        Matrices... inputs) {
    lengthen_columns({&out, &inputs...});
    [[maybe_unused]] const auto has_gaps = [](const waveblas_matrix& a) {
        return a.row_stride != 0 && a.row_stride != 1;
    };
    constexpr bool writes_inputs = requires { typename Operation::WritesInputs; };
    const Sweep<T> sweep(out, writes_inputs && (false || ... || has_gaps(inputs)));
    launch(context, elementwise_kernel<Operation, T, decltype(DenseView<Input>(inputs))...>,
           sweep.grid(), operation, sweep, DenseView<T>(out), DenseView<Input>(inputs)...);
}

}  // namespace waveblas
