// A small product with a real triangle, in one launch. A block owns a square tile of the result,
// and each of its wavefronts a *slice* of the tile's terms, which it reads straight from the cache.
#pragma once

#include "dense/level3/trmm/trmm.hpp"
#include "device/coefficient.hpp"
#include "device/divider.hpp"
#include "device/matrix_product.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

constexpr int slices = 8;
constexpr int sliced_threads = 32 * slices;

/// By columns, with padding that spreads a row over the banks.
template <class T, int Side>
using SliceSums = T[Side][Side + 1];

template <class T>
struct SlicedProduct {
    DenseView<T> a, b, d;  ///< The factors are rows by terms, so `b` is transposed.
    ScalarArgument<T> alpha;
    int order, cols;
    int tiles_down;
    Divider32 row_tiles;  ///< Side by side, of all members.
    Divider32 tiles_across;
    bool is_lower, is_unit;
};

/// A tile, and its elements of the factors. Their offsets have 32 bits: see sliced_side().
template <class T, int Side>
class SlicedTile {
public:
    /// Tiles count from the triangle's tip, so that the terms beside each are whole squares. Those
    /// with most start first.
    __device__ SlicedTile(const SlicedProduct<T>& product, int64_t block) : product_(product) {
        const auto [rank, in_row] = product.row_tiles.divide(static_cast<int>(block));
        const auto [member, across] = product.tiles_across.divide(in_row);
        const int apart = (product.tiles_down - 1 - rank) * Side;
        rows = at_most(Side, product.order - apart);
        top_ = product.is_lower ? apart : product.order - apart - rows;
        cols = at_most(Side, product.cols - across * Side);
        const bool reads = !product.alpha.load().equals(0);
        a_ = product.a.at_if(reads, member, top_, 0);
        b_ = product.b.at_if(reads, member, across * Side, 0);
        d_ = product.d.at(member, top_, across * Side);
    }

    // The terms beside the square on the diagonal.
    [[nodiscard]] __device__ int begin() const { return product_.is_lower ? 0 : top_ + rows; }
    [[nodiscard]] __device__ int end() const { return product_.is_lower ? top_ : product_.order; }

    // Rows and columns past the last repeat it.
    [[nodiscard]] __device__ const T* a(int row, int term) const {
        return a_ + offset(product_.a, at_most(rows - 1, row), term);
    }
    [[nodiscard]] __device__ const T* b(int col, int term) const {
        return b_ + offset(product_.b, at_most(cols - 1, col), term);
    }
    [[nodiscard]] __device__ T& d(int row, int col) const {
        return d_[offset(product_.d, row, col)];
    }

    // Of the square on the diagonal, whose terms count from its corner. What is outside reads as 0.
    [[nodiscard]] __device__ bool is_in_triangle(int row, int term) const {
        return row < rows && term < rows && (product_.is_lower ? term <= row : term >= row);
    }
    [[nodiscard]] __device__ T square_a(int row, int term) const {
        const T* const address = platform::opaque_pointer(a(row, top_ + term));
        const bool is_one = product_.is_unit && row == term;
        return is_in_triangle(row, term) && !is_one ? *address : T(is_one);
    }
    [[nodiscard]] __device__ T square_b(int col, int term) const {
        const T* const address = platform::opaque_pointer(b(col, top_ + term));
        return term < rows ? *address : 0;
    }

    int rows, cols;

private:
    __device__ static int offset(const DenseView<T>& view, int row, int col) {
        return row * static_cast<int>(view.row_stride) + col * static_cast<int>(view.col_stride);
    }

    const SlicedProduct<T>& product_;
    const T *a_, *b_;
    T* d_;
    int top_;
};

template <class T, int Side, class Instruction>
class SlicedBlock {
    using Tile = SlicedTile<T, Side>;
    using A = typename Instruction::A;
    using B = typename Instruction::B;
    using C = typename Instruction::C;
    static constexpr int m = Instruction::m, n = Instruction::n, step_terms = Instruction::k;
    static constexpr int depth = 64 / Side;  ///< Steps whose operands are loaded together.

    struct Step {
        A left[Side / m];
        B right[Side / n];
    };

public:
    __device__ void multiply(const Tile& tile) {
        add_square(tile);
        constexpr int turn = depth * step_terms;
        static_assert(Side % turn == 0, "no turn may pass the last term");
#pragma unroll 1
        for (int first = tile.begin() + slice() * turn; first < tile.end();
             first += slices * turn) {
            Step steps[depth];
#pragma unroll
            for (int i = 0; i < depth; ++i) {
                steps[i] = read(
                    first + i * step_terms, [&](int row, int term) { return *tile.a(row, term); },
                    [&](int col, int term) { return *tile.b(col, term); });
            }
            wave_barrier();  // Keeps the loads together.
#pragma unroll
            for (const Step& step : steps) add(step);
        }
    }

