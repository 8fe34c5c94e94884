// The skeleton of elementwise kernels. It cuts each column of each batch member into slots of one
// pack, gives a thread a slot, and leaves the kernel only its arithmetic:
//
//     for (const int64_t task : thread_tasks(sweep.slots())) {
//         const Slot<T> slot = sweep.slot(task, out);
//         slot.store(out, f(slot.load(in)));
//     }
#pragma once

#include <initializer_list>

#include "device/dense_view.hpp"
#include "device/divider.hpp"
#include "device/launch.hpp"
#include "device/pack.hpp"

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

/// A pack's worth of one column: the places `first + i * spacing` below `rows`, rotated by `turn`.
template <class T>
struct Slot {
    int64_t member;
    int64_t col;
    int64_t first;
    int64_t spacing;
    int64_t rows;
    int turn;

    [[nodiscard]] __device__ Pack<T> load(const DenseView<T>& view) const {
        const T* column = view.at(member, 0, col);
        if (is_pack(column, view.row_stride)) return load_aligned(column + first + turn);
        Pack<T> pack{};
        for_each_row([&](int i, int64_t row) { pack[i] = column[row * view.row_stride]; });
        return pack;
    }

    __device__ void store(const DenseView<T>& view, Pack<T> pack) const {
        T* column = view.at(member, 0, col);
        if (is_pack(column, view.row_stride)) return store_aligned(column + first + turn, pack);
        for_each_row([&](int i, int64_t row) { column[row * view.row_stride] = pack[i]; });
    }

private:
    __device__ bool is_pack(const T* column, int64_t row_stride) const {
        return spacing == 1 && row_stride == 1 && first + turn + pack_width<T> <= rows &&
               is_aligned(column + first + turn);
    }

    template <class Body>
    __device__ void for_each_row(Body body) const {
#pragma unroll
        for (int i = 0; i < pack_width<T>; ++i) {
            const int64_t place = first + i * spacing;
            if (place < rows) body(i, place + turn < rows ? place + turn : place + turn - rows);
        }
    }
};

template <class T>
class Sweep {
public:
    explicit Sweep(const waveblas_matrix& out)
        : rows_(out.rows),
          slots_per_column_(ceil_div(out.rows, pack_width<T>)),
          cols_(out.cols),
          slots_(slots_per_column_.divisor() * out.cols * out.batch.count),
          boundary_(out.rows * sizeof(T) >= long_column_bytes ? cache_line_bytes : pack_bytes) {}

    [[nodiscard]] constexpr int64_t slots() const { return slots_; }

    [[nodiscard]] Grid grid() const {
        return {ceil_div(slots_, elementwise_threads), elementwise_threads};
    }

    [[nodiscard]] __device__ Slot<T> slot(int64_t task, const DenseView<T>& out) const {
        const auto [column, index] = slots_per_column_.divide(task);
        const auto [member, col] = cols_.divide(column);
        // With gaps there are no packs, and neighbouring threads take neighbouring elements.
        if (out.row_stride != 1) return {member, col, index, slots_per_column_.divisor(), rows_, 0};
        // Slots start at the column's first aligned address and wrap around to its head, so a
        // misaligned column needs no more of them than an aligned one.
        const int past = elements_past_boundary(out.at(member, 0, col), boundary_);
        const int turn = past == 0 ? 0 : at_most(boundary_ / int{sizeof(T)} - past, rows_);
        return {member, col, index * pack_width<T>, 1, rows_, turn};
    }

private:
    static constexpr int cache_line_bytes = 128;
    static constexpr size_t long_column_bytes = 8192;

    int64_t rows_;
    Divider slots_per_column_;
    Divider cols_;
    int64_t slots_;
    int boundary_;
};

}  // namespace waveblas
