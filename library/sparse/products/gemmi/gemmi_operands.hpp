// gemmi's operands as its kernel sees them, and the ways a lane touches the dense ones.
//
// A *line* (a column of `b`) names the columns of `a` that add up to a column of `c`. A *group* of
// lanes computes a *slice* of such a column, each lane a few rows of it.
#pragma once

#include "api/views.hpp"
#include "device/coefficient.hpp"
#include "device/pack.hpp"
#include "device/sparse_view.hpp"
#include "sparse/products/gemmi/gemmi.hpp"

namespace waveblas {

/// How a lane reads its rows of a column of `a`. All but the first need contiguous columns, and
/// column numbers and a column stride in bytes that fit 32 bits.
enum class RowAccess : uint8_t {
    single,
    packs,        ///< Consecutive rows in one load, from aligned columns of whole packs.
    pairs,        ///< The same with two rows, if those are half a pack.
    interleaved,  ///< Rows that lie apart, so that each load coalesces at any alignment.
};

/// The rows `first`, `first + step` and so on, within `reach` of the first. There are none unless
/// that is positive.
struct SpacedRows {
    int64_t first;
    int step;
    int reach;
};

template <class T, RowAccess Access>
struct GemmiOperands {
    static constexpr bool in_packs = Access == RowAccess::packs || Access == RowAccess::pairs;
    static constexpr bool interleaves = Access == RowAccess::interleaved;
    static constexpr int lane_rows = Access == RowAccess::pairs ? 2
                                     : in_packs                 ? pack_width<T>
                                     : interleaves              ? at_most(4, pack_width<T>)
                                                                : 1;
    /// The distance between a lane's rows. That many lanes share `row_step * lane_rows` rows.
    static constexpr int row_step = interleaves ? 16 : 1;
    /// Columns of `a` that a lane requests before it uses the first: what 64 registers hold.
    static constexpr int loads_in_flight =
        !interleaves && (sizeof(T) == 4 || (!in_packs && !is_complex_v<T>)) ? 8 : 4;
    /// A lane's rows in a team, where their distance is free.
    static constexpr int staged_rows = in_packs      ? lane_rows
                                       : interleaves ? 4
                                                     : at_most(2, pack_width<T>);
    /// Terms that a team's lane loads at once, in the 100 or 120 bytes that its 64 registers can
    /// spare. A narrow element that is loaded alone fills a register.
    static constexpr int staged_in_flight = at_most(
        8, (std::is_same_v<T, double> ? 120 : 100) /
               int{staged_rows * (in_packs ? sizeof(T) : sizeof(Compute<T>)) + sizeof(Compute<T>)});
    using Column = std::conditional_t<Access == RowAccess::single, uint64_t, uint32_t>;
    using Rows = Pack<T, lane_rows>;
    using RowWords = std::conditional_t<Access == RowAccess::pairs, uint64_t, PackWords>;
    using Value = T;
    using Sums = Pack<Compute<T>, lane_rows>;

    /// A lane's part of column 0 of `a`.
    struct LaneRows {
        const char* first;
        int rows_below;  ///< Rows of `a` from the lane's first on, capped. For interleaved loads.
    };

    struct alignas(at_most(pack_bytes, 2 * int{sizeof(Compute<T>)})) StagedEntry {
        Compute<T> value;
        uint32_t column;
    };

    /// The first row of a lane. Lanes are counted across all slices.
    template <class Int>
    static constexpr Int first_row(Int lane) {
        const Int turn = lane & (row_step - 1);
        return (lane - turn) * lane_rows + turn;
    }

