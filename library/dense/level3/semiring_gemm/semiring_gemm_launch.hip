// No matrix core takes a minimum, so a block owns a tile of `d` and a thread a patch of that.
#include "dense/level3/semiring_gemm/semiring_gemm.hpp"
#include "device/coefficient.hpp"
#include "device/dense_view.hpp"
#include "device/divider.hpp"
#include "device/staging.hpp"
#include "runtime/launch.hpp"

namespace waveblas {
namespace {

constexpr int semiring_tile = 64;
constexpr int semiring_patch = 4;
constexpr int semiring_patches = semiring_tile / semiring_patch;
constexpr int semiring_threads = semiring_patches * semiring_patches;
constexpr int semiring_terms = 16;

/// Some terms of a tile's rows of a factor, already scaled.
template <class C>
struct SemiringPanel {
    C terms[semiring_terms][semiring_tile + 1];

    template <class T>
    __device__ void fill(Coefficient<C> alpha, const DenseView<T>& factor, int64_t member,
                         int64_t top, int rows, int64_t first_term, int count) {
        const bool by_terms = factor.col_stride == 1;
        const auto row = [&](int i) { return by_terms ? i / semiring_terms : i % semiring_tile; };
        const auto term = [&](int i) { return by_terms ? i % semiring_terms : i / semiring_tile; };
        const T* const corner = factor.at_if(!alpha.equals(0), member, top, first_term);
        stage<4>(
            semiring_tile * semiring_terms, thread_index(), semiring_threads,
            [&](int i) {
                const bool is_read = !alpha.equals(0) && row(i) < rows && term(i) < count;
                return is_read ? corner[row(i) * factor.row_stride + term(i) * factor.col_stride]
                               : T{};
            },
            [&](int i, T element) { terms[term(i)][row(i)] = alpha.times(widen(element)); });
    }
};

template <class T>
struct SemiringProduct {
    ScalarArgument<T> alpha, beta;
    DenseView<T> a, b, c, d;  ///< `b` is transposed.
    int64_t rows, cols, terms, members;
    Divider tiles_down, tiles_across;
    Compute<T> no_addend;  ///< Stands for `beta * c` if beta is 0.
    bool is_min_plus;
};

template <class T>
__global__ __launch_bounds__(semiring_threads) void semiring_kernel(SemiringProduct<T> argument) {
    using C = Compute<T>;
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(argument);
    const auto [column, down] = product.tiles_down.divide(block_index());
    const auto [member, across] = product.tiles_across.divide(column);
    if (member >= product.members) return;
    const int64_t top = down * semiring_tile, left = across * semiring_tile;
    const int rows = at_most(semiring_tile, product.rows - top);
    const int cols = at_most(semiring_tile, product.cols - left);
    const auto for_each_result = [](auto visit) {
#pragma unroll
        for (int i = 0; i < semiring_patch * semiring_patch; ++i) {
            visit(i, thread_index() % semiring_patches + i % semiring_patch * semiring_patches,
                  thread_index() / semiring_patches + i / semiring_patch * semiring_patches);
        }
    };

    // A minimum skips NaN, so that is the least of no terms.
    C sums[semiring_patch * semiring_patch];
    for (C& sum : sums) sum = product.is_min_plus ? std::numeric_limits<C>::quiet_NaN() : -C{0};
    SemiringPanel<C>&a = shared_memory<SemiringPanel<C>>()[0], &b = (&a)[1];
    for (int64_t first = 0; first < product.terms; first += semiring_terms) {
        const int count = at_most(semiring_terms, product.terms - first);
        const auto alpha = product.alpha.load();
        a.fill(alpha, product.a, member, top, rows, first, count);
        b.fill(alpha, product.b, member, left, cols, first, count);
        __syncthreads();
#pragma unroll 1
        for (int term = 0; term < count; ++term) {
            if (product.is_min_plus) {
                for_each_result([&](int i, int row, int col) {
                    sums[i] = std::fmin(sums[i], a.terms[term][row] + b.terms[term][col]);
                });
            } else {
                for_each_result([&](int i, int row, int col) {
                    sums[i] += std::fmin(a.terms[term][row], b.terms[term][col]);
                });
            }
        }
        __syncthreads();
    }

    const auto beta = product.beta.load();
    const T* const c = product.c.at_if(!beta.equals(0), member, top, left);
    T* const d = product.d.at(member, top, left);
    for_each_result([&](int i, int row, int col) {
        if (platform::opaque_integer(row) >= rows || platform::opaque_integer(col) >= cols) return;
        const C addend =
            beta.equals(0)
                ? product.no_addend
                : beta.times(widen(c[row * product.c.row_stride + col * product.c.col_stride]));
        d[row + col * product.d.col_stride] =
            narrow<T>(product.is_min_plus ? std::fmin(addend, sums[i]) : addend + sums[i]);
    });
}

template <class T>
void launch_semiring_gemm(Context& context, const SemiringGemmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call.product;
    const int64_t down = ceil_div(d.rows, semiring_tile), across = ceil_div(d.cols, semiring_tile);
    launch(context, semiring_kernel<T>,
           {d.batch.count * down * across, semiring_threads, 2 * sizeof(SemiringPanel<Compute<T>>)},
           {ScalarArgument<T>(alpha), ScalarArgument<T>(beta), DenseView<T>(a),
            DenseView<T>(waveblas_transposed(b)), DenseView<T>(c), DenseView<T>(d), d.rows, d.cols,
            a.cols, d.batch.count, Divider(down), Divider(across),
            call.semiring == WAVEBLAS_MIN_PLUS ? std::numeric_limits<Compute<T>>::infinity() : 0,
            call.semiring != WAVEBLAS_PLUS_MIN});
}

}  // namespace

#include "generated/semiring_gemm_table.inc"

}  // namespace waveblas
