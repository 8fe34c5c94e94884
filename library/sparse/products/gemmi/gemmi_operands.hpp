// gemmi's operands as its kernel sees them, and the ways a lane touches the dense ones.
//
// A *line* (a column of `b`) names the columns of `a` that add up to a column of `c`. A *group* of
// lanes computes a *slice* of such a column, each lane a few consecutive rows of it.
#pragma once

#include "api/views.hpp"
#include "device/coefficient.hpp"
#include "device/pack.hpp"
#include "device/sparse_view.hpp"
#include "sparse/products/gemmi/gemmi.hpp"

namespace waveblas {

/// With `Vectorized`, a lane reads `a` a pack at a time, which needs aligned columns of whole
/// packs, and column numbers and a column stride in bytes that fit 32 bits.
template <class T, bool Vectorized>
struct GemmiOperands {
    static constexpr int lane_rows = Vectorized ? pack_width<T> : 1;
    /// Columns of `a` that a lane requests before it uses the first: what 64 registers hold.
    static constexpr int loads_in_flight =
        sizeof(T) == 4 || (!Vectorized && !is_complex_v<T>) ? 8 : 4;
    using Column = std::conditional_t<Vectorized, uint32_t, uint64_t>;
    using Rows = Pack<T, lane_rows>;
    using Value = T;
    using Sums = Pack<Compute<T>, lane_rows>;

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
          c_is_vectorizable(Vectorized && has_vectorizable_columns<T>(call.c)),
          // conj(a) * b = conj(a * conj(b)), which keeps conjugation out of the inner loop.
          conjugate_values(is_conjugated(call.a) != is_conjugated(call.b)),
          conjugate_sums(is_conjugated(call.a)) {}

    /// The lane's rows of column 0 of `a`. Lanes below the last row compute row 0 again, which is
    /// cheaper than masking their loads.
    [[nodiscard]] __device__ const char* a_rows(int64_t row) const {
        return reinterpret_cast<const char*>(platform::in_device_memory(a) +
                                             (row < rows ? row : 0) *
                                                 (Vectorized ? 1 : a_row_stride));
    }

    [[nodiscard]] __device__ Rows load(const char* lane_rows_of_a, Column column) const {
        return load_rows(
            reinterpret_cast<const T*>(lane_rows_of_a + uint64_t{column} * a_column_bytes));
    }

    __device__ static Rows load_rows(const T* address) {
        if constexpr (Vectorized) {
            return load_aligned(address);
        } else {
            return single(*address);
        }
    }

    __device__ static Sums accumulate(const Sums& sums, const Rows& rows, Compute<T> value) {
        return make_pack<lane_rows>(
            [&](int i) { return multiply_add(widen(rows[i]), value, sums[i]); });
    }

    /// `c = alpha * sums + beta * c`, for the lane's rows of one column.
    __device__ void store(const LinearCombination<Compute<T>>& combine, int64_t row, int64_t col,
                          Sums sums) const {
        T* const out = platform::in_device_memory(c) + (row * c_row_stride + col * c_col_stride);
        const auto combined = [&](const Rows& old) {
            return narrow_pack<T>(
                combine(conjugate_pack_if(conjugate_sums, sums), widen_pack(old)));
        };
        if constexpr (Vectorized) {
            if (c_is_vectorizable)
                return store_result(out,
                                    combined(combine.has_second() ? load_aligned(out) : Rows{}));
        }
        const Rows result = combined(make_pack<lane_rows>([&](int i) {
            return combine.has_second() && row + i < rows ? out[i * c_row_stride] : T{};
        }));
#pragma unroll
        for (int i = 0; i < lane_rows; ++i) {
            if (row + i < rows) out[i * c_row_stride] = result[i];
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