    explicit GemmiOperands(const GemmiCall& call)
        : alpha(call.alpha),
          beta(call.beta),
          a(static_cast<const T*>(call.a.data)),
          a_row_stride(call.a.row_stride),
          a_column_bytes(static_cast<Column>(call.a.col_stride * sizeof(T))),
          b(by_lines(call.b)),
          c(static_cast<T*>(const_cast<void*>(call.c.data))),
          c_row_stride(call.c.row_stride),
          c_col_stride(call.c.col_stride),
          rows(call.c.rows),
          c_is_vectorizable(in_packs && has_whole_packs<T, lane_rows>(call.c)),
          // conj(a) * b = conj(a * conj(b)), which keeps conjugation out of the inner loop.
          conjugate_values(is_conjugated(call.a) != is_conjugated(call.b)),
          conjugate_sums(is_conjugated(call.a)) {}

    /// Lanes below the last row compute row 0 again, which is cheaper than masking their loads.
    [[nodiscard]] __device__ LaneRows a_rows(int64_t row) const {
        return {in_row(row < rows ? row : 0), at_most(lane_rows * row_step, rows - row)};
    }

    /// The row's element of column 0.
    [[nodiscard]] __device__ const char* in_row(int64_t row) const {
        const int64_t stride = Access == RowAccess::single ? a_row_stride : 1;
        return reinterpret_cast<const char*>(platform::in_device_memory(a) + row * stride);
    }

    /// The same row's element of another.
    [[nodiscard]] __device__ const T* in_column(const char* first, Column column) const {
        return reinterpret_cast<const T*>(first + uint64_t{column} * a_column_bytes);
    }

    /// A lane's consecutive rows, in one load.
    [[nodiscard]] __device__ static Rows load_rows(const T* address) {
        return __builtin_bit_cast(Rows, platform::load_whole<RowWords>(address));
    }

    [[nodiscard]] __device__ Rows load(const LaneRows& lane, Column column) const {
        const T* const address = in_column(lane.first, column);
        if constexpr (in_packs) {
            return load_rows(address);
        } else {
            return make_pack<lane_rows>([&](int i) {
                return i == 0 || i * row_step < lane.rows_below ? address[i * row_step] : T{};
            });
        }
    }

    __device__ static Sums accumulate(const Sums& sums, const Rows& rows, Compute<T> value) {
        return make_pack<lane_rows>(
            [&](int i) { return multiply_add(widen(rows[i]), value, sums[i]); });
    }

    /// `c = alpha * sums + beta * c`, for the lane's rows of one column.
    __device__ void store(const LinearCombination<Compute<T>>& combine, int64_t row, int64_t col,
                          Sums sums) const {
        store(combine, SpacedRows{row, row_step, at_most(lane_rows * row_step, rows - row)}, col,
              sums);
    }

    template <int Count>
    __device__ void store(const LinearCombination<Compute<T>>& combine, SpacedRows own, int64_t col,
                          Pack<Compute<T>, Count> sums) const {
        T* const out =
            platform::in_device_memory(c) + (own.first * c_row_stride + col * c_col_stride);
        const auto combined = [&](const Pack<T, Count>& old) {
            return narrow_pack<T>(
                combine(conjugate_pack_if(conjugate_sums, sums), widen_pack(old)));
        };
        if constexpr (in_packs) {
            if (c_is_vectorizable) {
                const Rows result = combined(combine.has_second() ? load_rows(out) : Rows{});
                if constexpr (Access == RowAccess::packs) return store_result(out, result);
                return platform::store_whole(out, __builtin_bit_cast(RowWords, result));
            }
        }
        const auto has = [&](int i) { return i == 0 || i * own.step < own.reach; };
        const int64_t stride = own.step * c_row_stride;
        const auto result = combined(make_pack<Count>(
            [&](int i) { return combine.has_second() && has(i) ? out[i * stride] : T{}; }));
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            if (has(i)) out[i * stride] = result[i];
        }
    }

    ScalarArgument<T> alpha;
    ScalarArgument<T> beta;
    const T* a;
    int64_t a_row_stride;
    Column a_column_bytes;
    SparseView<T> b;
    T* c;
    int64_t c_row_stride;
    int64_t c_col_stride;
    int64_t rows;
    bool c_is_vectorizable;
    bool conjugate_values;
    bool conjugate_sums;
};

}  // namespace waveblas