    __device__ void store(const Tile& tile, Coefficient<T> alpha, bool by_columns) const {
        auto* const shares = shared_memory<SliceSums<T, Side>>();
        for_each_part([&](int i, int j) {
            for_each_item(sums_[i][j], [&](auto sum, int row, int col) {
                shares[slice()][j * n + col][i * m + row] = static_cast<T>(sum);
            });
        });
        __syncthreads();
#pragma unroll 1
        for (unsigned i = threadIdx.x; i < Side * Side; i += sliced_threads) {
            const int along = i % Side, across = i / Side;
            const int row = by_columns ? along : across, col = by_columns ? across : along;
            if (row >= tile.rows || col >= tile.cols) continue;
            T sum = lacks_square_ ? triangle_sum(tile, row, col) : 0;
#pragma unroll
            for (int each = 0; each < slices; ++each) sum += shares[each][col][row];
            tile.d(row, col) = alpha.equals(0) ? 0 : alpha.times(sum);
        }
    }

private:
    __device__ static int slice() { return static_cast<int>(threadIdx.x / C::lanes); }

    template <class Body>
    __device__ static void for_each_part(Body body) {
#pragma unroll
        for (int part = 0; part < Side / m * (Side / n); ++part)
            body(part / (Side / n), part % (Side / n));
    }

    /// The factors' elements are `left(row, term)` and `right(col, term)`.
    template <class Left, class Right>
    __device__ static Step read(int first, Left left, Right right) {
        Step step;
#pragma unroll
        for (int i = 0; i < Side / m; ++i)
            step.left[i] = load_fragment<A>(
                [&](int row, int term) { return left(i * m + row, first + term); });
#pragma unroll
        for (int j = 0; j < Side / n; ++j)
            step.right[j] = load_fragment<B>(
                [&](int term, int col) { return right(j * n + col, first + term); });
        return step;
    }

    __device__ void add(const Step& step) {
        for_each_part([&](int i, int j) {
            wave_multiply_add<Instruction>(step.left[i], step.right[j], sums_[i][j]);
        });
    }

    /// The square's zeros would make a false NaN of any number in `b` that is not finite. Then it
    /// is left to triangle_sum().
    __device__ void add_square(const Tile& tile) {
        bool is_clean = true;
#pragma unroll 1
        for (int first = slice() * step_terms; first < tile.rows; first += slices * step_terms) {
            add(read(
                first, [&](int row, int term) { return tile.square_a(row, term); },
                [&](int col, int term) {
                    const T element = tile.square_b(col, term);
                    is_clean &= is_finite(element);
                    return element;
                }));
        }
        lacks_square_ = __syncthreads_or(is_clean ? 0 : 1) != 0;
        if (lacks_square_) for_each_part([&](int i, int j) { sums_[i][j] = {}; });
    }

    __device__ static T triangle_sum(const Tile& tile, int row, int col) {
        T sum = 0;
#pragma unroll 1
        for (int term = 0; term < Side; ++term) {
            if (tile.is_in_triangle(row, term))
                sum = multiply_add(tile.square_a(row, term), tile.square_b(col, term), sum);
        }
        return sum;
    }

    C sums_[Side / m][Side / n] = {};
    bool lacks_square_ = false;
};

/// Code for other chips runs only if Hopper is given nothing better, and need not be tight.
constexpr int sliced_resident(int side, int sm) {
    return sm != 90 ? 1 : side == 16 ? 3 : 2;
}

template <class T, int Side>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    sliced_threads,
    sliced_resident(Side, platform::sm)) void trmm_sliced_kernel(SlicedProduct<T> product) {
    await_previous_kernel();
    if (block_index() >= product.tiles_down * product.row_tiles.divisor()) return;
    with_fastest_instruction<T>([&](auto instruction) {
        SlicedBlock<T, Side, decltype(instruction)> block;
        if (!product.alpha.load().equals(0)) block.multiply({product, block_index()});
        // The tile is worked out again, so that it takes no registers meanwhile.
        block.store({product, platform::forgotten(block_index())}, product.alpha.load(),
                    product.d.row_stride == 1);
    });
}

/// For a call with a triangular `a` and no addend, whose `b` is apart from `d`.
template <class T, int Side>
void multiply_by_slices(const Context& context, const TrmmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const int64_t down = ceil_div(d.rows, Side), across = ceil_div(d.cols, Side);
    launch_clusters(
        context, trmm_sliced_kernel<T, Side>,
        {down * across * d.batch.count, sliced_threads, slices * sizeof(SliceSums<T, Side>)}, 1,
        {DenseView<T>(a), DenseView<T>(waveblas_transposed(b)), DenseView<T>(d),
         ScalarArgument<T>(alpha), static_cast<int>(d.rows), static_cast<int>(d.cols),
         static_cast<int>(down), Divider32(across * d.batch.count), Divider32(across),
         has_any(a, WAVEBLAS_LOWER), has_any(a, WAVEBLAS_UNIT_DIAGONAL)});
}

}  // namespace waveblas
