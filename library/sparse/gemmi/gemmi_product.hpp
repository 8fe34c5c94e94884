// The arithmetic of gemmi: what a group of lanes does with one line of the sparse matrix.
//
// A line (a column of `b`) names the columns of `a` that add up to a column of `c`. A *group* of 8
// to 32 lanes computes a *slice* of that column, each lane `Width` rows of it.
#pragma once

#include "core/views.hpp"
#include "device/coefficient.hpp"

#include "device/pack.hpp"
#include "device/sparse_view.hpp"
#include "device/wave.hpp"
#include "sparse/gemmi/gemmi.hpp"

namespace waveblas {

/// Columns of `a` that a lane requests before it uses the first. Also the smallest group.
constexpr int gemmi_batch = 8;

template <class T>
struct GemmiOperands {
    explicit GemmiOperands(const GemmiCall& call)
        : alpha(call.alpha),
          beta(call.beta),
          a(static_cast<const T*>(call.a.data)),
          a_row_stride(call.a.row_stride),
          a_column_bytes(call.a.col_stride * sizeof(T)),
          b(by_lines(call.b)),
          c(static_cast<T*>(const_cast<void*>(call.c.data))),
          c_row_stride(call.c.row_stride),
          c_col_stride(call.c.col_stride),
          rows(call.c.rows),
          // conj(a) * b = conj(a * conj(b)), which keeps conjugation out of the inner loop.
          conjugate_values(is_conjugated(call.a) != is_conjugated(call.b)),
          conjugate_sums(is_conjugated(call.a)) {}

