// A small product with a real triangular or symmetric matrix, in one launch. A block owns a square
// tile of the result, and each of its wavefronts a *slice* of the tile's terms, which it reads
// straight from the cache.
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
    /// The factors are rows by terms, so `b` is transposed. A symmetric `a` is its lower triangle.
    DenseView<T> a, b, c, d;
    ScalarArgument<T> alpha, beta;
    int order, cols;
    int tiles_down;
    Divider32 row_tiles;  ///< Side by side, of all members.
    Divider32 tiles_across;
    bool is_lower, is_unit;
};

/// A tile, and its elements of the operands. Their offsets have 32 bits: see sliced_side().
///
/// Its terms are a range of whole squares of `a`, and the *rest*, which is padded with zeros to one
/// more: a triangle's square on the diagonal, or the last columns of a `Mirrored` matrix.
template <class T, int Side, bool Mirrored>
class SlicedTile {
public:
    /// Tiles count from the triangle's tip, so that the terms beside each are whole squares. Those
    /// with most start first.
    __device__ SlicedTile(const SlicedProduct<T>& product, int64_t block) : product_(product) {
        const auto [rank, in_row] = product.row_tiles.divide(static_cast<int>(block));
        const auto [member, across] = product.tiles_across.divide(in_row);
        const int apart = (product.tiles_down - 1 - rank) * Side;
        rows = at_most(Side, product.order - apart);
        top_ = Mirrored || product.is_lower ? apart : product.order - apart - rows;
        cols = at_most(Side, product.cols - across * Side);
        const bool reads = !product.alpha.load().equals(0);
        a_ = product.a.at_if(reads, member, Mirrored ? 0 : top_, 0);
        b_ = product.b.at_if(reads, member, across * Side, 0);
        c_ = product.c.at_if(Mirrored && !product.beta.load().equals(0), member, top_,
                             across * Side);
        d_ = product.d.at(member, top_, across * Side);
    }

    [[nodiscard]] __device__ int begin() const {
        return Mirrored || product_.is_lower ? 0 : top_ + rows;
    }
    [[nodiscard]] __device__ int end() const {
        if (Mirrored) return product_.order & -Side;
        return product_.is_lower ? top_ : product_.order;
    }

    // Rows and columns past the last repeat it.
    [[nodiscard]] __device__ const T* a(int row, int term) const {
        row = at_most(rows - 1, row);
        if (!Mirrored) return a_ + offset(product_.a, row, term);
        return a_ + offset(product_.a, at_least(top_ + row, term), at_most(top_ + row, term));
    }
    [[nodiscard]] __device__ const T* b(int col, int term) const {
        return b_ + offset(product_.b, at_most(cols - 1, col), term);
    }
    [[nodiscard]] __device__ T c(int row, int col) const {
        return c_[offset(product_.c, row, col)];
    }
    [[nodiscard]] __device__ T& d(int row, int col) const {
        return d_[offset(product_.d, row, col)];
    }

    // Of the rest, whose terms count from its first.
    [[nodiscard]] __device__ int rest_terms() const {
        return Mirrored ? product_.order - end() : rows;
    }
    [[nodiscard]] __device__ bool is_in_rest(int row, int term) const {
        return row < rows && term < rest_terms() &&
               (Mirrored || (product_.is_lower ? term <= row : term >= row));
    }
    [[nodiscard]] __device__ T rest_a(int row, int term) const {
        const T* const address = platform::opaque_pointer(a(row, rest_begin() + term));
        const bool is_one = !Mirrored && product_.is_unit && row == term;
        return is_in_rest(row, term) && !is_one ? *address : T(is_one);
    }
    [[nodiscard]] __device__ T rest_b(int col, int term) const {
        const T* const address = platform::opaque_pointer(b(col, rest_begin() + term));
        return term < rest_terms() ? *address : 0;
    }

    int rows, cols;

private:
    __device__ static int offset(const DenseView<T>& view, int row, int col) {
        return row * static_cast<int>(view.row_stride) + col * static_cast<int>(view.col_stride);
    }

    [[nodiscard]] __device__ int rest_begin() const { return Mirrored ? end() : top_; }

    const SlicedProduct<T>& product_;
    const T *a_, *b_, *c_;
    T* d_;
    int top_;
};

