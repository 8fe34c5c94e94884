// How a wavefront of Hopper's kernel turns its sums into results. It has whole columns of a tile,
// which pass through shared memory a few at a time, to leave in whole packs.
#pragma once

#include "dense/level3/gemm/gemm_epilogue.hpp"
#include "device/wave.hpp"
#include "warpgroups.hpp"

namespace waveblas {

constexpr int result_cols = 16;

/// In a *pass* over this many columns, a lane has two neighbouring rows in every eight of one.
constexpr int result_pass_cols = 8;

template <class Number, int Rows>
using ResultPass = SharedSums<Number, Rows, result_pass_cols, 8>;
using ResultBuffer = ResultPass<float, 128>;

template <class T, int Rows>
class WarpgroupResults {
    using Sum = GemmSum<T>;
    using Sums = WarpgroupSums<Sum, Rows>;
    static constexpr int pass_cols = result_pass_cols;

    /// The rows of a pass of such numbers.
    template <class Number>
    static constexpr int pass_rows = sizeof(Number) == 2 ? Rows
                                     : Rows % 128 == 0   ? 128
                                                         : 64;

    /// A lane's share of a pass.
    template <class Number>
    static constexpr int pass_packs = pass_rows<Number> / pack_width<Number> * pass_cols / 32;

public:
    __device__ explicit WarpgroupResults(ResultBuffer& buffer) : buffer_(buffer) {}

    /// There are just the registers to hold a 16-bit addend while the product is formed.
    template <class Out>
    __device__ void load_addend(const OutputTile<Out>& output) {
        if constexpr (sizeof(Out) == 2) {
            holds_addend_ = output.template has_packs<pack_width<Out>>();
            if (!holds_addend_) return;
#pragma unroll
            for (int left = 0; left < result_cols; left += pass_cols) {
                for_each_pack<Out>([&](int i, int row, int col) {
                    if (row < output.rows && left + col < output.cols)
                        addend_[left / pass_cols][i] =
                            load_aligned(output.c + (left + col) * output.c_col_step + row);
                });
            }
        }
    }

    template <class Out>
    __device__ void store(const Sums& sums, const OutputTile<Out>& output) const {
        if constexpr (sizeof(Out) == 2) {
            if (holds_addend_) return store_packs<true>(sums, output);
        }
        if (output.template is_overwritten<pack_width<Out>>())
            return store_packs<false>(sums, output);
        store_any(sums, output);
    }

private:
    /// Calls `body(i, row, col)` for the lane's packs of a pass.
    template <class Out, class Body>
    __device__ static void for_each_pack(Body body) {
        constexpr unsigned column_packs = pass_rows<Out> / pack_width<Out>;
#pragma unroll
        for (int i = 0; i < pass_packs<Out>; ++i) {
            const unsigned pack = i * 32 + lane_index<32>();
            body(i, static_cast<int>(pack % column_packs * pack_width<Out>),
                 static_cast<int>(pack / column_packs));
        }
    }

    /// Calls `body(pair of sums, its place)` for the lane's part of a pass.
    template <class Number, class Body>
    __device__ void for_each_pair(const Sums& sums, int top, int left, Body body) const {
        const auto [col, first] = Sums::position(lane_index<32>(), 0);
#pragma unroll
        for (int row = 0; row < pass_rows<Number>; row += 8) {
            const int item = (top + row) / 2 + left / pass_cols * 2;
            body(make_pack<2>([&](int i) { return sums.items[item + i]; }),
                 *reinterpret_cast<Pack<Number, 2>*>(&pass<Number>().columns[col][first + row]));
        }
    }

    template <class Number>
    [[nodiscard]] __device__ auto& pass() const {
        return reinterpret_cast<ResultPass<Number, pass_rows<Number>>&>(buffer_);
    }

    /// Finished results take less room than sums.
    template <bool Adds, class Out>
    __device__ void store_packs(const Sums& sums, const OutputTile<Out>& output) const {
        auto& columns = pass<Out>().columns;
#pragma unroll
        for (int number = 0; number < 2 * Rows / pass_rows<Out>; ++number) {
            const int top = number / 2 * pass_rows<Out>, left = number % 2 * pass_cols;
            if (top >= output.rows || left >= output.cols) continue;
            wave_barrier();
            if constexpr (Adds) {
                for_each_pack<Out>([&](int i, int row, int col) {
                    store_aligned(&columns[col][row], addend_[number][i]);
                });
                wave_barrier();
            }
            for_each_pair<Out>(sums, top, left, [&](const Pack<Sum, 2>& pair, Pack<Out, 2>& place) {
                auto results = output.scalars.alpha * pair;
                if constexpr (Adds) results = results + output.scalars.beta * widen_pack(place);
                place = narrow_pairs<Out>(results);
            });
            wave_barrier();
            for_each_pack<Out>([&](int, int row, int col) {
                const Pack<Out> results = load_aligned(&columns[col][row]);
                if (top + row < output.rows && left + col < output.cols)
                    store_result(output.d + (left + col) * output.d_step + top + row, results);
            });
        }
    }

    /// The passes share their code, but for naming the registers.
    template <class Out>
    __device__ void store_any(const Sums& sums, const OutputTile<Out>& output) const {
        constexpr int passes = 2 * Rows / pass_rows<Sum>;
#pragma unroll 1
        for (int number = 0; number < passes; ++number) {
            const int top = number / 2 * pass_rows<Sum>, left = number % 2 * pass_cols;
            if (top >= output.rows || left >= output.cols) continue;
            wave_barrier();
#pragma unroll
            for (int known = 0; known < passes; ++known) {
                if (known != number) continue;
                for_each_pair<Sum>(
                    sums, known / 2 * pass_rows<Sum>, known % 2 * pass_cols,
                    [](const Pack<Sum, 2>& pair, Pack<Sum, 2>& place) { place = pair; });
            }
            wave_barrier();
            pass<Sum>().template store<32>(output, top, left, lane_index<32>());
        }
    }

    ResultBuffer& buffer_;
    Pack<T> addend_[result_cols / pass_cols][sizeof(T) == 2 ? pass_packs<T> : 1] = {};
    bool holds_addend_ = false;
};

}  // namespace waveblas