    ScalarArgument<T> alpha;
    ScalarArgument<T> beta;
    const T* a;
    int64_t a_row_stride;
    int64_t a_column_bytes;
    SparseView<T> b;
    T* c;
    int64_t c_row_stride;
    int64_t c_col_stride;
    int64_t rows;
    bool conjugate_values;
    bool conjugate_sums;
};

/// With `Packed`, a lane reads `a` a pack at a time, which needs aligned columns of whole packs,
/// and column numbers and a leading dimension that fit 32 bits. Without, anything goes.
template <class T, bool Packed>
struct GemmiLane {
    static constexpr int width = Packed ? pack_width<T> : 1;
    using Index = std::conditional_t<Packed, uint32_t, int64_t>;
    using Sums = Pack<Compute<T>, width>;
};

/// The entries that the block's groups are working on: one from each thread.
template <class T, bool Packed, int Threads>
struct StagedEntries {
    Pack<typename GemmiLane<T, Packed>::Index, gemmi_batch> columns[Threads / gemmi_batch];
    Pack<Compute<T>, gemmi_batch> values[Threads / gemmi_batch];
};

/// A group's entries: from `begin`, one for each lane, and again every `stride`, up to `end`.
struct EntryRange {
    int begin;
    int end;
    int stride;
};

template <class C, int Width>
__device__ void add_to(Pack<C, Width>& sums, const Pack<C, Width>& more) {
#pragma unroll
    for (int i = 0; i < Width; ++i) sums[i] = sums[i] + more[i];
}

/// Adds `values[i] * a[:, columns[i]]` to the lane's sums, for the first `count` of a batch.
/// `a_rows` points at the lane's rows of column 0.
template <class T, class Index, int Width>
__device__ void add_batch(Pack<Compute<T>, Width>& sums, const T* a_rows, Index column_bytes,
                          Pack<Index, gemmi_batch> columns,
                          const Pack<Compute<T>, gemmi_batch>& staged_values, int count) {
    using Rows = std::conditional_t<Width == pack_width<T>, PackWords, T>;
    Rows loaded[gemmi_batch] = {};
#pragma unroll
    for (int i = 0; i < gemmi_batch; ++i) {
        if (i >= count) continue;
        const char* address = reinterpret_cast<const char*>(a_rows) +
                              static_cast<uint64_t>(columns[i]) * column_bytes;
        loaded[i] = *reinterpret_cast<const Rows*>(address);
    }
    const auto values = staged_values;
#pragma unroll
    for (int i = 0; i < gemmi_batch; ++i) {
        if (i >= count) continue;
        const auto rows = __builtin_bit_cast(Pack<T, Width>, loaded[i]);
#pragma unroll
        for (int j = 0; j < Width; ++j) sums[j] = multiply_add(widen(rows[j]), values[i], sums[j]);
    }
}

/// The lane's rows of the sum of `value * a[:, column]` over the group's entries, in stored order.
/// `range` counts from the entry `origin`. Every lane of the wavefront must call it.
///
/// The lanes load an entry each, which coalesces, and pass them round through shared memory.
template <class T, bool Packed, int Threads>
__device__ typename GemmiLane<T, Packed>::Sums sum_entries(
    const GemmiOperands<T>& operands, int64_t row, int64_t origin, EntryRange range, int group_size,
    StagedEntries<T, Packed, Threads>& staged) {
    using Index = typename GemmiLane<T, Packed>::Index;
    const SparseView<T>& b = operands.b;
    const int lane = thread_index() & (group_size - 1);
    // Lanes below the last row compute row 0 again, which is cheaper than masking their loads.
    const T* const a_rows =
        operands.a + (row < operands.rows ? row : 0) * (Packed ? 1 : operands.a_row_stride);
    const auto column_bytes = static_cast<Index>(operands.a_column_bytes);

    Index column = 0;
    T value{};
    const auto load_entry = [&](int first) {
        if (first + lane >= range.end) return;
        column = b.positions.template stored<Index>(origin + (first + lane));
        value = b.values[origin + (first + lane)];
    };

    typename GemmiLane<T, Packed>::Sums sums{};
    load_entry(range.begin);
    for (int first = range.begin; wave_any(first < range.end);) {
        const unsigned slot = threadIdx.x;
        staged.columns[slot / gemmi_batch][slot % gemmi_batch] = column - b.positions.base();
        staged.values[slot / gemmi_batch][slot % gemmi_batch] =
            conjugate_if(operands.conjugate_values, widen(value));
        wave_barrier();
        int count = at_most(group_size, range.end - first);
        if (count > 0) first += range.stride;
        load_entry(first);

        unsigned batch = (slot - lane) / gemmi_batch;
#pragma unroll 1
        for (; count >= gemmi_batch; count -= gemmi_batch, ++batch) {
            add_batch(sums, a_rows, column_bytes, staged.columns[batch], staged.values[batch],
                      gemmi_batch);
        }
        if (count > 0)
            add_batch(sums, a_rows, column_bytes, staged.columns[batch], staged.values[batch],
                      count);
        wave_barrier();
    }
    return sums;
}

template <class T>
struct GemmiScalars {
    Coefficient<Compute<T>> alpha;
    Coefficient<Compute<T>> beta;
};

/// `c = alpha * sums + beta * c`, for the lane's rows of one column.
template <class T, int Width>
__device__ void store_sums(const GemmiOperands<T>& operands, const GemmiScalars<T>& scalars,
                           int64_t row, int64_t col, const Pack<Compute<T>, Width>& sums) {
    if (row >= operands.rows) return;
    const auto [alpha, beta] = scalars;
    const int count = at_most(Width, operands.rows - row);
    const int64_t step = operands.c_row_stride;
    T* const out = operands.c + (row * step + col * operands.c_col_stride);

    Pack<T, Width> pack{};
    if (!beta.equals(0)) pack = load_strided<Width>(out, step, count);
#pragma unroll
    for (int i = 0; i < Width; ++i) {
        const Compute<T> product = alpha * conjugate_if(operands.conjugate_sums, sums[i]);
        const Compute<T> old = beta * widen(pack[i]);
        if (alpha.equals(0)) {
            pack[i] = narrow<T>(beta.equals(0) ? Compute<T>{} : old);
        } else {
            pack[i] = narrow<T>(beta.equals(0) ? product : product + old);
        }
    }
    store_strided(out, step, count, pack);
}

}  // namespace waveblas