template <class T, int Side, bool Mirrored, class Instruction>
class SlicedBlock {
    using Tile = SlicedTile<T, Side, Mirrored>;
    using A = typename Instruction::A;
    using B = typename Instruction::B;
    using C = typename Instruction::C;
    static constexpr int m = Instruction::m, n = Instruction::n, step_terms = Instruction::k;
    /// Steps whose operands are loaded together. Without matrix cores one fills the registers.
    static constexpr int depth = std::is_same_v<Instruction, FmaFor<T>> ? 1 : 64 / Side;

    struct Step {
        A left[Side / m];
        B right[Side / n];
    };

public:
    __device__ void multiply(const Tile& tile) {
        add_rest(tile);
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

    __device__ void store(const Tile& tile, const LinearCombination<T>& combine,
                          bool by_columns) const {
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
            T sum = lacks_rest_ ? triangle_sum(tile, row, col) : 0;
#pragma unroll
            for (int each = 0; each < slices; ++each) sum += shares[each][col][row];
            const T addend = Mirrored && combine.has_second() ? tile.c(row, col) : 0;
            tile.d(row, col) = combine(single(sum), single(addend))[0];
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

    /// A triangle's zeros would make a false NaN of any number in `b` that is not finite. Then the
    /// rest is left to triangle_sum().
    __device__ void add_rest(const Tile& tile) {
        bool is_clean = true;
#pragma unroll 1
        for (int first = slice() * step_terms; first < tile.rest_terms();
             first += slices * step_terms) {
            add(read(
                first, [&](int row, int term) { return tile.rest_a(row, term); },
                [&](int col, int term) {
                    const T element = tile.rest_b(col, term);
                    is_clean &= is_finite(element);
                    return element;
                }));
        }
        lacks_rest_ = !Mirrored && __syncthreads_or(is_clean ? 0 : 1) != 0;
        if (lacks_rest_) for_each_part([&](int i, int j) { sums_[i][j] = {}; });
    }

    __device__ static T triangle_sum(const Tile& tile, int row, int col) {
        T sum = 0;
#pragma unroll 1
        for (int term = 0; term < Side; ++term) {
            if (tile.is_in_rest(row, term))
                sum = multiply_add(tile.rest_a(row, term), tile.rest_b(col, term), sum);
        }
        return sum;
    }

    C sums_[Side / m][Side / n] = {};
    bool lacks_rest_ = false;
};

/// Code for other chips runs only if Hopper is given nothing better, and need not be tight.
constexpr int sliced_resident(int side, bool is_mirrored, int sm) {
    return sm != 90 ? 1 : side == 16 && !is_mirrored ? 3 : 2;
}

template <class T, int Side, bool Mirrored>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    sliced_threads,
    sliced_resident(Side, Mirrored,
                    platform::sm)) void trmm_sliced_kernel(SlicedProduct<T> product) {
    await_previous_kernel();
    if (block_index() >= product.tiles_down * product.row_tiles.divisor()) return;
    with_fastest_instruction<T>([&](auto instruction) {
        SlicedBlock<T, Side, Mirrored, decltype(instruction)> block;
        if (!product.alpha.load().equals(0)) block.multiply({product, block_index()});
        // The tile is worked out again, so that it takes no registers meanwhile.
        block.store({product, platform::forgotten(block_index())},
                    {product.alpha.load(), product.beta.load()}, product.d.row_stride == 1);
    });
}

/// For a call whose `b` is apart from `d`. Only a `Mirrored` one may have an addend.
template <class T, int Side, bool Mirrored>
void multiply_by_slices(const Context& context, const TrmmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const int64_t down = ceil_div(d.rows, Side), across = ceil_div(d.cols, Side);
    const bool is_lower = has_any(a, WAVEBLAS_LOWER);
    launch_clusters(
        context, trmm_sliced_kernel<T, Side, Mirrored>,
        {down * across * d.batch.count, sliced_threads, slices * sizeof(SliceSums<T, Side>)}, 1,
        {DenseView<T>(Mirrored && !is_lower ? waveblas_transposed(a) : a),
         DenseView<T>(waveblas_transposed(b)), DenseView<T>(c), DenseView<T>(d),
         ScalarArgument<T>(alpha), ScalarArgument<T>(beta), static_cast<int>(d.rows),
         static_cast<int>(d.cols), static_cast<int>(down), Divider32(across * d.batch.count),
         Divider32(across), is_lower, has_any(a, WAVEBLAS_UNIT_DIAGONAL)});
}

}  // namespace waveblas
