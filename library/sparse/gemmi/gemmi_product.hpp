// The arithmetic of gemmi: what a group of lanes does with one line of the sparse matrix.
//
// A line (a column of `b`) names the columns of `a` that add up to a column of `c`. A *group* of 8
// to 32 lanes computes a *slice* of that column, each lane `Width` rows of it.
#pragma once

#include "core/views.hpp"
#include "device/coefficient.hpp"
#include "device/dense_view.hpp"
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
          a(call.a),
          b(by_lines(call.b)),
          c(call.c),
          rows(call.c.rows),
          // conj(a) * b = conj(a * conj(b)), which keeps conjugation out of the inner loop.
          conjugate_values(is_conjugated(call.a) != is_conjugated(call.b)),
          conjugate_sums(is_conjugated(call.a)) {}

    ScalarArgument<T> alpha;
    ScalarArgument<T> beta;
    DenseView<T> a;
    SparseView<T> b;
    DenseView<T> c;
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

/// The entries `begin + i * stride + j` below `end`, for every `j` below the group's size.
struct EntryRange {
    int64_t begin;
    int64_t end;
    int stride;
};

template <class C, int Width>
__device__ void add_to(Pack<C, Width>& sums, const Pack<C, Width>& more) {
#pragma unroll
    for (int i = 0; i < Width; ++i) sums[i] = sums[i] + more[i];
}

/// The lane's rows of the sum of `value * a[:, column]` over the group's entries, in stored order.
/// Every lane of the wavefront must call it.
///
/// The lanes load an entry each, which coalesces, and pass them round through shared memory.
template <class T, bool Packed, int Threads>
__device__ typename GemmiLane<T, Packed>::Sums sum_entries(
    const GemmiOperands<T>& operands, int64_t row, EntryRange range, int group_size,
    StagedEntries<T, Packed, Threads>& staged) {
    using Lane = GemmiLane<T, Packed>;
    using Index = typename Lane::Index;
    const SparseView<T>& b = operands.b;
    const int lane = thread_index() & (group_size - 1);
    const int first_batch = (thread_index() - lane) / gemmi_batch;
    // Lanes below the last row compute row 0 again, which is cheaper than masking their loads.
    const auto* const a_rows =
        reinterpret_cast<const char*>(operands.a.at(0, row < operands.rows ? row : 0, 0));
    const auto column_bytes = static_cast<Index>(operands.a.col_stride * sizeof(T));

    Index column = 0;
    T value{};
    const auto load_entry = [&](int64_t entry) {
        if (entry >= range.end) return;
        column = b.positions.template stored<Index>(entry);
        value = b.values[entry];
    };
    const auto load_column = [&](Index number) {
        const auto* address = reinterpret_cast<const T*>(a_rows + uint64_t(number) * column_bytes);
        if constexpr (Packed) {
            return load_aligned(address);
        } else {
            return Pack<T, 1>{*address};
        }
    };

    typename Lane::Sums sums{};
    const auto add_batch = [&](int batch, int count) {
        const auto columns = staged.columns[batch];
        Pack<T, Lane::width> loaded[gemmi_batch] = {};
#pragma unroll
        for (int i = 0; i < gemmi_batch; ++i) {
            if (i < count) loaded[i] = load_column(columns[i]);
        }
        const auto values = staged.values[batch];
#pragma unroll
        for (int i = 0; i < gemmi_batch; ++i) {
#pragma unroll
            for (int j = 0; j < Lane::width; ++j) {
                sums[j] = multiply_add(widen(loaded[i][j]), values[i], sums[j]);
            }
        }
    };

    load_entry(range.begin + lane);
    for (int64_t first = range.begin; wave_any(first < range.end); first += range.stride) {
        const int count = at_most(group_size, at_least(0, range.end - first));
        const int batch = thread_index() / gemmi_batch;
        staged.columns[batch][thread_index() % gemmi_batch] = column - b.positions.base();
        staged.values[batch][thread_index() % gemmi_batch] =
            lane < count ? conjugate_if(operands.conjugate_values, widen(value)) : Compute<T>{};
        wave_barrier();
        load_entry(first + range.stride + lane);
#pragma unroll 1
        for (int done = 0; done < count; done += gemmi_batch) {
            add_batch(first_batch + done / gemmi_batch, count - done);
        }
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
    const int64_t step = operands.c.row_stride;
    T* const out = operands.c.at(0, row, col);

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
