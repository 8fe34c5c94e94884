// What every gemm kernel does with its sums: `d = alpha * sums + beta * c`.
#pragma once

#include "dense/level3/gemm/gemm.hpp"
#include "device/coefficient.hpp"
#include "device/dense_view.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

/// The narrower of the types that a product of `T` can have. Integer sums wrap round.
template <class T>
using GemmResult = std::conditional_t<std::is_integral_v<T>, uint32_t, T>;

template <class T>
using GemmSum = Compute<GemmResult<T>>;

/// narrow_pack(), by one instruction for each two elements where there is one.
template <class Out, int Width>
__device__ Pack<Out, Width> narrow_pairs(const Pack<Compute<Out>, Width>& sums) {
    if constexpr (sizeof(Out) == 2 && Width > 1) {
        using Result = Pack<Out, Width>;
        return __builtin_bit_cast(Result, make_pack<Width / 2>([&](int i) {
                                      return platform::narrow_pair<Out>(sums[2 * i],
                                                                        sums[2 * i + 1]);
                                  }));
    } else {
        return narrow_pack<Out>(sums);
    }
}

/// A rectangle of one member of the output. Positions count from its corner.
template <class Out>
struct OutputTile {
    using Sum = Compute<Out>;

    [[nodiscard]] __device__ bool has(int row, int col) const {
        return row < rows && col < cols && triangle * (row - col + diagonal) >= 0;
    }

    /// Whether each column is a whole number of aligned packs of `Width`, in `d` and in `c`.
    template <int Width>
    [[nodiscard]] __device__ bool has_packs() const {
        const auto is_packed = [](const Out* start, int64_t step) {
            return is_aligned(start) && step % pack_width<Out> == 0;
        };
        return triangle == 0 && rows % Width == 0 && is_packed(d, d_step) &&
               (!scalars.has_second() || (c_row_step == 1 && is_packed(c, c_col_step)));
    }

    /// The commonest case, for which kernels have a short way: whole packs of just `alpha * sums`.
    template <int Width>
    [[nodiscard]] __device__ bool is_overwritten() const {
        return scalars.has_first() && !scalars.has_second() && has_packs<Width>();
    }

    /// Whether each column of a 16-bit `d` is a whole number of aligned words.
    [[nodiscard]] __device__ bool has_words() const {
        return (reinterpret_cast<uintptr_t>(d) / sizeof(Out) | d_step | rows) % 2 == 0;
    }

    /// `Width` is 1, or a number of whole packs.
    template <int Width>
    [[nodiscard]] __device__ Pack<Out, Width> load_addend(int row, int col) const {
        if (!scalars.has_second() || !has(row, col)) return {};
        if constexpr (Width == 1) {
            return single(c[row * c_row_step + col * c_col_step]);
        } else {
            Packs<Width> packs;
#pragma unroll
            for (int i = 0; i < Width / pack_width<Out>; ++i)
                packs.items[i] = load_aligned(c + col * c_col_step + row + i * pack_width<Out>);
            return __builtin_bit_cast(Pack<Out, Width>, packs);
        }
    }

    /// Without a branch, since a term that is left out is a zero: see load_scalars().
    template <int Width>
    __device__ void store(int row, int col, const Pack<Sum, Width>& sums,
                          const Pack<Out, Width>& addend) const {
        const auto added = conjugate_pack_if(conjugates_c, widen_pack(addend));
        const auto results = narrow_pairs<Out>(scalars.alpha * sums + scalars.beta * added);
        if (has(row, col)) write(d + col * d_step + row, results);
    }

    template <int Width>
    __device__ static void write(Out* address, const Pack<Out, Width>& results) {
        if constexpr (Width == 1) {
            *address = results[0];
        } else {
            const auto packs = __builtin_bit_cast(Packs<Width>, results);
#pragma unroll
            for (int i = 0; i < Width / pack_width<Out>; ++i)
                store_result(address + i * pack_width<Out>, packs.items[i]);
        }
    }

    template <int Width>
    struct Packs {
        Pack<Out> items[Width / pack_width<Out>];
    };

    LinearCombination<Sum> scalars;
    const Out* c;
    Out* d;
    int64_t c_row_step, c_col_step, d_step;
    int rows, cols;
    int triangle;  ///< 1 for the lower, -1 for the upper, and 0 if the diagonal does not matter.
    int diagonal;  ///< The corner's row less its column.
    bool conjugates_c;
};

/// The output of a call whose factors are of type `T`.
template <class T>
class GemmOutput {
    using Result = GemmResult<T>;
    using Sum = GemmSum<T>;

public:
    explicit GemmOutput(const GemmCall& call)
        : alpha_(call.alpha),
          beta_(call.beta),
          c_(call.c),
          d_(call.d),
          rows_(call.d.rows),
          cols_(call.d.cols),
          triangle_(has_any(call.d, WAVEBLAS_LOWER) - has_any(call.d, WAVEBLAS_UPPER)),
          conjugates_c_(is_conjugated(call.c)),
          is_wide_(type_info(call.d.type).size == sizeof(Sum)) {}

    /// The same, if the bare sums go to `partial_sums`, a batch with a member for each slot.
    GemmOutput(const GemmCall& call, const waveblas_matrix& partial_sums)
        : GemmOutput({call.alpha, call.a, call.b, {}, partial_sums, partial_sums}) {
        is_partial_ = true;
    }

    [[nodiscard]] constexpr int64_t rows() const { return rows_; }
    [[nodiscard]] constexpr int64_t cols() const { return cols_; }

    /// If alpha is 0, a kernel reads no factor, and its sums stay +0. Alpha is then -0, so that
    /// their product changes nothing that it is added to.
    [[nodiscard]] __device__ LinearCombination<Sum> load_scalars() const {
        const auto real = [](Real<Sum> number) {
            return Coefficient<Sum>{from_parts<Sum>(number, 0), true};
        };
        const auto alpha = alpha_.load(), beta = beta_.load();
        return {alpha.equals(0) ? real(-Real<Sum>{0})
                : is_partial_   ? real(1)
                                : alpha,
                beta.equals(0) ? real(0) : beta};
    }

    /// Whether a rectangle lies wholly in the triangle that is left alone.
    [[nodiscard]] __device__ bool misses(int64_t row, int64_t col, int rows, int cols) const {
        return triangle_ > 0 ? row + rows <= col : triangle_ < 0 && col + cols <= row;
    }

    /// Calls `body(Out{})` with the type of `d`.
    template <class Body>
    __device__ void with_type(Body body) const {
        if constexpr (!std::is_same_v<Result, Sum>) {
            if (!is_wide_) return body(Result{});
        }
        body(Sum{});
    }

    template <class Out>
    [[nodiscard]] __device__ DenseView<Out> view() const {
        return __builtin_bit_cast(DenseView<Out>, d_);
    }

    /// The part of a rectangle that is within the output.
    template <class Out>
    [[nodiscard]] __device__ OutputTile<Out> tile(const LinearCombination<Sum>& scalars,
                                                  int64_t slot, int64_t row, int64_t col, int rows,
                                                  int cols) const {
        const auto c = __builtin_bit_cast(DenseView<Out>, c_);
        const auto d = view<Out>();
        const bool is_inside = triangle_ > 0 ? row + 1 >= col + cols : row + rows <= col + 1;
        return {.scalars = scalars,
                .c = c.at_if(scalars.has_second(), slot, row, col),
                .d = d.at(slot, row, col),
                .c_row_step = c.row_stride,
                .c_col_step = c.col_stride,
                .d_step = d.col_stride,
                .rows = misses(row, col, rows, cols) ? 0 : at_most(rows, rows_ - row),
                .cols = at_most(cols, cols_ - col),
                .triangle = is_inside ? 0 : triangle_,
                .diagonal = static_cast<int16_t>(row - col),
                .conjugates_c = conjugates_c_};
    }

    /// Asks the cache for the addend of a rectangle, ahead of its use.
    template <int Rows>
    __device__ void prefetch_addend(const LinearCombination<Sum>& scalars, int64_t slot,
                                    int64_t row, int64_t col, int cols, int thread,
                                    int threads) const {
        if (!scalars.has_second() || c_.row_stride != 1) return;
        with_type([&](auto out) {
            constexpr int line = at_most(Rows, static_cast<int>(128 / sizeof out)),
                          lines = Rows / line;
            const auto part = tile<decltype(out)>(scalars, slot, row, col, Rows, cols);
#pragma unroll 1
            for (int i = thread; i < lines * cols; i += threads) {
                if (part.has(i % lines * line, i / lines))
                    platform::prefetch(part.c + i / lines * part.c_col_step + i % lines * line);
            }
        });
    }

    /// For a thread that has just a few sums, of neighbouring rows.
    template <int Width>
    __device__ void store_run(int64_t slot, int64_t row, int64_t col,
                              const Pack<Sum, Width>& sums) const {
        with_type([&](auto out) {
            const auto run = tile<decltype(out)>(load_scalars(), slot, row, col, Width, 1);
            if (Width > 1 && run.template has_packs<Width>())
                return run.store(0, 0, sums, run.template load_addend<Width>(0, 0));
#pragma unroll
            for (int i = 0; i < Width; ++i)
                run.store(i, 0, single(sums[i]), run.template load_addend<1>(i, 0));
        });
    }

private:
    ScalarArgument<Result> alpha_, beta_;
    DenseView<Result> c_, d_;
    int64_t rows_, cols_;
    int triangle_;
    bool conjugates_c_;
    bool is_wide_;
    bool is_partial_ = false;
};

/// Sums on their way from the lanes that the matrix cores left them in to whole packs of the
/// output. They are column-major, and `Padding` keeps the lanes' writes in different banks.
template <class Sum, int Rows, int Cols, int Padding>
struct alignas(pack_bytes) SharedSums {
    Sum columns[Cols][Rows + Padding];

    /// `Threads` threads store them, with their corner at a position of `tile`.
    template <int Threads, class Out>
    __device__ void store(const OutputTile<Out>& tile, int top, int left, int thread) const {
        constexpr int width = pack_width<Out>;
        if (tile.template is_overwritten<width>())
            return overwrite<Threads>(tile, top, left, thread);
        if (width > 1 && tile.template has_packs<width>())
            return store_by<width, Threads>(tile, top, left, thread);
        if (width == 1 || !tile.scalars.has_first() || tile.scalars.has_second() ||
            tile.triangle != 0)
            return store_by<1, Threads>(tile, top, left, thread);
        if constexpr (sizeof(Out) == 2) {
            if (tile.has_words()) return overwrite_by<2, Threads>(tile, top, left, thread);
        }
        overwrite_by<1, Threads>(tile, top, left, thread);
    }

private:
    /// A thread keeps to one pack of rows.
    template <int Threads, class Out>
    __device__ void overwrite(const OutputTile<Out>& tile, int top, int left,
                              unsigned thread) const {
        constexpr int width = pack_width<Out>, column_packs = Rows / width,
                      step = Threads / column_packs;
        const int row = thread % column_packs * width, first = thread / column_packs;
        if (step > Cols && first >= Cols) return;
        const int cols = top + row < tile.rows ? tile.cols - left - first : 0;
        Out* address = tile.d + (left + first) * tile.d_step + top + row;
#pragma unroll
        for (int col = 0; col < Cols; col += step, address += step * tile.d_step) {
            const auto sums =
                *reinterpret_cast<const Pack<Sum, width>*>(&columns[first + col][row]);
            const auto results = narrow_pairs<Out>(tile.scalars.alpha * sums);
            if (col < cols) tile.write(address, results);
        }
    }

    /// The same for columns that are misaligned, by words or by elements.
    template <int Width, int Threads, class Out>
    __device__ void overwrite_by(const OutputTile<Out>& tile, int top, int left,
                                 unsigned thread) const {
        constexpr int down = at_most(Threads, Rows / Width), step = Threads / down;
        constexpr int in_flight = at_most(4, ceil_div(Cols, step));
        using Stored = std::conditional_t<Width == 1, Out, uint32_t>;
        const int first = thread / down, cols = at_most(Cols, tile.cols - left);
#pragma unroll 1
        for (int row = thread % down * Width; row < at_most(Rows, tile.rows - top);
             row += down * Width) {
            Out* address = tile.d + (left + first) * tile.d_step + top + row;
#pragma unroll 1
            for (int col = first; col < cols;) {
#pragma unroll
                for (int i = 0; i < in_flight; ++i, col += step, address += step * tile.d_step) {
                    const auto sums =
                        *reinterpret_cast<const Pack<Sum, Width>*>(&columns[col][row]);
                    const auto results = narrow_pairs<Out>(tile.scalars.alpha * sums);
                    if (col < cols)
                        *reinterpret_cast<Stored*>(address) = __builtin_bit_cast(Stored, results);
                }
            }
        }
    }

    template <int Width, int Threads, class Out>
    __device__ void store_by(const OutputTile<Out>& tile, int top, int left,
                             unsigned thread) const {
        constexpr int column_packs = Rows / Width;
        constexpr int in_flight = at_most(4, ceil_div(column_packs * Cols, Threads));
        if (column_packs * Cols < Threads && thread >= column_packs * Cols) return;
        const int end = column_packs * at_most(Cols, tile.cols - left);
#pragma unroll 1
        for (int first = 0; first < end; first += in_flight * Threads) {
            const auto row = [&](int i) -> int {
                return (first + i * Threads + thread) % column_packs * Width;
            };
            const auto col = [&](int i) -> int {
                return (first + i * Threads + thread) / column_packs;
            };
            Pack<Out, Width> addends[in_flight];
#pragma unroll
            for (int i = 0; i < in_flight; ++i)
                addends[i] = tile.template load_addend<Width>(top + row(i), left + col(i));
#pragma unroll
            for (int i = 0; i < in_flight; ++i) {
                const auto sums =
                    *reinterpret_cast<const Pack<Sum, Width>*>(&columns[col(i)][row(i)]);
                tile.store(top + row(i), left + col(i), sums, addends[i]);
            }
        }
    }
};

}  // namespace waveblas
